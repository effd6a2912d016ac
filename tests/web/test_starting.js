// How the page starts on different hosts and in different browsers.

import assert from "node:assert/strict";
import { test } from "node:test";
import { CRATE } from "./scenes.js";
import { startHost } from "./server.js";
import { has, launch, pageTest } from "./user.js";

pageTest(
  "a host with no special headers gives threads, in under 4 MB",
  { headers: {} },
  async (user) => {
    await user.visit("?scene=stack");
    const state = await user.until(({ steps }) => steps > 10);
    assert.equal(state.coupled, false);
    assert.ok(await user.page.evaluate(() => crossOriginIsolated));
    assert.equal(await user.page.title(), "stack - Topple");
    assert.equal(await user.page.locator("#notice").isVisible(), false);

    const bytes = [...user.host.sent.values()].reduce((sum, size) => sum + size);
    assert.ok(user.host.sent.has("topple.wasm") && bytes < 4e6, `${bytes} bytes were sent`);
  },
);

pageTest(
  "without threads it runs the coupled loop, and says so",
  { headers: {}, serviceWorkers: "block" },
  async (user) => {
    await user.visit("?scene=stak");
    assert.match(await user.page.locator("#notice").innerText(), /coupled loop/);
    assert.match((await user.look()).messages, /stak: .*did you mean 'stack'/);
    await user.drop({ "crate.yaml": `${CRATE}view: {loop: threaded}` });
    await user.until(has("crate"));
    assert.equal((await user.until(({ steps }) => steps > 10)).coupled, true);
  },
);

pageTest("it shows progress, and explains a failed download", {}, async (user) => {
  const asked = new Promise((resolve) => user.page.route("**/topple.wasm", resolve));
  await user.page.goto(user.host.address);
  const route = await asked;
  assert.ok(await user.page.locator("#progress").isVisible());
  assert.ok(Number(await user.page.locator("#progress").getAttribute("max")) > 1e6);
  await route.fulfill({ status: 404 });
  await user.page.getByText("the server answered 404 for topple.wasm").waitFor();
});

test("it explains a missing WebGL 2", async () => {
  const [host, browser] = await Promise.all([startHost({}), launch(["--disable-3d-apis"])]);
  try {
    const page = await browser.newPage();
    await page.goto(host.address);
    assert.match(await page.locator("#status").innerText(), /WebGL 2, which this browser does not/);
  } finally {
    await browser.close();
    host.close();
  }
});

pageTest(
  "it fills the page at a fractional pixel ratio, and after a resize",
  { viewport: { width: 320, height: 240 }, deviceScaleFactor: 1.25 },
  async (user) => {
    const size = () =>
      user.page
        .locator("canvas")
        .evaluate(
          (/** @type {HTMLCanvasElement} */ { width, height, clientWidth, clientHeight }) => [
            width,
            height,
            clientWidth,
            clientHeight,
          ],
        );
    await user.visit();
    assert.deepEqual(await size(), [400, 300, 320, 240]);
    await user.page.setViewportSize({ width: 200, height: 360 });
    await user.settle();
    assert.deepEqual(await size(), [250, 450, 200, 360]);
    await user.click("Pause"); // The toolbar has wrapped, and a click still finds its button.
    assert.ok((await user.look()).paused);
  },
);
