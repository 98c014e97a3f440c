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
 * @property {Record<string, number[]>} [lines_without_mutant]
 * @property {number} [chosen_from]
 * @property {{confidence: number, low: number, high: number}} [estimate]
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
 * @property {number[]} inScope The lines of code that a run on a change scored.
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
 *   infected: number, hunks: Hunk[], ...words: number[]][]} mutants Missing words are empty.
 * @property {[gap: number, reason: number, mutants: number[]][]} findings
 *
 * @typedef {object} Finding Undetected mutants that one test would kill.
 * @property {number} rank
 * @property {string} gap
 * @property {string} reason
 * @property {Mutant[]} mutants The one to show comes first.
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

/**
 * The kinds of finding. Only those have a `cure` that the cause of their mutants does not give.
 * @type {Record<string, {label: string, cure?: string, isAboutMemory?: boolean}>}
 */
const GAPS = {
  defect: { label: "Catalog entry" },
  failure_ignored: { label: "Failure ignored", cure: "Mend the exit status" },
  change_untested: { label: "Change untested", cure: "Add a test of the change" },
  function_not_run: { label: "Function not run" },
  function_unchecked: { label: "Whole body unchecked" },
  branch_not_taken: { label: "Branch not taken", cure: "Add an input" },
  branch_unchecked: { label: "Branch unchecked" },
  branch_redundant: { label: "Branch redundant", cure: "Add an input" },
  lines_not_run: { label: "Lines not run" },
  statement: { label: "Statement" },
  sanitizer_catches: { label: "A sanitizer catches", cure: "Use a sanitizer", isAboutMemory: true },
  sanitizer_may_catch: {
    label: "A sanitizer may catch",
    cure: "Use a sanitizer",
    isAboutMemory: true,
  },
  failed_allocation: {
    label: "Failed allocation",
    cure: "Make an allocation fail",
    isAboutMemory: true,
  },
};

class Mutant {
  /** @param {RawData["mutants"][number]} raw */
  constructor(raw) {
    const word = (/** @type {number} */ place) => data.words[Number(raw[8 + place] ?? 0)];
    this.id = raw[0];
    this.file = raw[1];
    this.line = raw[2];
    this.fn = raw[3];
    this.rank = raw[4];
    this.tests = raw[5];
    /** The number of tests in which a value differs, or -1 if values were not compared. */
    this.infected = raw[6];
    this.hunks = raw[7];
    this.status = word(0);
    this.cause = word(1);
    this.reason = word(2);
    this.kind = word(3);
    this.evidence = word(4);
    this.killedBy = word(5);
    this.group = word(6);
    this.story = word(7);
    this.judgment = word(8);
    this.earlier = word(9);
    this.search = word(10);
    this.witness = word(11);
    this.trail = word(12);
    this.functionName = data.files[this.file].functions[this.fn]?.name ?? "";
    this.undetected = this.rank > 0;
    this.detected = this.status === "killed" || this.status === "timeout";
    /** @type {Finding | undefined} */
    this.finding = undefined;
  }
}

const mutants = data.mutants.map((raw) => new Mutant(raw));
const survivors = mutants.filter((mutant) => mutant.undetected);

const findings = data.findings.map(([gap, reason, members], index) => {
  /** @type {Finding} */
  const finding = {
    rank: index + 1,
    gap: data.words[gap],
    reason: data.words[reason],
    mutants: members.map((member) => mutants[member]),
  };
  for (const mutant of finding.mutants) mutant.finding = finding;
  return finding;
});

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
