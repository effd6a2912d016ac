// Playing and learning with the mouse, the trackpad and fingers.

import assert from "node:assert/strict";
import { CRATE } from "./scenes.js";
import { body, has, pageTest } from "./user.js";

/** @import { Pixel, User } from "./user.js" */

/** @param {number} actual @param {number} expected @param {number} tolerance */
function assertNear(actual, expected, tolerance) {
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not near ${expected}`);
}

pageTest("boxes are stacked with the mouse, and one is dragged off", {}, async (user) => {
  await user.openScene(CRATE);
  let state = await user.click("Box");
  for (const _ of [1, 2]) state = await user.click(body(state, "crate").pixel);
  state = await user.until(({ awake }) => awake === 0);
  for (const [level, name] of ["crate", "box1", "box2"].entries()) {
    const [x, y, z] = body(state, name).position;
    assertNear(y, level + 0.5, 0.02);
    assertNear(Math.hypot(x, z), 0, 0.02);
  }

  const [x, y] = body(await user.press("Escape"), "box2").pixel;
  await user.page.mouse.move(x, y);
  await user.page.mouse.down();
  await user.page.mouse.move(x + 250, y - 10);
  await user.until((now) => body(now, "box2").position[0] > 1.5);
  await user.page.mouse.up();
  await user.until((now) => body(now, "box2").position[1] < 1);
});

pageTest("a student takes a lesson, and the address follows", {}, async (user) => {
  await user.visit("?scene=lessons/01-bounce");
  assert.ok((await user.until(has("ball"))).paused);
  await user.click("Next");
  await user.until(({ steps }) => steps > 0);
  await user.click("Next"); // to the Moon
  await user.until(({ gravity }) => gravity === -1.62);
  await user.click("4");
  await user.click("Next lesson");
  await user.until(has("block"));
  await user.page.waitForURL(/\?scene=lessons\/02-integrators$/);
  const opened = user.page.waitForEvent("popup");
  await user.page.mouse.click(...(await user.find("Read the chapter")));
  await (await opened).getByRole("heading", { name: "2. Integrators" }).waitFor();
});

let measurements = 0;

/**
 * Returns the median time between frames in seconds, and the steps that were taken in a second.
 * @param {User} user
 * @param {string} view
 * @param {number} count of frames
 */
async function measure(user, view, count) {
  const name = `crate${++measurements}`;
  await user.drop({ [`${name}.yaml`]: `${CRATE.replace("crate", name)}view: {${view}}` });
  await user.until(has(name));
  const first = await user.until(({ steps }) => steps > 1);
  const periods = [];
  let last = first;
  while (periods.length < count) {
    const next = await user.until(({ frameTime }) => frameTime > last.frameTime);
    periods.push(next.frameTime - last.frameTime);
    last = next;
  }
  const stepRate = (last.steps - first.steps) / (last.frameTime - first.frameTime);
  return { period: periods.sort((a, b) => a - b)[count >> 1] ?? Number.NaN, stepRate };
}

// Drawing in software competes with physics and with other programs for the processors. So the frames
// are made cheap, and a slow measurement is repeated. The coupled loop shows what the measurement
// gives when steps do hold up frames, however often it is repeated.
pageTest(
  "200 ms added to each step leaves the frame rate alone",
  { viewport: { width: 400, height: 400 }, deviceScaleFactor: 0.25 },
  async (user) => {
    await user.openScene(CRATE);
    await user.click("View");
    await user.click("Low quality");
    const plain = await measure(user, "fps: 12", 15);
    const isAsFast = (/** @type {{period: number}} */ { period }) =>
      period < Math.min(1.25 * plain.period, 0.18);
    let loaded = await measure(user, "fps: 12, load_ms: 200", 15);
    for (let repeats = 0; repeats < 8 && !isAsFast(loaded); repeats++)
      loaded = await measure(user, "fps: 12, load_ms: 200", 15);
    const coupled = await measure(user, "fps: 12, load_ms: 200, loop: coupled", 1);
    const figures = JSON.stringify({ plain, loaded, coupled });
    assert.ok(isAsFast(loaded) && loaded.stepRate > 0 && loaded.stepRate < 6.5, figures);
    assert.ok(coupled.period >= 0.2, figures);
  },
);

pageTest("a hidden tab pauses, and only what it paused goes on again", {}, async (user) => {
  // Chromium never hides a page that is being tested, so this tells the page what it would.
  const setHidden = (/** @type {boolean} */ hidden) =>
    user.page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, hidden);
  await user.openScene(CRATE);
  await setHidden(true);
  assert.ok((await user.look()).paused);
  await setHidden(false);
  const { steps } = await user.look();
  await user.until((state) => state.steps > steps + 10);

  await user.press("Space");
  await setHidden(true);
  await setHidden(false);
  assert.ok((await user.look()).paused);
});

pageTest(
  "a trackpad zooms smoothly, and fingers tap, pinch and drag",
  { hasTouch: true },
  async (user) => {
    const start = (await user.openScene(CRATE)).cameraDistance;
    await user.page.mouse.move(600, 300);
    await user.page.mouse.wheel(0, 2); // a fraction of a notch, which would be 14%
    const far = (await user.until((state) => state.cameraDistance > start)).cameraDistance;
    assert.ok(far < 1.05 * start);

    const session = await user.page.context().newCDPSession(user.page);
    /** @param {"touchStart" | "touchMove" | "touchEnd"} type @param {Pixel[]} pixels */
    async function touch(type, ...pixels) {
      const touchPoints = pixels.map(([x, y], id) => ({ x, y, id }));
      await session.send("Input.dispatchTouchEvent", { type, touchPoints });
      return user.settle();
    }
    await user.page.touchscreen.tap(...(await user.find("Box")));
    await touch("touchStart", [500, 350], [600, 350]);
    await touch("touchMove", [475, 350], [625, 350]);
    const state = await touch("touchEnd");
    assertNear(state.cameraDistance, far / 1.5, 0.01);
    assert.equal(state.bodies.length, 2); // The pinch placed no box.

    await user.page.touchscreen.tap(...body(state, "crate").pixel);
    await user.until(has("box1"));
    await user.page.touchscreen.tap(...(await user.find("Drag")));
    const [x, y] = body(await user.settle(), "box1").pixel;
    await touch("touchStart", [x, y]);
    await touch("touchMove", [x + 200, y]);
    await user.until((now) => body(now, "box1").position[0] > 1.2);
  },
);

pageTest(
  "a tapped field takes text from a keyboard on the screen",
  { hasTouch: true },
  async (user) => {
    const state = await user.openScene(CRATE);
    await user.page.touchscreen.tap(...body(state, "crate").pixel);
    await user.page.touchscreen.tap(...(await user.find("Name")));
    await user.page.locator("#typing:focus").waitFor({ state: "attached" });
    await user.press("End");
    await user.page.keyboard.insertText("_two"); // with no key events, as on Android
    await user.press("Enter");
    await user.until(has("crate_two"));
    await user.page.locator("#typing:not(:focus)").waitFor({ state: "attached" });
  },
);

// The fixture fails this test if WebGL refuses a call.
pageTest("every quality draws the scene, with overlays and a dock below it", {}, async (user) => {
  const red = CRATE.replace("shape: box", "shape: box, size: [2, 1, 2], color: '#ff0000'");
  const view = "view: {paused: true, panels: [plots], overlays: [contacts], select: ground}";
  await user.openScene(red + view);
  for (const quality of ["Low quality", "High quality", "Medium quality"]) {
    await user.click("View");
    const [x, y] = body(await user.click(quality), "crate").pixel;
    // The picture can be read only in the refresh that drew it.
    const [r = 0, g = 0] = await user.page.evaluate(
      async ({ left, top }) => {
        Reflect.get(window, "describeTopple")();
        await new Promise(requestAnimationFrame);
        const picture = document.getElementsByTagName("canvas")[0];
        const copy = new OffscreenCanvas(1, 1).getContext("2d");
        if (picture) copy?.drawImage(picture, -left * devicePixelRatio, -top * devicePixelRatio);
        return [...(copy?.getImageData(0, 0, 1, 1).data ?? [])];
      },
      { left: x, top: y },
    );
    assert.ok(r > 100 && r > 2 * g, `${quality} gave red ${r} and green ${g}`);
  }
});

pageTest(
  "with many processors, worlds come and go without running out of threads",
  {},
  async (user) => {
    await user.page.addInitScript(() =>
      Object.defineProperty(navigator, "hardwareConcurrency", { value: 8 }),
    );
    await user.openScene(`${CRATE}view: {panels: [compare], compare: [solver=pgs]}`);
    for (const loop of ["threaded", "coupled"]) {
      await user.drop({ [`${loop}.yaml`]: `${CRATE.replace("crate", loop)}view: {loop: ${loop}}` });
      await user.until(has(loop));
      for (let i = 0; i < 6; i++) await user.press("r");
      const state = await user.until(({ steps }) => steps > 5);
      assert.deepEqual([state.workers, state.coupled, state.messages], [4, loop === "coupled", ""]);
    }
  },
);
