// The other scripts share these helpers.

/** @import { Program } from "./topple.js" */

/**
 * Returns an element of index.html.
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function element(id, type) {
  const found = document.getElementById(id);
  if (found instanceof type) return found;
  throw new Error(`index.html lacks the element "${id}"`);
}

/**
 * Calls a function of the program that takes text, and returns whether its result is true.
 * @param {Program} program
 * @param {string} name
 * @param {(string | number | boolean)[]} values
 * @returns {boolean}
 */
export function call(program, name, ...values) {
  const types = values.map((value) => typeof value);
  return program.ccall(name, "boolean", types, values) === true;
}

/** @param {unknown} error @returns {string} */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/** @param {Uint8Array} bytes @returns {string} */
export function toBase64(bytes) {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

/** @param {string} text @returns {Uint8Array<ArrayBuffer>} */
export function fromBase64(text) {
  return Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
}
