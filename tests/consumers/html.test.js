// The HTML report, in a real browser. Its tests run as one program, to share the reports.
import assert from "node:assert/strict";
import { test } from "node:test";
import { open } from "./browser.js";
import "./html_lists.js";
import { html, project, suites } from "./html_pages.js";
import "./html_review.js";
import { AWKWARD, FILE } from "./project.js";

const { score, survivors } = project.result;

test("the overview gives the figures, and the real defect first", async (context) => {
  const page = await open(context, html);
  const text = await page.textContent("main");
  for (const expected of [
    `${score.percent.toFixed(1)}%`,
    `(${score.detected} killed + 0 timed out) ÷ (${score.total} mutants − 1 proved equivalent − 1 judged equivalent)`,
    `${score.percent_without_judgments.toFixed(1)}% without the judgments`,
    "1 newly surviving",
    "1 function can lose the whole body with no test noticing: tag",
    AWKWARD,
  ]) {
    assert.ok(text.includes(expected), expected);
  }
  assert.match(await page.locator("a.card").first().textContent(), /empirical defect/);
  await page.locator(".plot a", { hasText: "tag" }).click();
  await page.locator(".line.chosen", { hasText: "onerror" }).waitFor();
});

test("a link leads to a mutant, whose command reproduces it", async (context) => {
  const page = await open(context, html, { mutant: "late|'one'" });
  assert.equal(await page.textContent("h1"), FILE);
  assert.deepEqual(await page.locator(".open .added mark").allTextContents(), ["11"]);
  const command = (await page.textContent(".command pre")).replace(/^assay/, '"$ASSAY"');
  assert.match(project.run("sh", ["-c", command]).toString(), /1 survived/);
  const judged = await open(context, html, { mutant: project.judged });
  assert.ok((await judged.textContent(".open")).includes(`by ${AWKWARD}`));
});

test("keys search, open a row, and walk through the survivors", async (context) => {
  const page = await open(context, html);
  await page.keyboard.press("3");
  await page.getByText(`${survivors.length} mutants`, { exact: true }).waitFor();
  await page.keyboard.type("/never");
  assert.equal(
    await page.locator("tbody tr").count(),
    await page.locator("tbody .no_coverage").count(),
  );
  await page.fill("input", "");
  for (const key of ["Escape", "j", "Enter"]) await page.keyboard.press(key);
  const seen = new Set();
  while (seen.size < survivors.length) {
    const others = [...seen].reduce(
      (cards, id) => cards.filter({ hasNotText: id }),
      page.locator(".open a.id"),
    );
    seen.add(await others.textContent());
    await page.keyboard.press("j");
  }
  assert.deepEqual([...seen].sort(), [...survivors].sort());
});

test("tables sort and filter, and keep that in the address", async (context) => {
  const page = await open(context, html, { view: "functions" });
  const names = () => page.locator("a.row").allTextContents();
  await page.getByRole("button", { name: "Function" }).click();
  assert.deepEqual(await names(), ["fee", "never", "tag"]);
  await page.getByRole("button", { name: "Function" }).click();
  await page.reload();
  assert.deepEqual(await names(), ["tag", "never", "fee"]);
  await page.selectOption("select", "unchecked");
  assert.deepEqual(await names(), ["tag"]);
});

test("suites stand side by side, and lead to what only one kills", async (context) => {
  const { html, json } = suites.comparison;
  const page = await open(context, html);
  const table = page.locator(".comparison");
  assert.deepEqual(await table.locator("thead th").allTextContents(), [AWKWARD, "two", "bad"]);
  assert.match(await page.textContent(".callout"), /^bad is refused: .*<\/script><img/s);
  assert.ok((await page.textContent(".notice.warning")).endsWith(`equivalent: ${AWKWARD}`));
  await table.locator("a").first().click();
  await page.getByText(`${json.comparison[0].unique_kills} mutants`, { exact: true }).waitFor();
});

test("each test has its own findings, with or without a matrix", async (context) => {
  for (const { html } of [suites.comparison, suites.matrix]) {
    const page = await open(context, html, { view: "tests" });
    const findingsAt = (place) => page.locator("tr", { hasText: place }).locator(".finding");
    assert.equal(await page.locator(".empty-test").count(), 2);
    assert.equal(await findingsAt("tests/one.c:2").count(), 0);
    assert.deepEqual(await findingsAt("tests/two.c:2").locator("> *").allTextContents(), [
      "assert(fee(2) < 1)",
      "Line 2, weak: a one-sided bound",
      `assert(${JSON.stringify(AWKWARD)})`,
      "tests/checks.h:4, vacuous: it asserts a constant",
    ]);
  }
});

test("the matrix shows the tests that keep the score", async (context) => {
  const { html, json } = suites.matrix;
  const page = await open(context, html, { view: "tests", worth: "subset" });
  assert.deepEqual(await page.locator("tbody .mono").allTextContents(), [AWKWARD, "two"]);
  assert.equal(await page.textContent("tbody .number"), String(json.matrix.tests[0].kills));
});

test("the theme follows the system, and a key", async (context) => {
  const page = await open(context, html);
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const light = await background();
  await page.emulateMedia({ colorScheme: "dark" });
  assert.notEqual(await background(), light);
  await page.keyboard.press("t");
  assert.equal(await background(), light);
});
