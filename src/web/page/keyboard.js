// This script passes keys to the program, with GLFW's codes.

import { element } from "./common.js";

/** @import { Program } from "./topple.js" */

const [RELEASE, PRESS, REPEAT] = [0, 1, 2];
const [SHIFT, CONTROL, ALT] = [1, 2, 4];

/** @type {Record<string, number>} F5 and F11 are left to the browser. */
const NAMED_KEYS = {
  Escape: 256,
  Enter: 257,
  Tab: 258,
  Backspace: 259,
  Delete: 261,
  ArrowRight: 262,
  ArrowLeft: 263,
  ArrowDown: 264,
  ArrowUp: 265,
  PageUp: 266,
  PageDown: 267,
  Home: 268,
  End: 269,
  F1: 290,
  F9: 298,
  F12: 301,
  Shift: 340,
  Control: 341,
  Meta: 341,
  Alt: 342,
};

// With Ctrl or Command, the sandbox uses these characters. The browser keeps the others.
const CONTROL_KEYS = "ACDGOSXYZ=-0";
// No field holds more characters than this.
const MAX_PASTE = 65536;

/**
 * The Command key counts as Ctrl.
 * @param {KeyboardEvent | MouseEvent} event
 * @returns {number}
 */
export function modifiersOf({ shiftKey, ctrlKey, metaKey, altKey }) {
  return (shiftKey ? SHIFT : 0) | (ctrlKey || metaKey ? CONTROL : 0) | (altKey ? ALT : 0);
}

/**
 * A key is named by what is printed on it, and GLFW's code for that is its ASCII code. The digits,
 * and the letters of other alphabets, are named by their place on a US keyboard.
 * @param {KeyboardEvent} event
 * @returns {number | undefined}
 */
function codeOf({ key, code }) {
  const printed = /^[a-z .,=[\]-]$/i.test(key) ? key.toUpperCase() : key === "+" ? "=" : undefined;
  const digit = /^Digit(\d)$/.exec(code)?.[1];
  const letter = /^Key([A-Z])$/.exec(code)?.[1];
  return NAMED_KEYS[key] ?? (digit ?? printed ?? letter)?.charCodeAt(0);
}

// A touch screen shows its keyboard, and an accent joins its letter, only in a field of the page. So
// this unseen one stands in for the sandbox's fields.
const field = element("typing", HTMLInputElement);

/** @param {Program} program */
export function followTextFocus(program) {
  const isWanted = program._web_is_typing() !== 0;
  if (isWanted && document.activeElement !== field) field.focus();
  if (!isWanted && document.activeElement === field) field.blur();
}

/** @param {Program} program @param {string} name */
export function tapKey(program, name) {
  for (const action of [PRESS, RELEASE]) program._web_key(NAMED_KEYS[name] ?? 0, action, 0);
}

/** @param {Program} program */
export function listenToKeyboard(program) {
  /** @type {Map<string, number>} GLFW's code for each key that is down, by its place */
  const held = new Map();
  const isInDialog = () => document.querySelector("dialog:modal") !== null;

  /** @param {string} place @param {number} modifiers */
  function release(place, modifiers) {
    const key = held.get(place);
    if (key !== undefined) program._web_key(key, RELEASE, modifiers);
    held.delete(place);
  }

  function releaseAll() {
    for (const place of held.keys()) release(place, 0);
  }

  /** @param {string} text */
  function type(text) {
    for (const character of text) program._web_character(character.codePointAt(0) ?? 0);
  }

  /** @param {KeyboardEvent} event */
  function press(event) {
    // Emscripten's GLFW listens too, and would take Tab and Backspace from the page's dialogs.
    event.stopImmediatePropagation();
    if (isInDialog() || event.isComposing || ["Dead", "Process"].includes(event.key)) return;
    const key = codeOf(event);
    // Windows reports AltGr, which types characters, as Ctrl and Alt.
    const control = event.metaKey || (event.ctrlKey && !event.altKey);
    const isCharacter = [...event.key].length === 1;
    if (control && isCharacter && !CONTROL_KEYS.includes(String.fromCharCode(key ?? 0))) return;
    if (key !== undefined) {
      held.set(event.code, key);
      program._web_key(key, event.repeat ? REPEAT : PRESS, modifiersOf(event));
    }
    if (isCharacter && !control) type(event.key);
    if ((key !== undefined || isCharacter) && !event.altKey) event.preventDefault();
  }

  addEventListener("keydown", press, { capture: true });
  addEventListener("keyup", (event) => {
    // macOS reports no release of a key while Command is down.
    if (event.key === "Meta") releaseAll();
    release(event.code, modifiersOf(event));
  });
  addEventListener("blur", releaseAll);

  // Some keyboards on the screen report no keys, but only the text that they leave in the field. A
  // space stays in front of it, so that there is always something for Backspace to delete.
  function clearField() {
    field.value = " ";
  }
  function takeField() {
    if (field.value === "") tapKey(program, "Backspace");
    type(field.value.slice(1));
    clearField();
  }
  field.addEventListener("focus", clearField);
  field.addEventListener("compositionend", takeField);
  field.addEventListener("input", (event) => {
    if (!(event instanceof InputEvent && event.isComposing)) takeField();
  });
  addEventListener("paste", (event) => {
    if (isInDialog()) return;
    event.preventDefault();
    releaseAll(); // A field ignores characters while Ctrl is down.
    type(event.clipboardData?.getData("text").slice(0, MAX_PASTE) ?? "");
  });
}
