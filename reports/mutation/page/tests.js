// The tests themselves: how they assert, what each is worth, and suites side by side.

/**
 * @typedef {{file: string, line: number, class: string, reason: string, code: string,
 *   test: string, test_index: number}} Assertion
 * @typedef {{name: string, verdict: string, file: string, line: number, reason?: string}} Declared
 * @typedef {{fidelity: number | null, classes: Record<string, number>,
 *   verdicts: Record<string, number>, tests: Declared[], findings: Assertion[]}} Inspection
 * @typedef {{name: string, kills: number, unique_kills: number, crash_kills: number,
 *   only_crashes: boolean, duplicate_of?: string}} Worth
 * @typedef {{tests: Worth[], subset: string[], unattributed: number,
 *   subsuming: {detected: number, total: number, percent: number | null}}} Matrix
 * @typedef {{name: string, refused?: string, unique_mutants?: string[]}} ComparedSuite
 * @typedef {{reference: string, moved: {kind: string, place: string, detail: string}[]}} Goalposts
 * @typedef {{name: string, declared?: Declared, findings: Assertion[], worth?: Worth}} TestRow
 */

/** @type {(counts: Record<string, number>) => string} */
const formatCounts = (counts) =>
  Object.entries(counts)
    .map(([name, count]) => `${withCommas(count)} ${name}`)
    .join(", ");

function fidelityCard() {
  const { inspection } = data.summary;
  if (!inspection) return null;
  const { fidelity, classes, verdicts } = inspection;
  const words = (/** @type {string} */ text) => make("p", [link({ view: "tests" }, [text])]);
  /** @type {(counts: Record<string, number>, noun: string) => Child} */
  const unread = (counts, noun) => {
    const total = Object.values(counts).reduce((sum, count) => sum + count, 0);
    const part = `${withCommas(counts.opaque)} of ${countOf(total, noun)}`;
    return counts.opaque > 0 && words(`${part} could not be read`);
  };
  if (fidelity === null) {
    const why = [unread(verdicts, "test"), unread(classes, "assertion")].filter(Boolean);
    return figureCard("Fidelity", ["–"], why.length ? why : [words("No assertion can be graded")]);
  }
  const { strict = 0, blurry = 0, weak = 0, vacuous = 0 } = classes;
  const ratio = { part: strict, total: strict + blurry + weak + vacuous };
  return figureCard(
    "Fidelity",
    [formatPercent(percentOf(ratio))],
    [bar(ratio, "coverage"), words(formatCounts(classes)), unread(verdicts, "test")],
  );
}

function goalpostsNotice() {
  const { goalposts } = data.summary;
  if (!goalposts) return null;
  const { reference, moved } = goalposts;
  if (moved.length === 0)
    return make("p.notice.passed", [`✓ What is scored has not changed since ${reference}.`]);
  return make("div.notice.warning", [
    make("b", [`What is scored has changed since ${reference}:`]),
    ...moved.map(({ kind, place, detail }) =>
      make("p", [make("code", [place]), ` ${kind}: ${detail}`]),
    ),
  ]);
}

function comparisonPanel() {
  const { comparison } = data.summary;
  if (!comparison) return null;
  const [head, ...rows] = data.comparisonTable;
  /** @type {(label: string, text: string, suite: ComparedSuite) => Child} */
  const cell = (label, text, suite) =>
    label === "Only it kills" && suite.unique_mutants?.length
      ? link({ view: "mutants", status: `only ${suite.name}` }, [text])
      : text;
  const body = rows.map(([label, ...cells]) =>
    make(label === "Mutation score" ? "tr.strong" : "tr", [
      make(label.startsWith(" ") ? "th.indented" : "th", [label], { scope: "row" }),
      ...cells.map((text, index) => make("td.number", [cell(label, text, comparison[index])])),
    ]),
  );
  const titles = head.map((name) =>
    name ? make("th.number", [name], { scope: "col" }) : make("td"),
  );
  return panel("Suites, on the same mutants", [
    make(
      "div.comparison",
      [make("table", [make("thead", [make("tr", titles)]), make("tbody", body)])],
      { tabindex: 0 },
    ),
    ...comparison.map(
      ({ name, refused }) =>
        refused && make("p.callout.preformatted", [make("b", [`${name} is refused: `]), refused]),
    ),
  ]);
}

/**
 * One for each declared test. With a kill matrix, one for each test that ran, and one for each
 * declared test that did not run, or not on its own.
 * @returns {TestRow[]}
 */
function testRows() {
  const { inspection, matrix } = data.summary;
  const byTest = Map.groupBy(inspection?.findings ?? [], (finding) => finding.test_index);
  const declared = (inspection?.tests ?? []).map((test, index) => ({
    name: test.name,
    declared: test,
    findings: byTest.get(index) ?? [],
  }));
  if (!matrix) return declared;
  const owners = matrix.tests.map(() => /** @type {TestRow[]} */ ([]));
  data.runsAs.forEach((tests, index) =>
    tests.forEach((test) => owners[test].push(declared[index])),
  );
  const soleOwners = owners.map((rows) => (rows.length === 1 ? rows[0] : undefined));
  const shown = new Set(soleOwners);
  return [
    ...matrix.tests.map((worth, index) => ({
      findings: [],
      ...soleOwners[index],
      name: worth.name,
      worth,
    })),
    ...declared.filter((row) => !shown.has(row)),
  ];
}

/** @type {(row: TestRow) => HTMLElement} */
const testName = ({ name, declared, worth }) =>
  make("div", [
    make("span.mono", [name]),
    worth?.kills === 0 && make("span.tag", ["kills nothing"]),
    worth?.only_crashes && make("span.tag", ["only crashes"]),
    declared && make("div.muted", [`${declared.file}:${declared.line}`]),
    worth?.duplicate_of && make("div.muted", [`Kills the same as ${worth.duplicate_of}`]),
  ]);

/** @type {(row: TestRow) => HTMLElement} */
const testFindings = ({ declared, findings }) =>
  make("div", [
    findings.length === 0 && make("div.muted", [capitalised(declared?.reason ?? "")]),
    ...findings
      .slice(0, 5)
      .map((finding) =>
        make("div.finding", [
          make("code", [finding.code]),
          make("div.muted", [
            finding.file === declared?.file ? "Line " : `${finding.file}:`,
            `${finding.line}, ${finding.class}: ${finding.reason}`,
          ]),
        ]),
      ),
    findings.length > 5 && make("div.muted", [`and ${findings.length - 5} more`]),
  ]);

/** @returns {Table<TestRow>} */
function testsTable() {
  const { matrix } = data.summary;
  const subset = new Set(matrix?.subset);
  const order = ["empty", "vacuous", "opaque", "ok", "skipped"];
  /** @type {(title: string, key: "kills" | "unique_kills" | "crash_kills") => Column<TestRow>} */
  const count = (title, key) => ({
    title,
    cell: (row) => row.worth && withCommas(row.worth[key]),
    key: (row) => row.worth?.[key] ?? null,
    kind: "number",
  });
  /** @type {Filter<TestRow>["options"]} */
  const worthOptions = [
    ["all", "All", () => true],
    ["subset", "Keep the score", (row) => subset.has(row.name)],
    ["idle", "Kill nothing", (row) => row.worth?.kills === 0],
    ["crashes", "Only crashes", (row) => Boolean(row.worth?.only_crashes)],
    ["duplicates", "Duplicates", (row) => Boolean(row.worth?.duplicate_of)],
  ];
  /** @type {Filter<TestRow>["options"]} */
  const verdicts = order.map((name) => [name, name, (row) => row.declared?.verdict === name]);
  return {
    noun: "test",
    rows: testRows(),
    columns: [
      { title: "Test", cell: testName, key: (row) => row.name, kind: "place" },
      {
        title: "Verdict",
        cell: ({ declared }) =>
          declared && make(`span.badge.${declared.verdict}-test`, [declared.verdict]),
        key: ({ declared, findings }) =>
          declared ? order.indexOf(declared.verdict) - Math.min(findings.length, 1) / 2 : null,
      },
      { title: "Assertions to look at", cell: testFindings, kind: "wide" },
      ...(matrix
        ? [
            count("Kills", "kills"),
            count("Unique", "unique_kills"),
            count("By crash", "crash_kills"),
          ]
        : []),
    ],
    filters: [
      { name: "verdict", label: "Verdict", options: [["all", "All", () => true], ...verdicts] },
      { name: "worth", label: "Worth", options: matrix ? worthOptions : worthOptions.slice(0, 1) },
    ],
    searched: (row) => `${row.name} ${row.declared?.file ?? ""}`,
    order: "Verdict",
  };
}

/** @type {(state: URLSearchParams) => HTMLElement} */
function testsView(state) {
  const { matrix } = data.summary;
  const page = new TableView(testsTable(), state).element;
  const note = matrix
    ? [
        make("b", [`Subsuming score ${formatPercent(matrix.subsuming.percent)}`]),
        `, over the ${countOf(matrix.subsuming.total, "mutant")} that no other stands for. `,
        `Keeping the score takes ${withCommas(matrix.subset.length)} of ${countOf(matrix.tests.length, "test")}.`,
      ]
    : [make("code", ["assay run --matrix"]), " adds what each test kills."];
  page.prepend(make("p.notice", note));
  return page;
}
