// The first view: where the code was run but not checked, and what to do about it.

/** @type {(covered: Covered) => Ratio} */
const coveredRatio = ({ covered, total }) => ({ part: covered, total });
/** @type {(score: Score) => Ratio} */
const scoreRatio = (score) => ({ part: score.detected, total: score.total - score.equivalent });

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
    data.part !== "" && make("p.notice", [data.part]),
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
        someOf(tests[reason], 200),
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
  const { score, baseline } = data.summary;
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
    [formatPercent(score.percent), changeNote(baseline?.score)],
    [
      bar(scoreRatio(score), "score"),
      make("p", [`${formatPart(scoreRatio(score))} deliberate faults were noticed`]),
      make("p.formula", [`= ${formula}`]),
      score.judged > 0 &&
        make("p", [`${formatPercent(score.percent_without_judgments)} without the judgments`]),
    ],
  );
}

function plotPanel() {
  const holder = make("div");
  const kinds = /** @type {const} */ (["files", "functions"]);
  const buttons = kinds.map((kind) => make("button", [capitalised(kind)], { type: "button" }));
  const show = (/** @type {number} */ chosen) => {
    buttons.forEach((button, index) =>
      button.setAttribute("aria-pressed", String(index === chosen)),
    );
    holder.replaceChildren(plotOf(parts[kinds[chosen]]));
  };
  buttons.forEach((button, index) => button.addEventListener("click", () => show(index)));
  show(parts.files.length < 8 ? 1 : 0);
  const note = `Triangles have coverage at least ${WIDE_GAP} points above their score. Larger marks have more mutants.`;
  return panel(
    "Coverage against score",
    [holder, make("p.aside", [note])],
    make("div.switch", buttons),
  );
}

function causesPanel() {
  if (survivors.length === 0) return null;
  const rows = Object.entries(CAUSES).map(([cause, { label, cure }]) => {
    const count = survivors.filter((mutant) => mutant.cause === cause).length;
    return make("tr", [
      make("td.number.strong", [withCommas(count)]),
      make("td.wide", [link({ view: "mutants", status: cause }, [label])]),
      make("td.muted.nowrap", [cure]),
    ]);
  });
  const unchecked = parts.functions.filter((part) => part.unchecked);
  const names = unchecked
    .slice(0, 3)
    .flatMap((part, index) => [index > 0 && ", ", link(placeOf(part), [part.name], "a.mono")]);
  const callout = make("p.callout", [
    link({ view: "functions", only: "unchecked" }, [countOf(unchecked.length, "function")]),
    " can lose the whole body with no test noticing: ",
    ...names,
    unchecked.length > 3 ? " and more." : ".",
  ]);
  return panel(`Why ${countOf(survivors.length, "mutant")} went undetected`, [
    make("table", rows),
    unchecked.length > 0 && callout,
  ]);
}

/** @type {(title: string, key: "evidence" | "group", scores: Record<string, Score>) => Child} */
function scoresPanel(title, key, scores) {
  const rows = Object.entries(scores).map(([name, score]) =>
    make("tr", [
      make("td.wide", [
        link({ view: "mutants", status: "all", [key]: name }, [name]),
        key === "evidence" && make("span.muted", [` ${data.evidence[name]}`]),
      ]),
      make("td.number.muted", [formatPart(scoreRatio(score))]),
      make("td", [meter(scoreRatio(score), "score")]),
    ]),
  );
  return rows.length > 0 && panel(title, [make("table", rows)]);
}

function firstSurvivors() {
  const isNew = (/** @type {Mutant} */ mutant) =>
    Number(mutant.evidence === "empirical" || mutant.earlier !== "");
  const first = [...survivors].sort((a, b) => isNew(b) - isNew(a)).slice(0, 6);
  const cards = first.map((mutant) =>
    link(
      { mutant: mutant.id },
      [
        make("div.card-head", [
          make("b.mono", [placeName(mutant)]),
          make("span.kind", [mutant.kind]),
          baselineNote(mutant),
        ]),
        mutant.story && make("p", [mutant.story]),
        diffOf(mutant, 3),
        make("p.muted", [capitalised(mutant.reason)]),
      ],
      "a.card.row",
    ),
  );
  const all = link({ view: "mutants" }, [`All ${withCommas(survivors.length)}`]);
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
        scoresPanel("Score by evidence", "evidence", byEvidence),
        scoresPanel("Score by group", "group", byGroup),
      ]),
    ]),
    firstSurvivors(),
    smallPrint(),
  ]);
}
