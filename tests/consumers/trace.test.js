// Traces and screenshots from a real browser, and the drawings in the programs that show them.
import assert from "node:assert/strict";
import { execFile, spawnSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { assertLooksRight, browser, open } from "./browser.js";
import { AWKWARD, Folder } from "./project.js";

const example = (name) => new URL(`../../examples/search/${name}`, import.meta.url);
const folder = new Folder();
after(() => folder.remove());

const learn = (...words) => folder.assay("trace", "learn", "-o", "m.json", ...words);

function check(...words) {
  const line = ["trace", "check", "--model", "m.json", "--json", "-", ...words];
  const { status, stdout, stderr } = spawnSync(process.env.ASSAY, line, { cwd: folder.root });
  return status <= 1 ? JSON.parse(stdout).traces : { status, stderr: stderr.toString() };
}

/** A trace of one screenshot: the example's results, after `change`. */
async function shoot(name, change, type = "png") {
  const page = await browser.newPage({ viewport: { width: 1024, height: 640 } });
  await page.clock.install({ time: new Date(2026, 0, 1, 9, 41, 17) });
  await page.clock.pauseAt(new Date(2026, 0, 1, 9, 59, 11));
  await page.goto(example("index.html").href);
  await page.evaluate(`show("results"); ${change}`);
  await page.screenshot({ path: folder.path(`${name}.${type}`), type });
  await page.close();
  folder.write(name, JSON.stringify({ screenshot: `${name}.${type}` }));
  return name;
}

test("the example's runs pass by any path, and the outage lacks the results", () => {
  folder.run("node", [fileURLToPath(example("record.js")), "."]);
  learn("menu.zip", "shortcut-spinner.zip");
  const runs = ["menu", "shortcut-spinner", "shortcut", "menu-spinner", "outage"];
  const traces = check(...runs.map((name) => `${name}.zip`));
  assert.deepEqual(
    traces.map((one) => one.missing),
    [[], [], [], [], ["Results | Moby-Dick, by Herman Melville | [Borrow]"]],
  );
  assert.match(learn("--view", "actions", "menu.zip", "shortcut.zip"), /fill #query/);
  learn("--view", "screenshots", "menu.zip", "shortcut-spinner.zip");
  assert.ok(check("menu.zip", "shortcut-spinner.zip").every((one) => one.passed));
  folder.write("cut.zip", folder.read("menu.zip").subarray(0, 3000));
  assert.match(check("cut.zip").stderr, /cut.zip: at byte 3000: this zip file is cut short/);
});

for (const type of ["png", "jpeg"]) {
  test(`in a ${type}, a clock that ticks is the same state, and a missing button is not`, async () => {
    const later = await shoot("later", 'part("clock").textContent = "09:59:14"', type);
    learn(await shoot("first", "", type), later);
    const changes = [
      ['part("clock").textContent = "09:59:12"', true],
      ['part("clock").textContent = "09:59:18"', true],
      ['part("clock").textContent = "10:00:00"', true],
      ['part("clock").textContent = "23:48:36"', true],
      ['part("borrow").remove()', false],
      ['part("borrow").textContent = "Return"', false],
      ['part("borrow").style.background = "tomato"', false],
      ['document.querySelector("h2").textContent = "Nothing"', false],
      ['show("outage")', false],
    ];
    for (const [change, isSame] of changes) {
      assert.equal(check(await shoot("second", change, type))[0].passed, isSame, change);
    }
    assert.ok(check(await shoot("second", "", type === "png" ? "jpeg" : "png"))[0].passed);
    folder.write(`first.${type}`, folder.read(`first.${type}`).subarray(0, 2000));
    assert.match(check("first").stderr, /is cut short or damaged/);
  });

  test(`in a ${type}, only what varies among the passing runs may change`, async () => {
    const bill = (time, text) =>
      shoot(
        `bill ${time} ${text}`,
        `part("clock").textContent = "${time}"; document.querySelector("h2").textContent = "${text}"`,
        type,
      );
    const run = (name, ...steps) => {
      folder.write(name, steps.map((step) => folder.read(step)).join("\n"));
      return name;
    };
    const paid = async (first, second) =>
      run(`paid ${first}`, await bill(first, "$0.00 OPEN"), await bill(second, "$49.99 PAID"));
    learn(await paid("09:59:11", "09:59:12"), await paid("09:59:25", "09:59:27"));
    assert.ok(check(await paid("10:14:08", "10:14:09"))[0].passed);
    const opened = await bill("09:59:30", "$0.00 OPEN");
    for (const wrong of ["$0.00 PAID", "$49.90 PAID", "$49.99 VOID", "$0.00 OPEN"]) {
      assert.ok(!check(run("wrong", opened, await bill("09:59:31", wrong)))[0].passed, wrong);
    }
  });
}

test("the ready judge sends an unclear pair to a stand-in for an endpoint", async (context) => {
  const requests = [];
  const server = createServer(async (request, response) => {
    requests.push({ url: request.url, headers: request.headers, body: await json(request) });
    response.end(JSON.stringify({ choices: [{ message: { content: "Same" } }] }));
  }).listen(0, "127.0.0.1");
  context.after(() => server.close());
  await once(server, "listening");
  const url = `http://127.0.0.1:${server.address().port}/v1/`;
  const judge = `"$ASSAY" trace judge --url ${url} --name stand-in --key-variable KEY`;
  const traces = [
    await shoot("a", ""),
    await shoot("b", 'document.querySelector("h2").textContent = "Findings"'),
    await shoot("c", 'part("borrow").remove()'),
  ];
  await promisify(execFile)(
    process.env.ASSAY,
    ["trace", "learn", "-o", "judged.json", "--judge", judge, ...traces],
    { cwd: folder.root, env: { ...process.env, KEY: "secret", no_proxy: "*" } },
  );
  assert.equal(JSON.parse(folder.read("judged.json")).states.length, 2);
  assert.equal(requests.length, 1);
  const [{ headers, body }] = requests;
  assert.deepEqual(
    [requests[0].url, headers.authorization, body.model],
    ["/v1/chat/completions", "Bearer secret", "stand-in"],
  );
  assert.equal(
    body.messages[1].content[1].image_url.url,
    `data:image/png;base64,${folder.read("b.png").toString("base64")}`,
  );
});

test("the page shows the picture of each essential state", async (context) => {
  learn(await shoot("shown", ""), "shown");
  check(await shoot("lost", 'show("outage")'), "--html", "p.html");
  const page = await open(context, folder.read("p.html"));
  assert.match(await page.textContent(".verdict"), /^Failed/);
  const sizes = await page.$$eval("img", (all) =>
    all.map((one) => [one.naturalWidth, one.naturalHeight]),
  );
  assert.deepEqual(sizes, [[1024, 640]]);
  await assertLooksRight(page);
});

test("the drawings show the run, and keep a state's name as text", async (context) => {
  const name = AWKWARD.split("\n")[0].slice(0, 50) + '\\N &lt; "\\';
  const write = (file, states) =>
    folder.write(file, states.map((state) => JSON.stringify({ state })).join("\n"));
  write("good", ["a", "b", "a", name]);
  write("bad", ["a", "b", "a", "other"]);
  learn("good", "good");
  check("bad", "--dot", "g.dot", "--html", "g.html");
  const page = await open(context, folder.read("g.html"));
  assert.equal(await page.textContent(".missing .name"), name);
  assert.equal(await page.locator("path.taken").count(), 4);
  assert.equal(await page.locator("img, script").count(), 0);
  await assertLooksRight(page);
  const drawn = await browser.newPage();
  await drawn.setContent(folder.run("dot", ["-Tsvg", "g.dot"]).toString());
  assert.ok((await drawn.locator("text").allTextContents()).includes(name));
});
