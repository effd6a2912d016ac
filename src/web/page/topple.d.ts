// The types of topple.js, which Emscripten generates. ../bridge.h describes the program's functions.

/** The part of Emscripten's file system in memory that the page uses. */
export interface FileSystem {
  readFile(path: string): Uint8Array<ArrayBuffer>;
  writeFile(path: string, contents: Uint8Array | string): void;
  mkdirTree(path: string): void;
  chdir(path: string): void;
  analyzePath(path: string): { exists: boolean };
}

/** The program calls these. An empty `path` stands for a new scene. */
export interface Services {
  download(path: string): void;
  pickFile(endings: string): void;
  copyText(text: string): void;
  setFullScreen(fullScreen: boolean): void;
  setFilming(filming: boolean): void;
  openChapter(name: string): void;
  share(path: string): void;
  keepWork(path: string, bundled: boolean, unsaved: boolean): void;
  keepName(name: string): void;
  findLostWork(): void;
  unpackLostWork(): void;
  releaseLostWork(discard: boolean): void;
}

export interface Program {
  FS: FileSystem;
  page: Services;
  ccall(
    name: string,
    result: "boolean" | "string",
    types: string[],
    values: (string | number | boolean)[],
  ): boolean | string;

  _web_frame(width: number, height: number, pixelWidth: number, pixelHeight: number): void;
  _web_set_hidden(hidden: boolean): void;
  _web_set_full_screen(fullScreen: boolean): void;
  _web_end_film(): void;
  _web_keep_work(): void;
  _web_move(x: number, y: number): void;
  _web_leave(): void;
  _web_button(button: number, down: boolean, mods: number): void;
  _web_wheel(right: number, up: number): void;
  _web_key(key: number, action: number, mods: number): void;
  _web_character(codePoint: number): void;
  _web_redraw(): void;
  _web_is_over_panel(): number;
  _web_is_typing(): number;
}

export default function createProgram(settings: {
  canvas: HTMLCanvasElement;
  wasmBinary: ArrayBuffer;
  threads: number;
  stdin(): null;
  onAbort(reason: unknown): void;
}): Promise<Program>;
