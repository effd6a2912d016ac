// This script passes the mouse, the trackpad and fingers to the program. The program knows only a
// mouse, so a gesture becomes what a mouse would do to the same effect.

import { modifiersOf, tapKey } from "./keyboard.js";

/** @import { Program } from "./topple.js" */
/** @typedef {{x: number, y: number}} Point */

// These are GLFW's codes. Bit 1 << code of a browser's `buttons` stands for the same button.
const [LEFT, RIGHT, MIDDLE] = [0, 1, 2];

// One notch of a wheel is this many pixels, lines or pages, by WheelEvent.deltaMode.
const NOTCH = [100, 3, 1];
// A browser reports a pinch on a trackpad as Ctrl and a few pixels of the wheel at a time.
const PINCH_NOTCH = 12;
// A notch magnifies by this factor, as in render/camera.c, so the scene follows a pinch.
const ZOOM_PER_NOTCH = 1 / 0.88;
// A notch scrolls a panel by about this many pixels, so the panel follows a finger.
const SCROLL_PER_NOTCH = 70;
// A finger may move this many pixels during a tap.
const TAP_TOLERANCE = 10;

/** @param {Point} a @param {Point} b @returns {number} */
function distance(a, b) {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

// A first finger does nothing until it moves or lifts, because a second one may be about to land.
class Fingers {
  #program;
  /** @type {Map<number, Point>} */
  #points = new Map();
  /** @type {"undecided" | "drag" | "scroll" | "pinch" | "ended"} */
  #gesture = "ended";

  /** @param {Program} program */
  constructor(program) {
    this.#program = program;
  }

  #end() {
    if (this.#gesture === "drag") this.#program._web_button(LEFT, false, 0);
    if (this.#gesture === "pinch") this.#program._web_button(MIDDLE, false, 0);
    this.#gesture = "ended";
  }

  #pointAtCentre() {
    const points = [...this.#points.values()];
    const mean = (/** @type {"x" | "y"} */ axis) =>
      points.reduce((sum, point) => sum + point[axis], 0) / points.length;
    this.#program._web_move(mean("x"), mean("y"));
  }

  /** @param {PointerEvent} event */
  land({ pointerId, x, y }) {
    this.#end();
    this.#points.set(pointerId, { x, y });
    if (this.#points.size === 3) tapKey(this.#program, "Tab"); // It hides or shows the panels.
    if (this.#points.size > 2) return;
    this.#pointAtCentre();
    this.#gesture = this.#points.size === 1 ? "undecided" : "pinch";
    if (this.#gesture === "pinch") this.#program._web_button(MIDDLE, true, 0);
  }

  /** @param {PointerEvent} event */
  move({ pointerId, x, y }) {
    const program = this.#program;
    const [from, to] = [this.#points.get(pointerId), { x, y }];
    if (!from) return;
    if (this.#gesture === "undecided") {
      if (distance(from, to) < TAP_TOLERANCE) return;
      const isVertical = Math.abs(y - from.y) > Math.abs(x - from.x);
      this.#gesture = isVertical && program._web_is_over_panel() ? "scroll" : "drag";
      if (this.#gesture === "drag") program._web_button(LEFT, true, 0);
    }
    this.#points.set(pointerId, to);
    if (this.#gesture === "scroll") program._web_wheel(0, (y - from.y) / SCROLL_PER_NOTCH);
    if (this.#gesture === "drag" || this.#gesture === "pinch") this.#pointAtCentre();
    const other = [...this.#points.values()].find((point) => point !== to);
    if (this.#gesture === "pinch" && other) {
      const factor = Math.max(distance(to, other), 1) / Math.max(distance(from, other), 1);
      program._web_wheel(0, Math.log(factor) / Math.log(ZOOM_PER_NOTCH));
    }
  }

  /** @param {PointerEvent} event */
  lift({ pointerId, type }) {
    if (this.#gesture === "undecided" && type === "pointerup") {
      this.#program._web_button(LEFT, true, 0);
      this.#program._web_button(LEFT, false, 0);
    }
    this.#end();
    this.#points.delete(pointerId);
    if (this.#points.size === 0) this.#program._web_leave();
  }
}

/** @param {Program} program @param {HTMLCanvasElement} canvas */
export function listenToPointer(program, canvas) {
  const fingers = new Fingers(program);
  let buttons = 0;

  // Only the first press and the last release have events of their own, so we compare the bits.
  /** @param {PointerEvent} event */
  function followMouse(event) {
    if (event.type !== "pointercancel") program._web_move(event.x, event.y);
    for (const button of [LEFT, RIGHT, MIDDLE]) {
      const bit = 1 << button;
      if ((event.buttons ^ buttons) & bit)
        program._web_button(button, (event.buttons & bit) !== 0, modifiersOf(event));
    }
    buttons = event.buttons;
  }

  /**
   * @param {"pointerdown" | "pointermove" | "pointerup" | "pointercancel"} type
   * @param {"land" | "move" | "lift"} method
   */
  function listen(type, method) {
    canvas.addEventListener(type, (event) =>
      event.pointerType === "touch" ? fingers[method](event) : followMouse(event),
    );
  }

  listen("pointerdown", "land");
  listen("pointermove", "move");
  listen("pointerup", "lift");
  listen("pointercancel", "lift");
  // A drag goes on when it leaves the canvas.
  canvas.addEventListener("pointerdown", (event) => canvas.setPointerCapture(event.pointerId));
  canvas.addEventListener("mouseleave", () => program._web_leave());
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());

  /** @param {WheelEvent} event */
  function turnWheel(event) {
    event.preventDefault();
    const { deltaMode, deltaX, deltaY, ctrlKey } = event;
    const fullNotch = NOTCH[deltaMode] ?? 1;
    const isPinch = ctrlKey && deltaMode === 0 && Math.abs(deltaY) < fullNotch / 2;
    const notch = isPinch ? PINCH_NOTCH : fullNotch;
    program._web_wheel(-deltaX / notch, -deltaY / notch);
  }
  canvas.addEventListener("wheel", turnWheel, { passive: false });
}
