// This fixture opens the page in Chromium, and does what a user would. It waits for the very thing
// that a test expects, and never for a time.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import { after, before, test } from "node:test";
import { gzipSync } from "node:zlib";
import { BUILD, ISOLATION, startHost } from "./server.js";

/** @import { Browser, BrowserContextOptions, Page } from "playwright-core" */
/** @typedef {[number, number]} Pixel */
/** @typedef {{name: string, position: [number, number, number], pixel: Pixel}} Body */

/**
 * This is what src/web/description.c writes.
 * @typedef {object} State
 * @property {number} frameTime
 * @property {number} steps
 * @property {number} awake
 * @property {number} gravity
 * @property {number} workers
 * @property {number} cameraDistance
 * @property {boolean} settled
 * @property {boolean} paused
 * @property {boolean} coupled
 * @property {string} messages
 * @property {{label: string, pixel: Pixel}[]} widgets
 * @property {Body[]} bodies
 */

// A wait fails after this many milliseconds, which is far longer than any machine needs.
const TIMEOUT = 90_000;

/** @type {typeof import("playwright-core")} */
const { chromium } = createRequire(resolve(BUILD, "npm/package.json"))("playwright-core");

/** @type {Browser} */
let browser;

/** @param {string[]} flags @returns {Promise<Browser>} */
export function launch(flags) {
  const program = process.env.CHROMIUM ?? "chromium";
  const executablePath = `${execFileSync("sh", ["-c", 'command -v "$0"', program])}`.trim();
  return chromium.launch({ executablePath, args: ["--disable-quic", ...flags] });
}

before(async () => {
  browser = await launch(["--use-angle=swiftshader", "--enable-unsafe-swiftshader"]);
});
after(() => browser.close());

/** @param {unknown} bundle @returns {string} the fragment, as docs/browser.md describes it */
export function fragment(bundle) {
  return `#scene=${gzipSync(JSON.stringify(bundle)).toString("base64url")}`;
}

export class User {
  /** @param {Page} page @param {import("./server.js").Host} host */
  constructor(page, host) {
    this.page = page;
    this.host = host;
  }

  /** @param {string} address a query, a fragment, or a whole link */
  async visit(address = "") {
    await this.page.goto(new URL(address, this.host.address).href, { waitUntil: "commit" });
    return this.waitForStart();
  }

  /** @param {string} scene its YAML */
  openScene(scene) {
    return this.visit(fragment({ name: "scene.yaml", scene, files: {} }));
  }

  async waitForStart() {
    await this.page.locator("#cover[hidden]").waitFor({ state: "attached" });
    return this.settle();
  }

  async reload() {
    await this.page.reload({ waitUntil: "commit" });
    return this.waitForStart();
  }

  /** @returns {Promise<User>} */
  async openTab() {
    return new User(await this.page.context().newPage(), this.host);
  }

  /** @returns {Promise<State>} the state after the next refresh of the screen */
  async look() {
    const text = await this.page.evaluate(async () => {
      await new Promise(requestAnimationFrame);
      return Reflect.get(window, "describeTopple")();
    });
    return JSON.parse(text);
  }

  /** @param {(state: State) => unknown} condition @returns {Promise<State>} */
  async until(condition) {
    for (const limit = Date.now() + TIMEOUT; ; ) {
      const state = await this.look();
      if (condition(state)) return state;
      assert.ok(Date.now() < limit, `gave up waiting until ${condition}\n${state.messages}`);
    }
  }

  /** Waits until all input has been acted on, and a frame has shown the result. */
  async settle() {
    const { frameTime } = await this.until((state) => state.settled);
    return this.until((state) => state.settled && state.frameTime > frameTime);
  }

  /** @param {string} label @returns {Promise<Pixel>} its place, once it has stopped moving */
  async find(label) {
    /** @type {Pixel | undefined} */
    let pixel;
    await this.until((state) => {
      const previous = pixel;
      // A menu or a dialog is drawn after what it covers.
      pixel = state.widgets.findLast((widget) => widget.label === label)?.pixel;
      return pixel && `${pixel}` === `${previous}`;
    }).catch(() => assert.fail(`"${label}" never appeared`));
    assert.ok(pixel);
    return pixel;
  }

  /** @param {string | Pixel} target a widget's label, or a place */
  async click(target) {
    await this.page.mouse.click(...(typeof target === "string" ? await this.find(target) : target));
    return this.settle();
  }

  /** @param {string} key */
  async press(key) {
    await this.page.keyboard.press(key);
    return this.settle();
  }

  /** @param {Record<string, string>} files the text of each, by its name */
  async drop(files) {
    await this.page.evaluate((entries) => {
      const dataTransfer = new DataTransfer();
      for (const [name, text] of entries) dataTransfer.items.add(new File([text], name));
      const event = new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true });
      document.querySelector("canvas")?.dispatchEvent(event);
    }, Object.entries(files));
  }
}

/** @param {State} state @param {string} name @returns {Body} */
export function body(state, name) {
  const found = state.bodies.find((each) => each.name === name);
  assert.ok(found, `there is no body called ${name}`);
  return found;
}

/** @param {string} name @returns {(state: State) => boolean} */
export function has(name) {
  return (state) => state.settled && state.bodies.some((each) => each.name === name);
}

/**
 * Defines a test with a new browser profile and a host of its own. It also fails if the page reports
 * an error, or asks another host for anything.
 * @param {string} name
 * @param {BrowserContextOptions & {headers?: Record<string, string>}} options
 * @param {(user: User) => Promise<void>} steps
 */
export function pageTest(name, { headers = ISOLATION, ...options }, steps) {
  test(name, async () => {
    const host = await startHost(headers);
    // Every pixel is drawn in software, so the screen has few of them.
    const screen = { viewport: { width: 1000, height: 700 }, deviceScaleFactor: 0.3 };
    const context = await browser.newContext({ ...screen, ...options });
    context.setDefaultTimeout(TIMEOUT);
    /** @type {string[]} */
    const faults = [];
    context.on("weberror", (error) => faults.push(`${error.error()}`));
    context.on(
      "console",
      (line) => /GL_INVALID|WebGL: /.test(line.text()) && faults.push(line.text()),
    );
    context.on("request", (request) => {
      const { origin } = new URL(request.url());
      if (origin !== new URL(host.address).origin) faults.push(`asked for ${request.url()}`);
    });
    try {
      await steps(new User(await context.newPage(), host));
    } finally {
      await context.close();
      host.close();
      assert.deepEqual(faults, []);
    }
  });
}
