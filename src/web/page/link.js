// A shared link holds a whole scene in its fragment, which a browser never sends to the host:
//
//   #scene=base64url(gzip(JSON of {name, scene, files}))
//
// gzip ends with a checksum and a length, so a link that was cut short or changed is noticed.

import { fromBase64, toBase64 } from "./common.js";

/** @import { Bundle } from "./files.js" */

const PREFIX = "#scene=";
// A fragment may have this many characters. Browsers take more, but little else that carries a link.
const MAX_LINK = 200_000;
// It may unpack to this many bytes. Without a limit, a short link could fill the memory.
const MAX_BYTES = 8_000_000;
// Compressed bytes are unpacked this many at a time. Each can stand for up to 1,032 bytes.
const CHUNK = 1024;

const SEND_A_FILE = "Send the scene as a file instead: File > Save downloads it.";
const DAMAGED =
  "The link is damaged. It may have been cut short when it was sent, so ask for it again.";
const OVERSIZED = "The link holds more than Topple accepts. Ask for the scene as a file instead.";

/** @param {string} fragment @returns {boolean} */
export function isLink(fragment) {
  return fragment.startsWith(PREFIX);
}

/**
 * Returns the fragment for a bundle, or throws an error whose message is for the user.
 * @param {Bundle} bundle
 * @returns {Promise<string>}
 */
export async function packLink(bundle) {
  const json = new Blob([JSON.stringify(bundle)]);
  if (json.size > MAX_BYTES)
    throw new Error(`The scene and its meshes take over ${MAX_BYTES / 1e6} MB. ${SEND_A_FILE}`);
  const packed = new Response(json.stream().pipeThrough(new CompressionStream("gzip")));
  const base64 = toBase64(new Uint8Array(await packed.arrayBuffer()));
  const fragment = PREFIX + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  if (fragment.length <= MAX_LINK) return fragment;
  const [length, limit] = [fragment.length, MAX_LINK].map((count) => count.toLocaleString("en"));
  throw new Error(`It would have ${length} characters, and the limit is ${limit}. ${SEND_A_FILE}`);
}

/**
 * Returns null if the bytes unpack to more than MAX_BYTES.
 * @param {Uint8Array<ArrayBuffer>} packed
 * @returns {Promise<string | null>}
 */
async function decompress(packed) {
  const chunks = new ReadableStream({
    start(controller) {
      for (let i = 0; i < packed.length; i += CHUNK) controller.enqueue(packed.slice(i, i + CHUNK));
      controller.close();
    },
  });
  const reader = chunks.pipeThrough(new DecompressionStream("gzip")).getReader();
  const parts = [];
  for (let size = 0; size <= MAX_BYTES; ) {
    const { done, value } = await reader.read();
    if (done) return new Blob(parts).text();
    parts.push(value);
    size += value.length;
  }
  await reader.cancel();
  return null;
}

/**
 * Returns the bundle in a fragment, or throws an error whose message is for the user.
 * @param {string} fragment
 * @returns {Promise<Bundle>}
 */
export async function unpackLink(fragment) {
  if (fragment.length > MAX_LINK) throw new Error(OVERSIZED);
  try {
    const base64 = fragment.slice(PREFIX.length).replaceAll("-", "+").replaceAll("_", "/");
    const json = await decompress(fromBase64(base64));
    if (json !== null) return checkBundle(JSON.parse(json));
  } catch {
    throw new Error(DAMAGED);
  }
  throw new Error(OVERSIZED);
}

/** @param {Bundle} bundle @returns {Bundle} */
function checkBundle({ name, scene, files }) {
  // A name has an ending, and stays inside the folder.
  const isName = (/** @type {string} */ text) =>
    text.length < 256 && text.includes(".") && text.split("/").every((part) => /^[^.]/.test(part));
  if (typeof scene !== "string" || !isName(name) || !Object.keys(files).every(isName))
    throw new Error("not a bundle");
  for (const base64 of Object.values(files)) atob(base64);
  return { name, scene, files };
}
