// A static host, as plain as GitHub Pages: it serves the site from a subfolder, compresses it, and
// sets no special header unless it is asked to.

import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { gzipSync } from "node:zlib";

export const BUILD = process.env.BUILD ?? "build";
const FOLDER = "/physics/";

/** @type {Record<string, string>} */
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

export const ISOLATION = {
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Embedder-Policy": "require-corp",
};

/** @type {Map<string, Buffer>} */
const compressed = new Map();

/**
 * @typedef {object} Host
 * @property {string} address of the page
 * @property {Map<string, number>} sent the compressed size of each file that was asked for
 * @property {() => void} close
 */

/** @param {Record<string, string>} headers @returns {Promise<Host>} */
export async function startHost(headers) {
  const sent = new Map();
  const server = createServer((request, response) => {
    const path = new URL(request.url ?? "", "http://localhost").pathname;
    const name = path.replace(FOLDER, "").replace(/(^|\/)$/, "$1index.html");
    try {
      const body = compressed.get(name) ?? gzipSync(readFileSync(join(BUILD, "web", name)));
      compressed.set(name, body);
      sent.set(name, body.length);
      const type = TYPES[extname(name)] ?? "text/plain";
      response.writeHead(200, { ...headers, "Content-Type": type, "Content-Encoding": "gzip" });
      response.end(body);
    } catch {
      response.writeHead(404).end();
    }
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", () => resolve(null)));
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { address: `http://127.0.0.1:${port}${FOLDER}`, sent, close: () => server.close() };
}
