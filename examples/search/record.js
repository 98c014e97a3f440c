// Looks for a book in five ways, and keeps Playwright's trace of each.
//
// usage: node record.js FOLDER
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { chromium } from "playwright-core";

const RUNS = [
  { name: "menu", usesMenu: true, catalog: "" },
  { name: "shortcut-spinner", usesMenu: false, catalog: "?delay=800" },
  { name: "shortcut", usesMenu: false, catalog: "" },
  { name: "menu-spinner", usesMenu: true, catalog: "?delay=1200" },
  { name: "outage", usesMenu: true, catalog: "?delay=300&down" },
];

/**
 * @param {import("playwright-core").Page} page
 * @param {{usesMenu: boolean, catalog: string}} run
 */
async function search(page, { usesMenu, catalog }) {
  await page.goto(new URL(`index.html${catalog}`, import.meta.url).href);
  if (usesMenu) {
    await page.click("#open-menu");
    await page.click("#open-search");
  } else {
    await page.keyboard.press("/");
  }
  await page.fill("#query", "whale");
  await page.click("#search button");
  await page.waitForSelector("#results:visible, #outage:visible");
  await page.waitForTimeout(250); // The trace's screenshots lag behind the page.
}

const executablePath =
  process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"]).toString().trim();
const browser = await chromium.launch({ executablePath });
for (const run of RUNS) {
  const context = await browser.newContext({ viewport: { width: 640, height: 400 } });
  await context.tracing.start({ snapshots: true, screenshots: true });
  await search(await context.newPage(), run);
  await context.tracing.stop({ path: join(process.argv[2] ?? ".", `${run.name}.zip`) });
  await context.close();
}
await browser.close();
