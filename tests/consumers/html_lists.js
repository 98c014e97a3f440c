// The lists of the HTML report: the reader's place in them, and their cost.
import assert from "node:assert/strict";
import { test } from "node:test";
import { DESKTOP, PHONE, go, open } from "./browser.js";
import { enlarged } from "./html_pages.js";

/** @typedef {import("./browser.js").Page} Page */

const medium = enlarged(600, 3);

/** @param {Page} page */
const placeIn = (page) =>
  page.evaluate(() => ({
    scroll: scrollY,
    rows: document.querySelectorAll("tbody tr").length,
    focused: document.activeElement.getAttribute("href"),
  }));

/** @param {Page} page */
const idsIn = (page) =>
  page.$$eval("a.row", (rows) => rows.map((row) => new URLSearchParams(row.hash).get("mutant")));

/** @param {Page} page */
async function back(page) {
  await page.goBack();
  await page.waitForFunction(() => document.querySelector(".page"));
}

test("Back keeps the scroll, the added rows and the keyboard's row, every time", async (context) => {
  const page = await open(context, medium, { view: "mutants" });
  await page.selectOption("[name=status]", "all");
  await page.click(".more");
  for (let round = 0; round < 12; round++) {
    await page.setViewportSize(round < 8 ? DESKTOP : PHONE);
    const row = page.locator("a.row").nth(105 + 7 * round);
    await row.focus();
    const before = await placeIn(page);
    assert.ok(before.scroll > 3000 && before.rows === 200);
    await (round % 2 ? row.click() : page.keyboard.press("Enter"));
    await page.waitForFunction(() => document.querySelector(".open"));
    await back(page);
    assert.deepEqual(await placeIn(page), before, `round ${round}`);
  }
  await page.keyboard.press("j");
  assert.equal((await placeIn(page)).focused, await page.getAttribute("a.row >> nth=183", "href"));
});

test("Back keeps the place in the functions and in the overview", async (context) => {
  const page = await open(context, medium);
  for (const view of ["functions", "overview"]) {
    await go(page, { view });
    await page.locator("a.row").last().focus();
    const before = await placeIn(page);
    assert.ok(before.scroll > 0);
    await page.keyboard.press("Enter");
    await page.waitForSelector(".open");
    await back(page);
    assert.deepEqual(await placeIn(page), before);
  }
});

test("Next and Previous follow the list's filter and order, across files", async (context) => {
  const page = await open(context, medium, { view: "mutants", status: "killed", search: "_19" });
  await page.getByRole("button", { name: "Kind" }).click();
  const ids = await idsIn(page);
  assert.ok(ids.length > 5 && ids.length < 20);
  await page.click("a.row");
  await page.waitForSelector(".open");
  await page.reload();
  await page.focus(".next");
  for (const [index, id] of ids.entries()) {
    assert.equal(await page.textContent(".open .id"), id);
    assert.equal(await page.textContent(".position"), `${index + 1} of ${ids.length}`);
    await page.keyboard.press("Enter");
  }
  assert.equal(await page.getAttribute(".next", "aria-disabled"), "true");
  await page.locator(".line-number").nth(180).click();
  await page.getByText("Line 181").waitFor();
  await page.click(".previous");
  assert.equal(await page.textContent(".open .id"), ids.at(-2));
  await page.getByText("← List").click();
  await page.waitForSelector(".list");
  assert.deepEqual(await idsIn(page), ids);
  assert.match((await placeIn(page)).focused, new RegExp(`=${ids.at(-2)}$`));
});

test("a walk past the rows that were shown comes back to its own row", async (context) => {
  const page = await open(context, medium, { view: "findings" });
  await page.click("a.row >> nth=99");
  await page.waitForSelector(".open");
  await page.keyboard.type("jjj");
  await back(page);
  assert.equal((await placeIn(page)).rows, 200);
  assert.equal(await page.textContent("tr:focus-within .rank"), "103");
});

test("the plot's key counts its triangles, and no mark lies on a text", async (context) => {
  const page = await open(context, medium);
  await page.waitForSelector(".plot .label");
  const count = `${await page.locator(".plot .wide").count()} functions`;
  assert.equal(await page.textContent(".key a"), count);
  assert.doesNotMatch(await page.textContent(".panel:has(.plot)"), /unchecked/i);
  const overprinted = await page.evaluate(() => {
    const boxes = (selector) =>
      [...document.querySelectorAll(selector)].map((one) => [one, one.getBoundingClientRect()]);
    const marks = boxes(".plot a");
    const meet = (a, b) =>
      a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    return boxes(".key, .plot .label")
      .filter(([, text]) => marks.some(([, mark]) => meet(text, mark)))
      .map(([text]) => text.textContent);
  });
  assert.deepEqual(overprinted, []);
  await page.click(".key a");
  assert.equal(await page.textContent(".count"), count);
});

test("of 100,000 mutants only what is in view is drawn, and a search sorts nothing", async (context) => {
  const page = await open(context, enlarged(100_000, 10), { view: "mutants", status: "all" });
  const assertSmall = async () => {
    const count = await page.evaluate(() => document.querySelectorAll("main *").length);
    assert.ok(count < 6000, `${count} elements at ${page.url()}`);
  };
  assert.equal(await page.textContent(".count"), "100,000 mutants");
  await assertSmall();
  await page.evaluate(() => {
    const { sort } = Array.prototype;
    window.sorted = 0;
    Array.prototype.sort = function (compare) {
      window.sorted += this.length;
      return sort.call(this, compare);
    };
  });
  await page.keyboard.type("/_7_999");
  assert.equal(await page.textContent(".count"), "11 mutants");
  await page.selectOption("[name=status]", "killed");
  assert.equal(await page.evaluate(() => window.sorted), 0);
  await go(page, { view: "mutants", status: "all", sort: "Place", mutant: "m99009" });
  assert.equal(await page.textContent(".position"), "99,901 of 100,000");
  await assertSmall();
  for (const view of ["mutants", "overview", "findings", "files", "functions"]) {
    await go(page, view === "mutants" ? { view, status: "all", sort: "Place" } : { view });
    await page.waitForSelector(".list, .plot svg");
    await assertSmall();
  }
});
