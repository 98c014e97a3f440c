// The first view: where the code was run but not checked, and what to do about it.

/** @type {(covered: Covered) => Ratio} */
const coveredRatio = ({ covered, total }) => ({ part: covered, total });
/** @type {(score: Score) => Ratio} */
const scoreRatio = (score) => ({ part: score.detected, total: score.total - score.equivalent });

function linesWithoutMutant() {
  const places = Object.entries(data.summary.lines_without_mutant ?? {}).flatMap(([file, lines]) =>
    lines.map((line) => ({ file, line })),
  );
  const named = (/** @type {{file: string, line: number}} */ place) => {
    const name = `${place.file}:${place.line}`;
    return data.files.some((file) => file.name === place.file) ? link(place, [name]) : name;
  };
  return (
    places.length > 0 &&
    make("p.notice", [make("b", ["Changed, with no mutant: "]), ...firstOf(places, 10, named)])
  );
}

function undoneHunks() {
  const kind = "undone hunk";
  const hunks = mutants.filter((one) => one.kind === kind && (one.detected || one.undetected));
  const unnoticed = hunks.filter((hunk) => hunk.undetected).length;
  const words = `${withCommas(unnoticed)} of ${countOf(hunks.length, "hunk")}`;
  return (
    hunks.length > 0 &&
    make(`p.notice.${unnoticed ? "failed" : "passed"}`, [
      make("b", ["Undone hunks: "]),
      link({ view: "mutants", status: "all", kind }, [words]),
      " can be taken back with no test noticing.",
    ])
  );
}

function notices() {
  const { scope, gates = [], warnings, baseline } = data.summary;
  const changed = (
    /** @type {string} */ status,
    /** @type {string[]} */ ids,
    /** @type {string} */ words,
  ) => link({ view: "mutants", status }, [`${withCommas(ids.length)} ${words}`]);
  return [
    scope &&
      make("p.notice", [
        make("b", [data.nothingToScore ? "Nothing to score: " : "Scope: "]),
        `${scope}.`,
      ]),
    linesWithoutMutant(),
    data.part !== "" && make("p.notice", [data.part]),
    undoneHunks(),
    ...gates.map(({ gate, passed, detail }) =>
      make(`p.notice.${passed ? "passed" : "failed"}`, [
        make("b", [passed ? "✓ Passed " : "✗ Failed "]),
        make("code", [gate]),
        `: ${detail}.`,
      ]),
    ),
    baseline &&
      make("p.notice", [
        make("b", ["Since the baseline: "]),
        changed("newly_surviving", baseline.newly_surviving, "newly surviving"),
        ", ",
        changed("newly_killed", baseline.newly_killed, "newly killed"),
        ".",
      ]),
    goalpostsNotice(),
    ...warnings.map((warning) => make("p.notice.warning", [make("b", ["Warning: "]), warning])),
  ];
}

/** @type {(change: Change | undefined) => Child} */
function changeNote(change) {
  if (
    !change ||
    !data.summary.baseline?.comparable ||
    change.before === null ||
    change.after === null
  )
    return null;
  const points = change.after - change.before;
  return make("span.change", [`${points < 0 ? "−" : "+"}${Math.abs(points).toFixed(1)} points`]);
}

/** @type {(title: string, figure: Child[], rest: Child[]) => HTMLElement} */
const figureCard = (title, figure, rest) =>
  make("section.panel.headline", [make("h2", [title]), make("p.big", figure), ...rest]);

function testsCard() {
  const { tests, suites } = data.summary;
  const omitted = /** @type {const} */ (["skipped", "quarantined", "disabled"])
    .filter((reason) => tests[reason].length)
    .map((reason) =>
      make("details", [
        make("summary", [`${withCommas(tests[reason].length)} ${reason}`]),
        ...firstOf(tests[reason], 200, String),
      ]),
    );
  const words = `of ${withCommas(tests.expected)} ran and passed${suites.length ? ` (suite ${suites.join(", ")})` : ""}`;
  return figureCard("Tests", [withCommas(tests.ran)], [make("p", [words]), ...omitted]);
}

/** @type {(title: string, key: "lines" | "branches") => HTMLElement} */
function coverageCard(title, key) {
  const ratio = coveredRatio(data.summary.coverage[key]);
  const figure = [formatPercent(percentOf(ratio)), changeNote(data.summary.baseline?.[key])];
  return figureCard(title, figure, [
    bar(ratio, "coverage"),
    make("p", [`${formatPart(ratio)} ${key} ran`]),
  ]);
}

function scoreCard() {
  const { score, baseline, estimate } = data.summary;
  const count = (/** @type {string} */ status) => withCommas(score.by_status[status] ?? 0);
  const equivalent = /** @type {const} */ (["proved", "judged"])
    .filter((way) => score[way] > 0)
    .map((way) => `${withCommas(score[way])} ${way} equivalent`)
    .join(" − ");
  const formula =
    `(${count("killed")} killed + ${count("timeout")} timed out) ÷ ` +
    (score.equivalent
      ? `(${countOf(score.total, "mutant")} − ${equivalent})`
      : countOf(score.total, "mutant"));
  return figureCard(
    data.scoreTitle,
    [formatScore(score.percent), changeNote(baseline?.score)],
    [
      bar(scoreRatio(score), "score"),
      make("p", [`${formatPart(scoreRatio(score))} deliberate faults were noticed`]),
      estimate &&
        make("p", [
          `Between ${formatPercent(estimate.low)} and ${formatPercent(estimate.high)}, with ${estimate.confidence}% confidence`,
        ]),
      make("p.formula", [`= ${formula}`]),
      score.judged > 0 &&
        make("p", [`${formatScore(score.percent_without_judgments)} without the judgments`]),
    ],
  );
}

/** @type {"file" | "function"} It outlasts the view, for the reader who comes back. */
let plotted = parts.files.length < 8 ? "function" : "file";

function plotPanel() {
  const holder = make("div");
  const nouns = /** @type {const} */ (["file", "function"]);
  const buttons = nouns.map((noun) => button(`${capitalised(noun)}s`, () => show(noun)));
  function show(/** @type {typeof plotted} */ noun) {
    plotted = noun;
    buttons.forEach((one, index) =>
      one.setAttribute("aria-pressed", String(nouns[index] === noun)),
    );
    holder.replaceChildren(...plotOf(noun));
  }
  show(plotted);
  return panel("Coverage against score", [holder], make("div.switch", buttons));
}

function uncheckedCallout() {
  const unchecked = parts.functions.filter((part) => part.unchecked);
  return (
    unchecked.length > 0 &&
    make("p.callout", [
      link({ view: "functions", only: "unchecked" }, [countOf(unchecked.length, "function")]),
      " can lose the whole body with no test noticing: ",
      ...firstOf(unchecked, 3, (part) => link(placeOf(part), [part.name], "a.mono")),
    ])
  );
}

function witnessNotice() {
  const count = survivors.filter((mutant) => mutant.witness).length;
  return (
    count > 0 &&
    make("p.notice.passed", [
      "A witness, which is a test that kills it, is ready for ",
      link({ view: "mutants", witness: "found" }, [countOf(count, "mutant")]),
      ".",
    ])
  );
}

function causesPanel() {
  if (survivors.length === 0) return null;
  const rows = Object.entries(CAUSES).map(([cause, { label, cure }]) => {
    const count = survivors.filter((mutant) => mutant.cause === cause).length;
    return make("tr", [
      make("td.number.strong", [withCommas(count)]),
      make("td.wide", [link({ view: "mutants", status: cause }, [label])]),
      make("td.muted.cure", [cure]),
    ]);
  });
  return panel(`Why ${countOf(survivors.length, "mutant")} went undetected`, [
    make("table", rows),
    uncheckedCallout(),
    witnessNotice(),
  ]);
}

function memoryPanel() {
  const rows = findings
    .filter(({ gap }) => GAPS[gap].isAboutMemory)
    .map((finding) => make("li", [link(mutantsOf(finding), [sentence(finding.reason)])]));
  return rows.length > 0 && panel("Of those, about memory", [make("ul.memory", rows)]);
}

/** @type {(title: string, key: "evidence" | "group", scores: Record<string, Score>) => Child} */
function scoresPanel(title, key, scores) {
  const rows = Object.entries(scores).map(([name, score]) =>
    make("tr", [
      make("td.wide", [
        link({ view: "mutants", status: "all", [key]: name }, [name]),
        key === "evidence" && make("div.muted", [data.evidence[name]]),
      ]),
      make("td.number.muted", [formatPart(scoreRatio(score))]),
      make("td", [meter(scoreRatio(score), "score")]),
    ]),
  );
  return rows.length > 0 && panel(title, [make("table", rows)]);
}

/** @type {(finding: Finding) => HTMLElement} */
function findingCard({ reason, mutants: [lead, ...others] }) {
  const head = [make("b.mono", [placeName(lead)]), make("span.kind", [lead.kind]), ...tagsOf(lead)];
  return link(
    { view: "findings", mutant: lead.id },
    [
      make("div.card-head", head),
      lead.story && make("p", [lead.story]),
      diffOf(lead, 3),
      sentence(reason),
      others.length > 0 &&
        make("p.muted", [`It stands for ${countOf(others.length + 1, "mutant")}.`]),
    ],
    "a.card.row",
  );
}

function firstFindings() {
  const cards = findings.slice(0, 6).map(findingCard);
  const all = link({ view: "findings" }, [countOf(findings.length, "finding")], "a.nowrap");
  return (
    cards.length > 0 &&
    panel("Start here: the tests still pass with these changes", [make("div.cards", cards)], all)
  );
}

function smallPrint() {
  const { left_out: leftOut, coverage } = data.summary;
  /** @type {Record<string, number>} */
  const files = {};
  for (const { reason } of leftOut.files) files[reason] = (files[reason] ?? 0) + 1;
  const list = (/** @type {string} */ title, /** @type {Record<string, number>} */ counts) => {
    const entries = Object.entries(counts).map(
      ([reason, count]) => `${reason} ${withCommas(count)}`,
    );
    return entries.length > 0 && `${title}: ${entries.join(", ")}. `;
  };
  return make("p.aside", [
    list("Ignored mutants", leftOut.mutants),
    list("Files left out", files),
    coverage.rule,
  ]);
}

function overview() {
  if (data.nothingToScore) return make("div.page", notices());
  const { by_evidence: byEvidence, by_group: byGroup } = data.summary.score;
  return make("div.page", [
    ...notices(),
    make("div.headlines", [
      testsCard(),
      fidelityCard(),
      coverageCard("Line coverage", "lines"),
      coverageCard("Branch coverage", "branches"),
      scoreCard(),
    ]),
    comparisonPanel(),
    make("div.columns", [
      plotPanel(),
      make("div.stack", [
        causesPanel(),
        memoryPanel(),
        scoresPanel("Score by evidence", "evidence", byEvidence),
        scoresPanel("Score by group", "group", byGroup),
      ]),
    ]),
    firstFindings(),
    smallPrint(),
  ]);
}
