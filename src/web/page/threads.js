// This script gets the page its threads, if it can have any.

// A service worker that is not ready after this many milliseconds is given up on.
const SERVICE_WORKER_TIMEOUT = 5000;
// Every worker of a step is a thread that the page must start in advance, which takes time and memory.
const MAX_WORKERS = 4;
const RELOADED = "topple-reloaded";

/**
 * Installs service-worker.js and reloads the page through it, unless that is needless or was just
 * tried. Returns whether the page is reloading.
 * @returns {Promise<boolean>}
 */
export async function reloadForThreads() {
  try {
    const tried = sessionStorage.getItem(RELOADED) !== null;
    sessionStorage.removeItem(RELOADED);
    // A frame inside another page is isolated only if that page is.
    if (crossOriginIsolated || tried || window.top !== window) return false;
    const ready = navigator.serviceWorker
      .register("service-worker.js")
      .then(() => navigator.serviceWorker.ready);
    const timeout = new Promise((resolve) => setTimeout(resolve, SERVICE_WORKER_TIMEOUT));
    if (!(await Promise.race([ready, timeout]))) return false;
    sessionStorage.setItem(RELOADED, "");
    location.reload();
    return true;
  } catch {
    return false; // The address is plain http, or the user's settings forbid site data.
  }
}

/**
 * Returns how many threads work on a step, and how many threads the program needs in all.
 * @returns {{workers: number, threads: number}}
 */
export function countThreads() {
  if (!crossOriginIsolated) return { workers: 0, threads: 0 };
  const workers = Math.max(1, Math.min(navigator.hardwareConcurrency - 1, MAX_WORKERS));
  // There is the physics thread, a loader, and a loader that was cancelled. The physics thread is
  // one of the workers. The rest belong to a world: the present one, its comparison, or the next.
  return { workers, threads: 3 + 3 * (workers - 1) };
}
