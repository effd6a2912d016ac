// This script keeps the user's work in the browser.
//
//   sessionStorage   the scene that this tab has open, which a reload brings back
//   localStorage     the unsaved scene of each tab, which outlasts the tab
//
// A tab has an id, kept in its history entry, and holds a lock of that name. The browser releases
// the lock however the tab ends. So unsaved work whose lock is free is lost work.

/** @import { Bundle } from "./files.js" */

/**
 * @typedef {object} Work
 * @property {string} id of the tab
 * @property {number} time in ms since 1970
 * @property {string} path the scene's own path or name; empty for a new scene
 * @property {boolean} bundled whether it came with the program
 * @property {boolean} unsaved
 * @property {Bundle} bundle
 */

// Several copies of Topple may share a host, and with it the storage.
const PREFIX = `topple:${new URL(".", location.href).pathname}:`;

/**
 * The browser's storage throws an error if the user's settings forbid site data.
 * @template T
 * @param {() => T} use
 * @returns {T | null}
 */
function ifAllowed(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

/** @param {"sessionStorage" | "localStorage"} store @param {string} key @returns {Work | null} */
function read(store, key) {
  return ifAllowed(() => JSON.parse(window[store].getItem(key) ?? "null"));
}

/**
 * Takes a lock for the life of the page. Returns false if another tab has it.
 * @param {string} id
 * @returns {Promise<boolean>}
 */
function lock(id) {
  return new Promise((resolve) => {
    if (!navigator.locks) return resolve(true); // A page on plain http has no locks.
    const hold = (/** @type {Lock | null} */ granted) => {
      resolve(granted !== null);
      return granted && new Promise(() => {});
    };
    navigator.locks.request(id, { ifAvailable: true }, hold).catch(() => resolve(true));
  });
}

let tabId = "";

/**
 * Gives the tab its id. Returns what it had open, if this is a reload.
 * @returns {Promise<Work | null>}
 */
export async function resumeTab() {
  const oldId = history.state?.tabId ?? "";
  const open = read("sessionStorage", PREFIX);
  const work = open?.id === oldId ? open : read("localStorage", oldId);
  // A duplicated tab starts with its original's id.
  tabId = oldId && (await lock(oldId)) ? oldId : `${PREFIX}${Date.now()}-${Math.random()}`;
  if (tabId !== oldId) await lock(tabId);
  history.replaceState({ tabId }, "");
  return work;
}

/**
 * Throws an error if the storage is full or forbidden.
 * @param {Omit<Work, "id" | "time">} work
 */
export function keepWork(work) {
  const text = JSON.stringify({ ...work, id: tabId, time: Date.now() });
  if (!work.unsaved) localStorage.removeItem(tabId);
  // An old copy must not come back in place of one that does not fit.
  sessionStorage.removeItem(PREFIX);
  sessionStorage.setItem(PREFIX, text);
  if (work.unsaved) localStorage.setItem(tabId, text);
}

export function forgetWork() {
  ifAllowed(() => sessionStorage.removeItem(PREFIX));
  ifAllowed(() => localStorage.removeItem(tabId));
}

/** @returns {Promise<Work | undefined>} the newest */
export async function findLostWork() {
  const locks = await navigator.locks?.query().catch(() => undefined);
  const inUse = [tabId, ...(locks?.held ?? []).map(({ name }) => name)];
  return (ifAllowed(() => Object.keys(localStorage)) ?? [])
    .filter((id) => id.startsWith(PREFIX) && !inUse.includes(id))
    .map((id) => read("localStorage", id))
    .filter((work) => work !== null)
    .sort((a, b) => b.time - a.time)[0];
}

/** @param {Work} work */
export function discardWork(work) {
  localStorage.removeItem(work.id);
}
