// What the HTML report says of findings, witnesses, changes and samples, and how each view looks.
import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, assertLooksRight, go, open } from "./browser.js";
import { html, shop, suites, withData } from "./html_pages.js";
import { AWKWARD, FILE } from "./project.js";

/** @type {(line: number, replacement: string) => string} */
const idOf = (line, replacement) =>
  shop.whole.json.mutants.find(
    (one) => one.line === line && one.edits[0].replacement.trim() === replacement,
  ).id;

/** @type {(page: import("./browser.js").Page, selector: string) => Promise<string[]>} */
const textsOf = (page, selector) => page.locator(selector).allTextContents();

test("findings stand in their order, and each leads to its mutants", async (context) => {
  const { html, json } = shop.whole;
  const page = await open(context, html, { view: "findings" });
  const sizes = json.findings.map((finding) => String(finding.mutants.length));
  assert.deepEqual(await textsOf(page, "td.number a"), sizes);
  await assertLooksRight(page);
  await page.selectOption("[name=gap]", "function_unchecked");
  await page.click("a.row");
  const { mutants } = json.findings.find((finding) => finding.gap === "function_unchecked");
  assert.equal(await page.textContent(".open .id"), mutants[0]);
  await page.getByRole("link", { name: `${mutants.length} mutants` }).click();
  assert.equal(await page.textContent(".count"), `${mutants.length} mutants`);
  assert.deepEqual(new Set(await textsOf(page, ".place .muted")), new Set(["discount"]));
});

test("what takes a sanitizer is one group, which asks for no assertion", async (context) => {
  const page = await open(context, shop.whole.html);
  await assertLooksRight(page);
  await page.locator(".memory a", { hasText: "2 survivors may leak or overrun memory" }).click();
  await page.waitForSelector(".list");
  assert.deepEqual(await textsOf(page, ".outcome .muted"), ["Use a sanitizer", "Use a sanitizer"]);
});

test("a survivor's card shows how far its difference got", async (context) => {
  const page = await open(context, shop.whole.html);
  for (const [id, steps, isFollowed] of [
    [idOf(4, ">="), ["Runs in 1 test", "No value differs"], false],
    [idOf(11, "/"), ["Runs in 1 test", "A value differs in 1", "No test fails"], true],
    [idOf(10, "4"), ["Runs in 1 test", "Values not compared", "No test fails"], true],
    [idOf(7, "/"), [], false],
  ]) {
    await go(page, { mutant: id });
    assert.deepEqual(await textsOf(page, ".progress li"), steps);
    assert.deepEqual(await textsOf(page, ".follow pre"), isFollowed ? [`assay show ${id}`] : []);
  }
});

test("a card tells what `assay show` has found of the difference", async (context) => {
  const id = idOf(11, "/");
  shop.assay("run");
  const said = shop.assay("show", id);
  const page = await open(context, shop.reports().html, { mutant: id });
  const [label, told] = await textsOf(page, ".facts > :nth-child(-n+2)");
  assert.equal(label, "Difference");
  assert.ok(said.replace(/\s+/g, " ").includes(told), told);
  assert.equal(await page.locator(".follow").count(), 0);
});

test("witnesses have a count and a filter, and their code keeps its lines", async (context) => {
  const page = await open(context, shop.whole.html);
  await page.locator(".notice", { hasText: "witness" }).getByText("1 mutant").click();
  assert.equal(await page.inputValue("[name=witness]"), "found");
  assert.deepEqual(await textsOf(page, "tbody .tag"), ["Has a witness"]);
  await page.setViewportSize(PHONE);
  await page.click("a.row");
  const code = shop.whole.json.mutants.find((one) => one.witness).witness.test;
  assert.equal(await page.textContent(".witness pre"), code);
  const heights = await page.$eval(".witness pre", (block) => {
    const narrow = block.scrollHeight;
    block.style.width = "5000px";
    const wide = block.scrollHeight;
    block.style.width = "";
    return { narrow, wide };
  });
  assert.equal(heights.narrow, heights.wide);
  await assertLooksRight(page);
});

test("on a phone, Next, the chosen line and its card are in view together", async (context) => {
  const page = await open(context, shop.whole.html, { view: "mutants" });
  await page.setViewportSize({ width: PHONE.width, height: 600 });
  await page.click("a.row");
  await page.waitForSelector(".open");
  for (let step = 0; step < 5; step++) {
    const hidden = await page.evaluate(() =>
      [".next", ".chosen .line-number", ".open .diff"].filter((selector) => {
        const element = document.querySelector(selector);
        const { x, y, width, height } = element.getBoundingClientRect();
        return !element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
      }),
    );
    assert.deepEqual(hidden, []);
    await page.keyboard.press("j");
  }
});

test("a change's page marks its lines, and tells others from those with no mutant", async (context) => {
  const page = await open(context, shop.change.html);
  assert.deepEqual(shop.change.json.lines_without_mutant, { "shop.c": [16] });
  await page.locator(".notice", { hasText: "Changed, with no mutant" }).locator("a").click();
  await page.getByText("This line has no mutant.").waitFor();
  assert.deepEqual(await textsOf(page, ".in-scope .line-number"), ["4", "10", "16"]);
  await go(page, { file: "shop.c", line: 11 });
  assert.match(await page.textContent(".side > p"), /^This line was not scored.*3 lines changed/);
  await assertLooksRight(page);
});

test("a change's page leads to its undone hunks and its newly surviving", async (context) => {
  const { html, json } = shop.change;
  const page = await open(context, html);
  await assertLooksRight(page);
  await page.locator(".notice", { hasText: "Undone hunks" }).getByText("1 of 1 hunk").click();
  await page.waitForSelector(".list");
  assert.deepEqual(await textsOf(page, ".diff mark"), ["12", "10"]);
  await page.goBack();
  const count = json.baseline.newly_surviving.length;
  assert.ok(count > 0 && count < json.survivors.length);
  await page.getByText(`${count} newly surviving`).click();
  await page.waitForSelector(".list");
  assert.deepEqual(await textsOf(page, "tbody .tag"), Array(count).fill("Newly surviving"));
});

test("an estimate is marked wherever a score stands", async (context) => {
  const { html, json } = shop.sample;
  const page = await open(context, html);
  const [score, low, high] = [json.score.percent, json.estimate.low, json.estimate.high].map(
    (percent) => `${percent.toFixed(1)}%`,
  );
  const card = await page.textContent(".headline:last-child");
  assert.ok(card.startsWith(`Estimated score≈${score}`), card);
  assert.ok(card.includes(`Between ${low} and ${high}, with 95% confidence`), card);
  assert.ok((await page.title()).endsWith(`estimated score ≈${score}`));
  await go(page, { view: "files" });
  assert.equal(await page.textContent('td[data-title="Estimated score"]'), `≈${score}`);
  await go(page, { file: "shop.c", line: 1 });
  assert.match(await page.textContent(".side > p"), /^This run took only some of \d+ mutants/);
});

test("without a figure for fidelity, its card says why", async (context) => {
  const unread = withData(shop.whole.html, ({ summary: { inspection } }) => {
    Object.assign(inspection, { fidelity: null, verdicts: { ok: 1, opaque: 21 } });
  });
  const page = await open(context, unread);
  const card = page.locator(".headline", { hasText: "Fidelity" });
  assert.equal(await card.textContent(), "Fidelity–21 of 22 tests could not be read");
});

test("what only one suite kills is not hidden by a filter that the reader did not set", async (context) => {
  const { html, json } = suites.comparison;
  const page = await open(context, html, { view: "mutants" });
  await page.selectOption("[name=status]", `only ${AWKWARD}`);
  assert.equal(await page.textContent(".count"), `${json.comparison[0].unique_kills} mutants`);
  await page.selectOption("[name=status]", { label: "Killed only by two" });
  await page.fill("input", "nowhere");
  assert.equal(
    await page.textContent(".list p"),
    "There is no mutant where Status is “Killed only by two” and the text has “nowhere”.",
  );
});

test("suites, a refused one and the matrix look right", async (context) => {
  await assertLooksRight(await open(context, suites.comparison.html));
  await assertLooksRight(await open(context, suites.matrix.html, { view: "tests" }));
});

test("each view looks right with awkward text", async (context) => {
  const page = await open(context, html, { file: FILE });
  for (const address of [
    { view: "mutants", status: "all" },
    { view: "functions" },
    { view: "findings", mutant: "late|'one'" },
  ]) {
    await go(page, address);
    await assertLooksRight(page);
  }
  await page.keyboard.press("?");
  await assertLooksRight(page);
});
