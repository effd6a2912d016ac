// The course, as it is published beside the sandbox.

import assert from "node:assert/strict";
import { pageTest } from "./user.js";

// A plain host gives the frame no threads.
pageTest(
  "a reader finds a chapter, and runs its lesson in the page",
  { headers: {} },
  async (user) => {
    const { page, host } = user;
    await page.goto(`${host.address}course/`);
    await page.getByRole("searchbox").fill("Minkowski difference");
    await page.locator("#results").getByText("8. GJK and EPA: The idea").click();
    await page.locator(".katex-display").first().waitFor();
    assert.equal(await page.locator(".katex-error").count(), 0);

    await page.getByRole("button", { name: "Run the lesson here" }).click();
    const lesson = page.frameLocator("iframe");
    await lesson.locator("#cover[hidden]").waitFor({ state: "attached" });
    assert.equal(await lesson.locator("#notice[open]").count(), 0);
    const state = await page
      .frame("lesson")
      ?.evaluate(() => Reflect.get(window, "describeTopple")());
    assert.match(state, /"rock"/);
  },
);
