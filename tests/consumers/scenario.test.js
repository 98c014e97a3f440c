// The page of a scenario's run, in a real browser.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { after, test } from "node:test";
import { assertLooksRight, open } from "./browser.js";
import { AWKWARD, Folder } from "./project.js";

const folder = new Folder();
after(() => folder.remove());

test("the page has the groups, the front and every case, all as text", async (context) => {
  const slots = [
    { sheet: AWKWARD, values: [AWKWARD] },
    { sheet: "N", values: [1, 2, 3, 4] },
  ];
  folder.write("m.json", JSON.stringify({ title: AWKWARD, slots, minimize: ["a", AWKWARD] }));
  folder.write(
    "adapter.cjs",
    `const n = Number(process.env.ASSAY_SLOT_N), name = ${JSON.stringify(AWKWARD)};
     for (const line of [{ check: name, passed: n < 4, message: name }, { metric: "a", value: n },
                         { metric: name, value: n % 2 }]) console.log(JSON.stringify(line));`,
  );
  const words = ["scenario", "run", "m.json", "--html", "r.html", "--", "node", "adapter.cjs"];
  assert.equal(spawnSync(process.env.ASSAY, words, { cwd: folder.root }).status, 1);
  const page = await open(context, folder.read("r.html"));
  assert.equal(await page.textContent("h1"), AWKWARD);
  assert.equal(await page.textContent("h2"), `DOMAIN_FAIL in 1 case: ${AWKWARD}`);
  assert.equal(await page.locator("circle").count(), 3);
  assert.equal(await page.locator("circle.front").count(), 2);
  assert.equal(await page.locator("tr.good, tr.bad").count(), 4);
  assert.equal(await page.locator("img, script").count(), 0);
  await assertLooksRight(page);
});
