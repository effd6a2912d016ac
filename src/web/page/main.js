// This script starts the page: it loads the program, chooses the first scene, and runs the frames.

import { call, element, messageOf } from "./common.js";
import { Files, WORK_FILE } from "./files.js";
import { followTextFocus, listenToKeyboard } from "./keyboard.js";
import { isLink, unpackLink } from "./link.js";
import { listenToPointer } from "./pointer.js";
import { createServices, unpackWork } from "./services.js";
import { resumeTab } from "./storage.js";
import { countThreads, reloadForThreads } from "./threads.js";
import createProgram from "./topple.js";

/** @import { Program } from "./topple.js" */

// No bundled scene has a name of more characters than this.
const MAX_NAME = 100;

const NO_WEBGL =
  "Topple draws with WebGL 2, which this browser does not offer. Turn on hardware or graphics " +
  "acceleration in the browser's settings, or use a recent Chrome, Edge, Firefox or Safari.";
const OLD_BROWSER =
  "This browser cannot run Topple's WebAssembly. Please use a recent Chrome, Edge, Firefox or Safari.";
const RELOAD = "Reload the page to go on from your latest edit.";

const canvas = element("canvas", HTMLCanvasElement);
const cover = element("cover", HTMLElement);
const progress = element("progress", HTMLProgressElement);
const status = element("status", HTMLElement);
let hasStopped = false;

/** @param {string} message Only the first is shown, because later errors follow from it. */
function stop(message) {
  if (!hasStopped) status.textContent = message;
  hasStopped = progress.hidden = true;
  cover.hidden = false;
}

// GLFW later gets this same context. render/context_glfw.c gives the reasons for its settings.
/** @returns {boolean} */
function createContext() {
  const gl = canvas.getContext("webgl2", { alpha: false, depth: false, antialias: false });
  gl?.getExtension("WEBGL_debug_renderer_info"); // for RENDERER_NAME in render/opengl.h
  canvas.addEventListener("webglcontextlost", () =>
    stop(`The browser has taken the graphics away from this page. ${RELOAD}`),
  );
  return gl !== null;
}

/** @returns {Promise<ArrayBuffer>} */
async function downloadProgram() {
  const response = await fetch("topple.wasm", { cache: "no-cache" });
  if (!response.ok) throw new Error(`the server answered ${response.status} for topple.wasm`);
  progress.value = 0;
  const counter = new TransformStream({
    transform(/** @type {Uint8Array} */ chunk, controller) {
      progress.value += chunk.length;
      controller.enqueue(chunk);
    },
  });
  return new Response(response.body?.pipeThrough(counter)).arrayBuffer();
}

/**
 * Opens the sandbox with what the tab had before a reload, or else with what the address asks for.
 * @param {Program} program
 * @param {Files} files
 * @param {number} workers
 */
async function openFirstScene(program, files, workers) {
  /** @param {string} path @param {boolean} bundled */
  function open(path, bundled) {
    const size = [Math.max(canvas.clientWidth, 1), Math.max(canvas.clientHeight, 1)];
    if (!call(program, "web_start", path, bundled, ...size, workers))
      throw new Error("the graphics driver cannot draw it; the browser's console shows why");
  }

  const work = await resumeTab();
  if (work) {
    unpackWork(program, files, work, WORK_FILE);
    open(WORK_FILE, false);
    if (call(program, "web_set_origin", work.path, work.bundled, work.unsaved)) return;
    // The stored scene cannot be read, and is about to be replaced. The user gets it as a file.
    files.write(work.bundle.name, work.bundle.scene);
    files.download(work.bundle.name);
    return;
  }
  if (!isLink(location.hash)) {
    open(new URLSearchParams(location.search).get("scene")?.slice(0, MAX_NAME) || "default", true);
    return;
  }
  try {
    const bundle = await unpackLink(location.hash);
    files.unpack(bundle, bundle.name);
    open(bundle.name, false);
  } catch (error) {
    open("default", true);
    call(program, "web_show_problem", "The link cannot be opened", messageOf(error));
  }
}

/**
 * Draws a frame at each refresh of the screen, with a pixel of the canvas for each of the screen's.
 * @param {Program} program
 */
function runFrames(program) {
  function frame() {
    if (hasStopped) return;
    requestAnimationFrame(frame);
    const box = canvas.getBoundingClientRect();
    const width = Math.round(box.width * devicePixelRatio);
    const height = Math.round(box.height * devicePixelRatio);
    if (box.width < 1 || box.height < 1) return;
    if (canvas.width !== width || canvas.height !== height) {
      Object.assign(canvas, { width, height });
      program._web_redraw();
    }
    program._web_frame(Math.round(box.width), Math.round(box.height), width, height);
    cover.hidden = !hasStopped;
    followTextFocus(program);
  }
  requestAnimationFrame(frame);
}

/** @param {Program} program */
function followTab(program) {
  document.addEventListener("visibilitychange", () => {
    program._web_set_hidden(document.hidden);
    program._web_keep_work();
  });
  document.addEventListener("fullscreenchange", () =>
    program._web_set_full_screen(document.fullscreenElement !== null),
  );
  // A link that differs only in its fragment does not load the page by itself.
  addEventListener("hashchange", () => location.reload());
}

async function start() {
  status.textContent = "Loading…";
  if (!createContext()) return stop(NO_WEBGL);
  if (typeof WebAssembly === "undefined") return stop(OLD_BROWSER);
  if (await reloadForThreads()) return;
  const wasmBinary = await downloadProgram();

  status.textContent = "Starting…";
  const { workers, threads } = countThreads();
  const onAbort = (/** @type {unknown} */ reason) =>
    stop(/CompileError/.test(`${reason}`) ? OLD_BROWSER : `Topple has stopped. ${RELOAD}`);
  const program = await createProgram({ canvas, wasmBinary, threads, stdin: () => null, onAbort });
  const files = new Files(program);
  program.page = createServices(program, files);
  listenToKeyboard(program); // before GLFW starts to listen
  await openFirstScene(program, files, workers);

  listenToPointer(program, canvas);
  files.listenForDrops();
  followTab(program);
  addEventListener("error", (event) => stop(`Topple has stopped (${event.message}). ${RELOAD}`));
  runFrames(program);
  // A lesson in a chapter's frame never has threads, and the chapter offers a tab that does.
  if (threads === 0 && window.name !== "lesson") element("notice", HTMLDialogElement).open = true;
  // The tests call this. See ../description.c.
  Object.assign(window, { describeTopple: () => program.ccall("web_describe", "string", [], []) });
}

start().catch((error) => stop(`Topple could not start: ${messageOf(error)}.`));
