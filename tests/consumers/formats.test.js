// Each format goes to the tool or the schema that it is for.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import Ajv from "ajv";
import { AWKWARD, FILE, Folder, Project, Suites, launchBrowser } from "./project.js";

const project = new Project();
const { score, survivors, mutants, coverage } = project.result;
const suites = new Suites();
const browser = await launchBrowser();
after(() => Promise.all([browser.close(), project.remove(), suites.remove()]));

const pathOf = (name) => fileURLToPath(new URL(`../../${name}`, import.meta.url));

function assertValid(schemaFile, document, revive) {
  const schema = JSON.parse(readFileSync(pathOf(schemaFile), "utf8"), revive);
  const validate = new Ajv({ strict: false, validateFormats: false, unicodeRegExp: false }).compile(
    schema,
  );
  assert.ok(validate(document), JSON.stringify(validate.errors));
}

/** The text at a place that counts from 1, in UTF-16 units. */
const textAt = (source, line, start, end) => source.split("\n")[line - 1].slice(start - 1, end - 1);
const source = new TextDecoder().decode(project.read(FILE));

test("the published schema describes every field of the JSON result", () => {
  const closed = (key, value) =>
    value?.properties && value.type ? { ...value, additionalProperties: false } : value;
  for (const result of [project.result, suites.matrix.json, suites.comparison.json])
    assertValid("docs/result.schema.json", result, closed);
  assert.equal(suites.matrix.json.matrix.tests[0].name, AWKWARD);
  assert.equal(suites.comparison.json.comparison[0].name, AWKWARD);
  assert.ok(suites.comparison.json.goalposts.moved[0].detail.endsWith(AWKWARD));
  assert.equal(mutants.find(({ id }) => id === project.judged).judgment.reason, AWKWARD);
});

test("SARIF is valid, and points at each survivor", () => {
  const log = JSON.parse(project.report("sarif"));
  // Ajv does not know the header of draft 4; the keywords that this schema uses mean the same today.
  const headless = (key, value) =>
    key === "" ? { ...value, $schema: undefined, id: undefined } : value;
  assertValid(
    "node_modules/@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json",
    log,
    headless,
  );
  const { results, tool } = log.runs[0];
  // The run's baseline is remembered, so the newly surviving come right after the real defect.
  assert.deepEqual(
    results.map((result) => result.properties.id),
    [...new Set([survivors[0], ...project.result.baseline.newly_surviving, ...survivors])],
  );
  for (const result of results) {
    const { artifactLocation, region } = result.locations[0].physicalLocation;
    const { original } = mutants.find(({ id }) => id === result.properties.id).edits[0];
    assert.equal(decodeURIComponent(artifactLocation.uri), FILE);
    assert.equal(textAt(source, region.startLine, region.startColumn, region.endColumn), original);
    assert.equal(tool.driver.rules[result.ruleIndex].id, result.ruleId);
    assert.equal(result.partialFingerprints.primaryLocationLineHash, `${result.properties.id}:1`);
  }
  assert.match(results[0].message.text, /\{\{0\}\}/);
});

test("Stryker's own viewer arrives at the same score", async () => {
  const report = JSON.parse(project.report("stryker"));
  assertValid(
    "node_modules/mutation-testing-report-schema/dist/src/mutation-testing-report-schema.json",
    report,
  );
  const { location, status, statusReason } = report.files[FILE].mutants.find(
    ({ id }) => id === project.judged,
  );
  assert.equal(
    textAt(report.files[FILE].source, 1, location.start.column, location.end.column),
    "10",
  );
  assert.equal(status, "Ignored");
  assert.ok(statusReason.includes(AWKWARD));

  project.write("viewer.html", "<mutation-test-report-app></mutation-test-report-app>");
  const page = await browser.newPage();
  await page.goto(`file://${project.path("viewer.html")}`);
  await page.addScriptTag({
    path: pathOf("node_modules/mutation-testing-elements/dist/mutation-test-elements.js"),
  });
  await page.evaluate(
    (shown) => (document.querySelector("mutation-test-report-app").report = shown),
    report,
  );
  await page
    .getByText(((100 * score.detected) / (score.total - score.equivalent)).toFixed(2))
    .first()
    .waitFor();
});

test("genhtml counts the same lines and branches", () => {
  project.write("coverage.info", project.report("lcov"));
  const said = project
    .run("genhtml", ["--branch-coverage", "-o", "lcov", "coverage.info"])
    .toString();
  assert.match(said, new RegExp(`${coverage.lines.covered} of ${coverage.lines.total} lines`));
  assert.match(
    said,
    new RegExp(`${coverage.branches.covered} of ${coverage.branches.total} branches`),
  );
  assert.match(said, /2 of 3 functions/);
});

test("each LCOV line with a branch or a function is listed, as lcov 2 demands", (context) => {
  const folder = new Folder();
  context.after(() => folder.remove());
  folder.write("code.c", "int both(int a, int b)\n{\n  return a &&\n    b;\n}\n");
  folder.write("test.c", "int both(int, int);\nint main(void) { return !both(1, 1); }\n");
  folder.write(
    "assay.toml",
    'build.command = "gcc -o test code.c test.c"\n[[suite]]\ncommand = "./test"\n',
  );
  folder.assay("run", "--sample", "1");
  const records = folder.assay("report", "--format", "lcov");
  const linesOf = (pattern) => [...records.matchAll(pattern)].map((found) => Number(found[1]));
  assert.deepEqual(new Set(linesOf(/^(?:FN|BRDA):(\d+)/gm)), new Set([1, 3, 4]));
  assert.deepEqual(linesOf(/^DA:(\d+),1$/gm), [1, 2, 3, 4]);
});

test("JUnit XML is well formed, and fails a case for each survivor", async () => {
  const page = await browser.newPage();
  const found = await page.evaluate((text) => {
    const xml = new DOMParser().parseFromString(text, "application/xml");
    const count = (name) => xml.querySelectorAll(name).length;
    const claimed = ["tests", "failures"].map((name) =>
      Number(xml.documentElement.getAttribute(name)),
    );
    return {
      errors: count("parsererror"),
      counted: [count("testcase"), count("failure")],
      claimed,
      // GitLab shows only the content.
      advises: [...xml.querySelectorAll("failure")].every((one) =>
        one.textContent.startsWith(one.getAttribute("message")),
      ),
    };
  }, project.report("junit"));
  const expected = [score.total, survivors.length];
  assert.deepEqual(found, { errors: 0, counted: expected, claimed: expected, advises: true });
});

/** As GitHub shows it. Fails the test if any of the project's text has become markup. */
async function render(markdown) {
  const extensions = ["table", "autolink", "strikethrough"].flatMap((name) => ["-e", name]);
  const page = await browser.newPage();
  await page.setContent(project.run("cmark-gfm", ["--unsafe", ...extensions], markdown).toString());
  assert.equal(await page.locator("img, script, a, em").count(), 0);
  return page;
}

test("Markdown stays text in GitHub's renderer", async () => {
  const page = await render(project.report("markdown"));
  assert.equal(await page.locator("pre").count(), survivors.length);
  const text = (await page.textContent("body")).replaceAll("\u2060", "");
  assert.ok(text.includes(`It simulates: ${AWKWARD.replace("\n", " ")}`));
  const group = page.locator("tr", { hasText: "group" }).locator("td");
  assert.deepEqual(await group.allTextContents(), [
    `group ${AWKWARD.replace("\n", " ")}`,
    "0.0%",
    "",
    "0 of 1",
  ]);
});

test("so do its suites, scoring changes, assertions and kills", async () => {
  const flat = AWKWARD.replace("\n", " ");
  const texts = async (locator) =>
    (await locator.allTextContents()).map((text) => text.replaceAll("\u2060", ""));
  const compared = await render(suites.comparison.markdown);
  const head = compared.locator("table", { hasText: "Tests passed" }).locator("th");
  assert.deepEqual(await texts(head), ["", flat, "two", "bad"]);
  assert.match(
    await compared.locator("details", { hasText: "is refused" }).locator("pre").textContent(),
    /\n +\| <\/script><img/,
  );
  const items = await texts(compared.locator("li"));
  assert.ok(items.some((item) => item.endsWith(`was judged equivalent: ${flat}`)));
  assert.ok(items.some((item) => item.startsWith(`assert(${JSON.stringify(AWKWARD)}) at tests/`)));

  const worth = (await render(suites.matrix.markdown)).locator("table", { hasText: "By crash" });
  const [name, kills] = await texts(worth.locator("tr", { hasText: "onerror" }).locator("td"));
  assert.ok(name.startsWith(flat.slice(0, 60)));
  assert.equal(Number(kills), suites.matrix.json.matrix.tests[0].kills);
});

test("the line formats have one line for each survivor", () => {
  const compiler = project
    .report("compiler")
    .trimEnd()
    .split("\n")
    .filter((line) => !line.startsWith("assay: "));
  assert.equal(compiler.length, survivors.length);
  assert.ok(
    compiler.every((line) => line.startsWith(`${FILE}:`) && /:\d+:\d+: warning: /.test(line)),
  );

  const github = project.report("github").trimEnd().split("\n");
  assert.equal(github.length, survivors.length + 1);
  assert.match(
    github[0],
    /^::error file=src\/fee%2C 50%25 `a\|b` #é\.c,line=1,col=\d+,title=[^:,]*::.*%250A \*b\*%0A::error::x/,
  );
});

test("git applies each patch, and arrives at the mutant's bytes", () => {
  const original = project.read(FILE);
  project.run("git", ["init", "-q"]);
  for (const { id, edits } of mutants) {
    project.run(
      "git",
      ["apply", "--whitespace=nowarn"],
      project.run(process.env.ASSAY, ["show", id, "--patch"]),
    );
    const expected = [...edits]
      .reverse()
      .reduce(
        (bytes, { offset, length, replacement }) =>
          Buffer.concat([
            bytes.subarray(0, offset),
            Buffer.from(replacement),
            bytes.subarray(offset + length),
          ]),
        original,
      );
    assert.deepEqual(project.read(FILE), expected, id);
    project.write(FILE, original);
  }
});
