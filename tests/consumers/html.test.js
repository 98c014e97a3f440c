// The HTML report, in a real browser.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { AWKWARD, FILE, Project, Suites, launchBrowser } from "./project.js";

const project = new Project();
const { score, survivors } = project.result;
const html = project.report("html");
const suites = new Suites();
const browser = await launchBrowser();
after(() => Promise.all([browser.close(), project.remove(), suites.remove()]));

/** Fails the test if the page throws, loads anything, or runs the project's text. */
async function open(context, address, content = html) {
  project.write("report.html", content);
  const page = await browser.newPage();
  const troubles = [];
  page.on("pageerror", (error) => troubles.push(error.stack));
  page.on("console", (message) => troubles.push(message.text()));
  page.on("request", (request) => request.isNavigationRequest() || troubles.push(request.url()));
  await page.goto(`file://${project.path("report.html")}#${new URLSearchParams(address)}`);
  context.after(async () => {
    assert.deepEqual(troubles, []);
    assert.equal(await page.locator("img").count(), 0);
  });
  return page;
}

test("the overview gives the figures, and the real defect first", async (context) => {
  const page = await open(context, {});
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
  const page = await open(context, { mutant: "late|'one'" });
  assert.equal(await page.textContent("h1"), FILE);
  assert.deepEqual(await page.locator(".open .added mark").allTextContents(), ["11"]);
  const command = (await page.textContent(".command code")).replace(/^assay/, '"$ASSAY"');
  assert.match(project.run("sh", ["-c", command]).toString(), /1 survived/);
  const judged = await open(context, { mutant: project.judged });
  assert.ok((await judged.textContent(".open")).includes(`by ${AWKWARD}`));
});

test("keys search, open a row, and walk through the survivors", async (context) => {
  const page = await open(context, {});
  await page.keyboard.press("4");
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
  const page = await open(context, { view: "functions" });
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
  const page = await open(context, {}, html);
  const table = page.locator(".comparison");
  assert.deepEqual(await table.locator("th").allTextContents(), ["", AWKWARD, "two", "bad"]);
  assert.match(await page.textContent(".callout"), /^bad is refused: .*<\/script><img/s);
  assert.ok((await page.textContent(".notice.warning")).endsWith(`equivalent: ${AWKWARD}`));
  await page.setViewportSize({ width: 390, height: 800 });
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
  await table.locator("a").first().click();
  await page.getByText(`${json.comparison[0].unique_kills} mutants`, { exact: true }).waitFor();
});

test("each test has its own findings, with or without a matrix", async (context) => {
  for (const { html } of [suites.comparison, suites.matrix]) {
    const page = await open(context, { view: "tests" }, html);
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
  const page = await open(context, { view: "tests", worth: "subset" }, html);
  assert.deepEqual(await page.locator("tbody .mono").allTextContents(), [AWKWARD, "two"]);
  assert.equal(await page.textContent("tbody .number"), String(json.matrix.tests[0].kills));
});

test("the theme follows the system, and a key", async (context) => {
  const page = await open(context, {});
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const light = await background();
  await page.emulateMedia({ colorScheme: "dark" });
  assert.notEqual(await background(), light);
  await page.keyboard.press("t");
  assert.equal(await background(), light);
});

test("only what is in view is drawn of 50,000 mutants", async (context) => {
  const large = html.replace(/(?<=type="application\/json">).*?(?=<\/script>)/s, (json) => {
    const data = JSON.parse(json);
    const survivor = data.mutants.find((mutant) => mutant[4] > 0);
    data.files[0].text += "\nint x;".repeat(50_000);
    data.mutants = Array.from({ length: 50_000 }, (_, i) => [
      `m${i}`,
      0,
      i + 1,
      -1,
      i + 1,
      ...survivor.slice(5),
    ]);
    return JSON.stringify(data).replaceAll("<", "\\u003c");
  });
  for (const [address, text] of [
    [{ view: "mutants" }, "50,000 mutants"],
    [{ mutant: "m49000" }, "Line 49001"],
  ]) {
    const page = await open(context, address, large);
    await page.getByText(text).waitFor();
    assert.ok((await page.locator("main *").count()) < 10_000);
  }
});
