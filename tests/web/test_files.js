// Files come in and go out, and no work is lost.

import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { CRATE, TETRAHEDRON, WITH_MESH } from "./scenes.js";
import { BUILD } from "./server.js";
import { body, has, pageTest } from "./user.js";

pageTest("work survives a reload and a closed tab, with its meshes", {}, async (user) => {
  await user.visit();
  await user.drop({ "tip.obj": TETRAHEDRON, "mine.yaml": WITH_MESH });
  await user.until(has("tip"));
  await user.click(body(await user.press("1"), "crate").pixel);
  let state = await user.reload();
  assert.deepEqual(
    state.bodies.map(({ name }) => name),
    ["ground", "crate", "tip", "box1"],
  );
  assert.equal(await user.page.title(), "mine.yaml* - Topple");

  // The work of a tab that is still open is not lost.
  const other = await user.openTab();
  await user.press("Space");
  state = await other.visit("?scene=stack");
  assert.ok(!state.widgets.some(({ label }) => label === "Recover"));
  await user.page.close();
  await other.reload();
  await other.click("Recover");
  await other.until((now) => has("box1")(now) && has("tip")(now));
  assert.equal(await other.page.title(), "mine.yaml* - Topple");
});

pageTest("a picked file is opened, edited and saved as a download", {}, async (user) => {
  const picker = user.page.waitForEvent("filechooser");
  await user.visit();
  await user.press("Control+o");
  const name = "<b>é & co.yaml";
  await (await picker).setFiles({ name, mimeType: "text/yaml", buffer: Buffer.from(CRATE) });
  await user.until(has("crate"));
  await user.click(body(await user.press("2"), "crate").pixel);
  assert.equal(await user.page.title(), `${name}* - Topple`);

  const pending = user.page.waitForEvent("download");
  await user.press("Control+Shift+s");
  await user.page.locator("#typing:focus").waitFor({ state: "attached" });
  await user.press("Control+a");
  await user.page.keyboard.type("tür\n");
  const download = await pending;
  assert.equal(download.suggestedFilename(), "tür.yaml");
  assert.match(readFileSync(await download.path(), "utf8"), /sphere1/);

  await user.drop({ "broken.yaml": "bodies:\n  - {shape: boxx}" });
  const state = await user.until(({ messages }) => /broken.yaml:2:\d+: .*box/.test(messages));
  assert.ok(has("sphere1")(state));
});

pageTest("work that the browser cannot store is announced, and guarded", {}, async (user) => {
  await user.visit();
  await user.drop({
    "tip.obj": TETRAHEDRON + "# padding\n".repeat(600_000),
    "big.yaml": WITH_MESH,
  });
  await user.until((state) => has("tip")(state) && /a reload would lose it/.test(state.messages));
  await user.click(body(await user.press("1"), "crate").pixel);
  const question = user.page.waitForEvent("dialog");
  await user.page.close({ runBeforeUnload: true });
  assert.equal((await question).type(), "beforeunload");
  await (await question).dismiss();
});

pageTest(
  "an edit to a bundled scene survives a reload, and a new address leaves it",
  {},
  async (user) => {
    const before = await user.visit("?scene=stack");
    await user.press("2");
    await user.click([700, 550]);
    assert.equal((await user.reload()).bodies.length, before.bodies.length + 1);
    assert.equal(await user.page.title(), "stack* - Topple");

    await user.visit("?scene=cradle");
    assert.equal(await user.page.title(), "cradle - Topple");
    await user.click("Discard");
    assert.equal(await user.page.evaluate(() => localStorage.length), 0);
  },
);

pageTest("a dropped folder brings the meshes in its subfolders", {}, async (user) => {
  const folder = resolve(BUILD, "tests/web/a folder");
  mkdirSync(join(folder, "meshes"), { recursive: true });
  writeFileSync(join(folder, "meshes/tip.obj"), TETRAHEDRON);
  writeFileSync(join(folder, "mine.yaml"), WITH_MESH.replace("tip.obj", "meshes/tip.obj"));
  await user.openScene(CRATE);
  const session = await user.page.context().newCDPSession(user.page);
  const data = { items: [], files: [folder], dragOperationsMask: 1 };
  for (const type of /** @type {const} */ (["dragEnter", "dragOver", "drop"]))
    await session.send("Input.dispatchDragEvent", { type, x: 500, y: 400, data });
  await user.until(has("tip"));
  assert.ok(has("tip")(await user.reload()));
});

pageTest("a film of the sandbox is downloaded", {}, async (user) => {
  await user.visit("?scene=restitution");
  await user.press("F9");
  assert.match(await user.page.title(), /^Recording/);
  await user.page.waitForTimeout(1500);
  const pending = user.page.waitForEvent("download");
  await user.press("F9");
  const film = await pending;
  assert.match(film.suggestedFilename(), /^topple\.(mp4|webm)$/);
  assert.ok(readFileSync(await film.path()).length > 2000);
});
