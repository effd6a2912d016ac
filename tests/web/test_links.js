// Sharing a scene as a link.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { CRATE, TETRAHEDRON, WITH_MESH } from "./scenes.js";
import { body, fragment, has, pageTest } from "./user.js";

const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };

pageTest("a shared link reopens the edited scene, with its mesh", CLIPBOARD, async (user) => {
  await user.visit();
  await user.drop({ "mine.yaml": WITH_MESH, "tip.obj": TETRAHEDRON });
  await user.until(has("tip"));
  await user.click(body(await user.press("1"), "crate").pixel);
  await user.click("Share");
  await user.until(({ messages }) => messages.includes("Copied a link"));
  const link = await user.page.evaluate(() => navigator.clipboard.readText());
  await user.page.evaluate(() => localStorage.clear());
  await user.page.goto("about:blank");

  const friend = await user.openTab();
  const state = await friend.visit(link);
  assert.deepEqual(
    state.bodies.map(({ name }) => name),
    ["ground", "crate", "tip", "box1"],
  );
  assert.ok(Math.abs(body(state, "box1").position[1] - 1.5) < 0.02);
  assert.equal(await friend.page.title(), "mine.yaml - Topple");
});

pageTest("a damaged or oversized link gets a clear message", {}, async (user) => {
  const bundle = { name: "a.yaml", scene: CRATE, files: {} };
  const good = fragment(bundle);
  await user.visit(good.slice(0, -9));
  assert.match((await user.look()).messages, /The link is damaged/);

  // The same function gives the page its message, so the other cases need no start of their own.
  const outcome = (/** @type {string} */ text) =>
    user.page.evaluate(async (hash) => {
      const { unpackLink } = await import(new URL("link.js", location.href).href);
      return unpackLink(hash).then(() => "opened", String);
    }, text);
  assert.equal(await outcome(good), "opened");
  const changed = good.slice(0, 60) + (good[60] === "A" ? "B" : "A") + good.slice(61);
  const badBundles = [null, { ...bundle, scene: 1 }, { ...bundle, files: { "../a.obj": "" } }];
  for (const text of ["#scene=", "#scene=%%%", changed, ...badBundles.map(fragment)])
    assert.match(await outcome(text), /The link is damaged/, text);
  for (const text of [good + "A".repeat(200_000), fragment({ ...bundle, scene: " ".repeat(9e6) })])
    assert.match(await outcome(text), /holds more than Topple accepts/);

  // A link that is entered in an open tab is followed too.
  await Promise.all([user.page.waitForEvent("load"), user.page.goto(user.host.address + good)]);
  assert.ok(has("crate")(await user.waitForStart()));
});

pageTest("a scene that is too large for a link is refused with advice", {}, async (user) => {
  const noise = Array.from({ length: 6000 }, (_, i) =>
    createHash("sha256").update(`${i}`).digest("hex"),
  );
  await user.visit();
  await user.drop({ "big.yaml": WITH_MESH, "tip.obj": `${TETRAHEDRON}# ${noise.join("\n# ")}\n` });
  await user.until(has("tip"));
  await user.click("Share");
  await user.until(({ messages }) =>
    /the limit is 200,000. Send the scene as a file/.test(messages),
  );
});
