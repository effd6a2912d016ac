// The program's files are in memory. This script moves the user's files in and out.

import { call, element, fromBase64, messageOf, toBase64 } from "./common.js";

/** @import { Program } from "./topple.js" */

/**
 * A bundle is a scene with the mesh files that it needs.
 * @typedef {object} Bundle
 * @property {string} name the scene's file name
 * @property {string} scene its YAML
 * @property {Record<string, string>} files the contents of each mesh file in base64, by its path
 */

// bridge.h has the same two names.
export const WORK_FILE = ".work.yaml";
export const LOST_WORK_FILE = ".lost.yaml";

const FOLDER = "/files";
const SCENE_ENDING = /\.(yaml|yml|json)$/i;
const MESH_ENDING = /\.(obj|stl|ply|gltf|glb|png)$/i;
// One pick or drop may bring this many bytes and files, which all stay in the tab's memory.
const MAX_BYTES = 256e6;
const MAX_FILES = 1000;
const TOO_MUCH = `At most ${MAX_FILES} files and ${MAX_BYTES / 1e6} MB can be opened at once.`;
// A download has this many milliseconds to start before its bytes are freed.
const DOWNLOAD_TIME = 60_000;

/** @param {string} path @returns {string} */
function baseName(path) {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** @param {Blob} contents @param {string} name */
export function download(contents, name) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(contents);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_TIME);
}

/**
 * Returns the files under the dropped entries, by their paths.
 * @param {FileSystemEntry[]} entries
 * @param {string} prefix
 * @param {Map<string, File>} found
 * @returns {Promise<Map<string, File>>}
 */
async function readEntries(entries, prefix = "", found = new Map()) {
  for (const entry of entries.filter(({ name }) => !name.startsWith("."))) {
    if (found.size > MAX_FILES) break;
    if (entry.isFile) {
      const file = /** @type {FileSystemFileEntry} */ (entry);
      found.set(prefix + entry.name, await new Promise((take, fail) => file.file(take, fail)));
      continue;
    }
    // A folder that is dropped alone stands for what it holds.
    const inside = prefix === "" && entries.length === 1 ? "./" : `${prefix}${entry.name}/`;
    const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
    for (;;) {
      /** @type {FileSystemEntry[]} */
      const batch = await new Promise((take, fail) => reader.readEntries(take, fail));
      if (batch.length === 0) break;
      await readEntries(batch, inside, found);
    }
  }
  return new Map([...found].map(([path, file]) => [path.replace(/^\.\//, ""), file]));
}

export class Files {
  #program;
  /** @type {Set<string>} These are the files that came from the user and are not scenes. */
  #assets = new Set();

  /** @param {Program} program */
  constructor(program) {
    this.#program = program;
    program.FS.mkdirTree(FOLDER);
    program.FS.chdir(FOLDER);
  }

  /** @param {string} path @param {Uint8Array | string} contents */
  write(path, contents) {
    this.#program.FS.mkdirTree(`${FOLDER}/${path.slice(0, path.lastIndexOf("/") + 1)}`);
    this.#program.FS.writeFile(path, contents);
    if (!SCENE_ENDING.test(path)) this.#assets.add(path);
  }

  /** @param {string} path @returns {string} */
  #readText(path) {
    return new TextDecoder().decode(this.#program.FS.readFile(path));
  }

  /**
   * Bundles WORK_FILE with each file that it names, and with the buffers that a glTF file names.
   * @param {string} path the scene's own path
   * @returns {Bundle}
   */
  pack(path) {
    const scene = this.#readText(WORK_FILE);
    const escaped = (/** @type {string} */ asset) => JSON.stringify(asset).slice(1, -1);
    const used = [...this.#assets].filter((asset) => scene.includes(escaped(asset)));
    const models = used
      .filter((asset) => /\.gltf$/i.test(asset))
      .map((gltf) => this.#readText(gltf));
    const isBuffer = (/** @type {string} */ asset) =>
      /\.bin$/i.test(asset) && models.some((model) => model.includes(encodeURI(baseName(asset))));
    const files = [...used, ...[...this.#assets].filter(isBuffer)].map((asset) => [
      asset,
      toBase64(this.#program.FS.readFile(asset)),
    ]);
    const name = baseName(path).replace(/^\.+/, "") || "untitled";
    return {
      name: SCENE_ENDING.test(name) ? name : `${name}.yaml`,
      scene,
      files: Object.fromEntries(files),
    };
  }

  /** @param {Bundle} bundle @param {string} path where the scene goes */
  unpack(bundle, path) {
    for (const [name, base64] of Object.entries(bundle.files)) this.write(name, fromBase64(base64));
    this.write(path, bundle.scene);
  }

  /** @param {string} path */
  download(path) {
    const bytes = this.#program.FS.readFile(path);
    download(new Blob([bytes], { type: "application/octet-stream" }), baseName(path));
  }

  /**
   * Copies files into memory, and passes the main one to a function of the program. That is a scene
   * if there is one, and otherwise a mesh.
   * @param {Promise<Map<string, File>> | Map<string, File>} pending
   * @param {string} receiver
   */
  async #take(pending, receiver) {
    try {
      const files = await pending;
      const bytes = [...files.values()].reduce((sum, file) => sum + file.size, 0);
      if (files.size > MAX_FILES || bytes > MAX_BYTES) throw new Error(TOO_MUCH);
      const read = [...files].map(async ([path, file]) => ({
        path,
        data: await file.arrayBuffer(),
      }));
      for (const { path, data } of await Promise.all(read)) this.write(path, new Uint8Array(data));
      const paths = [...files.keys()].sort((a, b) => a.split("/").length - b.split("/").length);
      const named = (/** @type {RegExp} */ ending) => paths.find((path) => ending.test(path));
      const main = named(SCENE_ENDING) ?? named(MESH_ENDING) ?? paths[0];
      if (main) call(this.#program, receiver, main);
    } catch (error) {
      call(this.#program, "web_show_problem", "Nothing was opened", messageOf(error));
    }
  }

  /** @param {string} endings with commas between them */
  pick(endings) {
    const picker = element("picker", HTMLInputElement);
    // A scene is picked together with its meshes, and a glTF mesh with its buffers.
    picker.accept = `${endings},.obj,.stl,.ply,.gltf,.glb,.bin,.png`;
    picker.value = "";
    picker.onchange = () => this.#take(byName(picker.files), "web_take_picked_file");
    picker.click();
  }

  listenForDrops() {
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
      event.preventDefault();
      const items = [...(event.dataTransfer?.items ?? [])];
      const entries = items
        .map((item) => item.webkitGetAsEntry())
        .filter((entry) => entry !== null);
      const hasFolder = entries.some((entry) => entry.isDirectory);
      this.#take(hasFolder ? readEntries(entries) : byName(event.dataTransfer?.files), "web_drop");
    });
  }
}

/** @param {FileList | null | undefined} list @returns {Map<string, File>} */
function byName(list) {
  return new Map([...(list ?? [])].map((file) => [file.name, file]));
}
