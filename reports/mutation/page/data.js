// The data that reports/mutation/html.cpp writes, and the figures that follow from it.

/**
 * @typedef {{detected: number, total: number, equivalent: number, percent: number | null,
 *   proved: number, judged: number, percent_without_judgments: number | null,
 *   by_status: Record<string, number>}} Score
 * @typedef {{covered: number, total: number}} Covered
 * @typedef {{before: number | null, after: number | null}} Change
 * @typedef {object} Summary The JSON result of `assay run`, without its lists.
 * @property {string[]} suites
 * @property {string} [scope]
 * @property {{expected: number, ran: number, skipped: string[], disabled: string[],
 *   quarantined: string[]}} tests
 * @property {{lines: Covered, branches: Covered, rule: string}} coverage
 * @property {Score & {by_evidence: Record<string, Score>, by_group: Record<string, Score>}} score
 * @property {{gate: string, passed: boolean, detail: string}[]} [gates]
 * @property {{comparable: boolean, score: Change, lines: Change, branches: Change,
 *   newly_surviving: string[], newly_killed: string[]}} [baseline]
 * @property {{mutants: Record<string, number>, files: {file: string, reason: string}[]}} left_out
 * @property {string[]} warnings
 * @property {Inspection} [inspection]
 * @property {Matrix} [matrix]
 * @property {ComparedSuite[]} [comparison]
 * @property {Goalposts} [goalposts]
 *
 * @typedef {[file: number, line: number, removed: number, added: string[]]} Hunk
 * @typedef {object} RawFile
 * @property {string} name
 * @property {string} text
 * @property {[line: number, covered: boolean, tests: number][]} lines
 * @property {[line: number, covered: boolean][]} branches
 * @property {{name: string, first: number, last: number, unchecked: boolean}[]} functions
 * @typedef {object} RawData
 * @property {string} project
 * @property {Summary} summary
 * @property {boolean} nothingToScore
 * @property {string} scoreTitle
 * @property {string} part What a sample or a shard covers. Empty for any other result.
 * @property {string} reproduce A command, with ID for the mutant's id.
 * @property {Record<string, string>} evidence What each level means.
 * @property {string[]} tests
 * @property {number[][]} testSets Each is first, count, first, count, …
 * @property {number[][]} runsAs For each inspected test, the tests that it gives rise to.
 * @property {string[][]} comparisonTable
 * @property {string[]} words
 * @property {RawFile[]} files
 * @property {[id: string, file: number, line: number, fn: number, rank: number, tests: number,
 *   hunks: Hunk[], ...words: number[]][]} mutants
 *
 * @typedef {{part: number, total: number}} Ratio
 * @typedef {object} Part A file or a function.
 * @property {string} name
 * @property {number} file
 * @property {number} line
 * @property {boolean} unchecked
 * @property {Ratio} lines
 * @property {Ratio} branches
 * @property {Ratio} score
 * @property {number} survived
 * @property {number} unreached
 * @typedef {ReturnType<typeof readMutant>} Mutant
 */

/** @type {RawData} */
const data = JSON.parse(document.getElementById("data")?.textContent ?? "");

/**
 * Each status has a mark of its own, so that none needs its colour to be read.
 * @type {Record<string, {label: string, mark: string, meaning: string}>}
 */
const STATUSES = {
  survived: { label: "Survived", mark: "▲", meaning: "Tests run the fault, and all of them pass." },
  no_coverage: { label: "Not reached", mark: "○", meaning: "No test runs this code." },
  killed: { label: "Killed", mark: "✓", meaning: "A test fails or crashes." },
  timeout: { label: "Timed out", mark: "∞", meaning: "A test runs away. That counts as detected." },
  equivalent: { label: "Equivalent", mark: "=", meaning: "Proved or judged to change nothing." },
  invalid: { label: "Invalid", mark: "×", meaning: "It does not compile." },
  error: { label: "Error", mark: "!", meaning: "assay could not tell." },
  ignored: { label: "Ignored", mark: "–", meaning: "A filter or a comment leaves it out." },
};

/** @type {Record<string, {label: string, cure: string}>} */
const CAUSES = {
  not_noticed: { label: "Ran, and no test noticed", cure: "Add an assertion" },
  not_infected: { label: "Ran, but never with a value that matters", cure: "Add an input" },
  not_reached: { label: "No test reaches it", cure: "Add a test" },
};

/** @param {RawData["mutants"][number]} raw */
function readMutant([id, file, line, fn, rank, tests, hunks, ...words]) {
  const [status, cause, reason, kind, evidence, group, story, killedBy, ...rest] = words.map(
    (word) => data.words[word],
  );
  const [judgment, earlier, search, witness] = rest;
  const functionName = data.files[file].functions[fn]?.name ?? "";
  return {
    ...{ id, file, line, fn, functionName, rank, tests, hunks, status, cause, reason, kind },
    ...{ evidence, group, story, killedBy, judgment, earlier, search, witness },
    undetected: rank > 0,
    detected: status === "killed" || status === "timeout",
  };
}

const mutants = data.mutants.map(readMutant);
const mutantsById = new Map(mutants.map((mutant) => [mutant.id, mutant]));
const survivors = mutants.filter((mutant) => mutant.undetected).sort((a, b) => a.rank - b.rank);

/** @type {(name: string, file: number, line: number, unchecked: boolean) => Part} */
const emptyPart = (name, file, line, unchecked) => ({
  ...{ name, file, line, unchecked, survived: 0, unreached: 0 },
  lines: { part: 0, total: 0 },
  branches: { part: 0, total: 0 },
  score: { part: 0, total: 0 },
});

/** @type {(ratio: Ratio | undefined, counts: boolean) => void} */
function tally(ratio, counts) {
  if (ratio) {
    ratio.part += Number(counts);
    ratio.total += 1;
  }
}

/** @type {(file: RawFile, number: number) => {whole: Part, functions: Part[]}} */
function coverageOf(file, number) {
  const whole = emptyPart(file.name, number, 0, false);
  const functions = file.functions.map((fn) => emptyPart(fn.name, number, fn.first, fn.unchecked));
  /** @type {Part[]} */
  const owners = [];
  file.functions.forEach((fn, index) => {
    for (let line = fn.first; line <= fn.last; line++) owners[line] = functions[index];
  });
  for (const key of /** @type {const} */ (["lines", "branches"])) {
    for (const [line, covered] of file[key]) {
      tally(whole[key], covered);
      tally(owners[line]?.[key], covered);
    }
  }
  return { whole, functions };
}

function measureParts() {
  const measured = data.files.map(coverageOf);
  for (const mutant of mutants.filter((one) => one.detected || one.undetected)) {
    const { whole, functions } = measured[mutant.file];
    for (const part of mutant.fn < 0 ? [whole] : [whole, functions[mutant.fn]]) {
      tally(part.score, mutant.detected);
      part.survived += Number(mutant.status === "survived");
      part.unreached += Number(mutant.status === "no_coverage");
    }
  }
  const hasFigures = (/** @type {Part} */ part) => part.lines.total + part.score.total > 0;
  return {
    files: measured.map((file) => file.whole).filter(hasFigures),
    functions: measured.flatMap((file) => file.functions).filter(hasFigures),
  };
}

const parts = measureParts();

/**
 * Rounded as assay prints it: never 100 unless nothing is missing, and never 0 unless all is.
 * @type {(ratio: Ratio) => number | null}
 */
function percentOf({ part, total }) {
  if (total === 0) return null;
  const rounded = Math.round((1000 * part) / total) / 10;
  return part === 0 || part === total ? rounded : Math.min(99.9, Math.max(0.1, rounded));
}

/** @type {(set: number) => string[]} */
function testsIn(set) {
  const runs = data.testSets[set];
  return runs.flatMap((first, i) => (i % 2 ? [] : data.tests.slice(first, first + runs[i + 1])));
}

/** @type {(set: number) => number} */
const countTests = (set) => data.testSets[set].reduce((sum, n, i) => sum + (i % 2) * n, 0);

/** @type {Map<number, string[]>} */
const splitFiles = new Map();

/** @type {(file: number) => string[]} */
function linesOf(file) {
  const lines = splitFiles.get(file) ?? data.files[file].text.replace(/\r?\n$/, "").split(/\r?\n/);
  splitFiles.set(file, lines);
  return lines;
}
