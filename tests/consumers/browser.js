// Opens assay's pages in a real browser, and checks what every one of them must hold to.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { after } from "node:test";
import { Folder, launchBrowser } from "./project.js";

/** @typedef {import("playwright-core").Page} Page */

export const DESKTOP = { width: 1280, height: 800 };
export const PHONE = { width: 390, height: 800 };
const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");

export const browser = await launchBrowser();
const folder = new Folder();
after(() => Promise.all([browser.close(), folder.remove()]));

/**
 * Fails the test if the page throws, logs, loads anything, or makes markup of the project's text.
 * @type {(context: import("node:test").TestContext, html: string | Buffer, address?: object) => Promise<Page>}
 */
export async function open(context, html, address = {}) {
  folder.write("page.html", html);
  const page = await browser.newPage({ viewport: DESKTOP });
  const troubles = [];
  page.on("pageerror", (error) => troubles.push(error.stack));
  page.on("console", (message) => troubles.push(message.text()));
  page.on("request", (request) => request.isNavigationRequest() || troubles.push(request.url()));
  await page.goto(`file://${folder.path("page.html")}#${new URLSearchParams(address)}`);
  context.after(async () => {
    const strays = await page.locator("img[onerror]").count();
    await page.close();
    assert.deepEqual(troubles, []);
    assert.equal(strays, 0);
  });
  return page;
}

/** Returns when the page has drawn it. @type {(page: Page, address: object) => Promise<void>} */
export const go = (page, address) =>
  page.evaluate(
    (hash) =>
      new Promise((resolve) => {
        addEventListener("hashchange", resolve, { once: true });
        location.hash = hash;
      }),
    String(new URLSearchParams(address)),
  );

/** Runs in the page. Only code may take scrolling sideways to be read. */
function faultsOfLayout() {
  const faults = [];
  for (const element of document.querySelectorAll("body, body *")) {
    const box = element.getBoundingClientRect();
    if (box.width === 0 || element.parentElement.closest(".source, .scroll, pre")) continue;
    const name = element.outerHTML.slice(0, 100);
    if (box.left < -1 || box.right > innerWidth + 1) faults.push(`off the screen: ${name}`);
    if (element instanceof SVGTextElement) {
      const { a, b } = element.getScreenCTM();
      const size = parseFloat(getComputedStyle(element).fontSize) * Math.hypot(a, b);
      if (size < 11) faults.push(`${size} pixels high: ${name}`);
    }
  }
  if (document.documentElement.scrollWidth > innerWidth) faults.push("the page scrolls sideways");
  return faults;
}

/** Runs in the page. Without `rules`, all are checked. @param {string[]} [rules] */
async function violations(rules) {
  const { violations } = await window.axe.run({ resultTypes: ["violations"], runOnly: rules });
  return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
}

/** At both sizes, light and dark, all fits and axe finds nothing. @param {Page} page */
export async function assertLooksRight(page) {
  if (await page.evaluate(() => !window.axe)) await page.evaluate(AXE);
  for (const size of [PHONE, DESKTOP]) {
    await page.setViewportSize(size);
    await page.emulateMedia({ colorScheme: "light" });
    await page.evaluate(
      () => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))),
    );
    const where = `${new URL(page.url()).hash} at ${size.width} pixels`;
    const faults = [...(await page.evaluate(faultsOfLayout)), ...(await page.evaluate(violations))];
    await page.emulateMedia({ colorScheme: "dark" });
    faults.push(...(await page.evaluate(violations, ["color-contrast", "link-in-text-block"])));
    assert.deepEqual(faults, [], `${where}:\n${faults.join("\n")}`);
  }
}
