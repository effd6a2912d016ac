// A browser lets threads share memory only in a page that is "cross-origin isolated", which takes
// two HTTP headers. Many static hosts cannot set headers, so this service worker stands between the
// page and the host, and adds them. It stores nothing.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

// Other pages of the same site are left alone, because isolation blocks pictures from other hosts.
const ISOLATED = ["", "index.html", "topple.js"].map((name) => worker.registration.scope + name);

/** @param {Request} request @returns {Promise<Response>} */
async function fetchIsolated(request) {
  // Asking the host each time means that a newly published topple.js never meets an old topple.wasm.
  const response = await fetch(request, { cache: "no-cache" });
  if (!response.ok) return response;
  const headers = new Headers(response.headers);
  headers.set("Cross-Origin-Opener-Policy", "same-origin");
  headers.set("Cross-Origin-Embedder-Policy", "require-corp");
  return new Response(response.body, { status: response.status, headers });
}

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  if (ISOLATED.includes(origin + pathname)) event.respondWith(fetchIsolated(event.request));
});
