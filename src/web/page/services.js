// The program calls these functions for what only a script can do. See ../bridge.h.

import { call, element, messageOf } from "./common.js";
import { LOST_WORK_FILE } from "./files.js";
import { startFilm } from "./film.js";
import { packLink } from "./link.js";
import { discardWork, findLostWork, forgetWork, keepWork } from "./storage.js";

/** @import { Files } from "./files.js" */
/** @import { Work } from "./storage.js" */
/** @import { Program, Services } from "./topple.js" */

// Some mail and chat programs cut a link that has more characters than this.
const LONG_LINK = 2000;
const NOT_KEPT =
  "The browser cannot store this scene, so a reload would lose it. File > Save downloads it.";

/**
 * If the browser refuses, it shows the text for the user to copy, and returns false.
 * @param {string} text
 * @returns {Promise<boolean>}
 */
async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    const field = element("copy-text", HTMLInputElement);
    field.value = text;
    element("copy", HTMLDialogElement).showModal();
    field.select();
    return false;
  }
}

/**
 * Makes the address name the bundled scene that is open, so that it can be copied or bookmarked.
 * @param {string} name empty for any other scene
 */
function showInAddress(name) {
  const query = name && name !== "default" ? `?scene=${encodeURI(name)}` : "";
  // An entry without a state is a link that the user has just entered, and is about to be loaded.
  if (history.state && location.search + location.hash !== query)
    history.replaceState(history.state, "", location.pathname + query);
}

/**
 * Writes stored work into the program's files. A lesson's steps read the scene's own file again, so
 * that is written too.
 * @param {Program} program
 * @param {Files} files
 * @param {Work} work
 * @param {string} path
 */
export function unpackWork(program, files, work, path) {
  files.unpack(work.bundle, path);
  if (work.path && !work.bundled && !program.FS.analyzePath(work.path).exists)
    files.write(work.path, work.bundle.scene);
}

/** @param {Program} program @param {Files} files @returns {Services} */
export function createServices(program, files) {
  /** @type {Work | undefined} */
  let lostWork;
  /** @type {(() => void) | undefined} */
  let endFilm;
  let isKept = true;
  let isUnsaved = false;

  addEventListener("beforeunload", (event) => {
    program._web_keep_work();
    if (isUnsaved && !isKept) event.preventDefault(); // The browser then asks before it leaves.
  });

  return {
    download: (path) => files.download(path),
    pickFile: (endings) => files.pick(endings),
    copyText,

    async setFullScreen(fullScreen) {
      try {
        await (fullScreen
          ? document.documentElement.requestFullscreen()
          : document.exitFullscreen());
      } catch {
        program._web_set_full_screen(Boolean(document.fullscreenElement));
        call(program, "web_notify", "The browser does not allow full screen here.", true);
      }
    },

    setFilming(filming) {
      try {
        endFilm?.();
        endFilm = filming ? startFilm() : undefined;
      } catch (error) {
        endFilm = undefined;
        program._web_end_film();
        call(program, "web_show_problem", "This browser cannot record a film", messageOf(error));
      }
    },

    openChapter(name) {
      if (!window.open(`course/${name}.html`))
        call(program, "web_notify", "The browser does not allow a new tab for the chapter.", true);
    },

    async share(path) {
      try {
        const link = location.origin + location.pathname + (await packLink(files.pack(path)));
        const advice =
          link.length > LONG_LINK ? " It is long, so check that it arrives whole." : "";
        if (await copyText(link))
          call(program, "web_notify", `Copied a link to this scene.${advice}`, advice !== "");
      } catch (error) {
        call(program, "web_show_problem", "This scene is too large for a link", messageOf(error));
      }
    },

    keepWork(path, bundled, unsaved) {
      isUnsaved = unsaved;
      try {
        keepWork({ path, bundled, unsaved, bundle: files.pack(path) });
        isKept = true;
      } catch {
        if (isKept) call(program, "web_notify", NOT_KEPT, true);
        isKept = false;
      }
      showInAddress(bundled ? path : "");
    },

    keepName(name) {
      isUnsaved = false;
      forgetWork();
      showInAddress(name);
    },

    async findLostWork() {
      lostWork = await findLostWork();
      if (lostWork) call(program, "web_offer_lost_work", lostWork.path, lostWork.bundled);
    },

    unpackLostWork() {
      if (lostWork) unpackWork(program, files, lostWork, LOST_WORK_FILE);
    },

    releaseLostWork(discard) {
      if (lostWork && discard) discardWork(lostWork);
      lostWork = undefined;
    },
  };
}
