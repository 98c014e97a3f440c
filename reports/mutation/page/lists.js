// The columns and filters of each list: files, functions, mutants and findings.

/** @type {(part: Part) => HTMLElement} */
const partName = (part) =>
  make("div", [
    link(placeOf(part), [part.name], "a.row.mono"),
    part.unchecked && make("span.tag", ["whole body unchecked"]),
    part.line > 0 && make("div.muted", [`${data.files[part.file].name}:${part.line}`]),
  ]);

/** @type {(noun: "file" | "function") => Table<Part>} */
function partsTable(noun) {
  /** @type {(title: string, key: "lines" | "branches" | "score") => Column<Part>} */
  const ratio = (title, key) => ({
    title,
    cell: (part) => meter(part[key], key === "score" ? "score" : "coverage"),
    key: (part) => percentOf(part[key]),
    kind: "ratio",
  });
  /** @type {Filter<Part>["options"]} */
  const options = [
    ["all", "All", () => true],
    ["gap", "Covered but weakly tested", isWeaklyTested],
    ["unchecked", "Whole body unchecked", (part) => part.unchecked],
  ];
  return {
    noun,
    rows: parts[`${noun}s`],
    columns: [
      { title: capitalised(noun), cell: partName, key: (part) => part.name, kind: "wide" },
      ratio("Line coverage", "lines"),
      ratio("Branch coverage", "branches"),
      ratio(data.scoreTitle, "score"),
      {
        title: "Coverage − score",
        cell: (part) => gapOf(part)?.toFixed(1) ?? "–",
        key: gapOf,
        kind: "number",
      },
      {
        title: "Survived",
        cell: (part) => withCommas(part.survived),
        key: (part) => part.survived,
        kind: "number",
      },
      {
        title: "Not reached",
        cell: (part) => withCommas(part.unreached),
        key: (part) => part.unreached,
        kind: "number",
      },
    ],
    filters: [
      { name: "only", label: "Show", options: noun === "file" ? options.slice(0, 2) : options },
    ],
    searched: (part) => `${part.name} ${data.files[part.file].name}`,
    order: "-Survived",
  };
}

/** @type {(name: "evidence" | "group" | "kind", label: string) => Filter<Mutant>} */
function filterBy(name, label) {
  const values = [...new Set(mutants.map((mutant) => mutant[name]))].filter(Boolean).sort();
  /** @type {Filter<Mutant>["options"]} */
  const options = values.map((value) => [value, value, (mutant) => mutant[name] === value]);
  return { name, label, options: [["", "All", () => true], ...options] };
}

/**
 * What only one suite kills is a status too: beside "Undetected", it would never have a mutant.
 * @returns {Filter<Mutant>}
 */
function statusFilter() {
  /** @type {Filter<Mutant>["options"]} */
  const options = [
    ["undetected", "Undetected", (mutant) => mutant.undetected],
    ["all", "All", () => true],
  ];
  for (const [cause, { label }] of Object.entries(CAUSES))
    options.push([cause, label, (mutant) => mutant.cause === cause]);
  for (const [status, { label }] of Object.entries(STATUSES)) {
    if (status !== "no_coverage") options.push([status, label, (one) => one.status === status]);
  }
  if (data.summary.baseline) {
    options.push(
      ["newly_surviving", "Newly surviving", (one) => one.undetected && one.earlier !== ""],
      ["newly_killed", "Newly killed", (one) => one.detected && one.earlier !== ""],
    );
  }
  for (const { name, unique_mutants: ids } of data.summary.comparison ?? []) {
    const unique = new Set(ids);
    if (ids) options.push([`only ${name}`, `Killed only by ${name}`, ({ id }) => unique.has(id)]);
  }
  return { name: "status", label: "Status", options };
}

/** @returns {Filter<Mutant>[]} */
function witnessFilters() {
  /** @type {Filter<Mutant>["options"]} */
  const options = [
    ["", "All", () => true],
    ["found", "Has a witness", (mutant) => mutant.witness !== ""],
    ["none", "Has none", (mutant) => mutant.witness === ""],
  ];
  return survivors.some((one) => one.search)
    ? [{ name: "witness", label: "Witness", options }]
    : [];
}

/** @type {(state: URLSearchParams) => Filter<Mutant>} There are too many to offer all. */
function findingFilter(state) {
  const finding = findings[Number(state.get("finding")) - 1];
  /** @type {Filter<Mutant>["options"]} */
  const options = [["", "All", () => true]];
  if (finding) {
    const label = `${finding.rank}. ${GAPS[finding.gap].label}`;
    options.push([String(finding.rank), label, (mutant) => mutant.finding === finding]);
  }
  return { name: "finding", label: "Finding", options };
}

/** @type {Column<Mutant>[]} Its link names the list, which Next and Previous then follow. */
const MUTANT_COLUMNS = [
  {
    title: "Rank",
    cell: (one) => one.rank || "",
    key: (one) => one.rank || null,
    kind: "number.rank",
  },
  {
    title: "Place",
    cell: (mutant, list) =>
      make("div", [
        link({ ...list, mutant: mutant.id }, [placeName(mutant)], "a.row.mono"),
        make("div.muted", [mutant.functionName]),
      ]),
    key: (mutant) => mutant.file * 1e8 + mutant.line,
    kind: "place",
  },
  { title: "Change", cell: (mutant) => diffOf(mutant, 2), kind: "wide" },
];

/** @type {(mutant: Mutant) => string} */
const searchedText = (mutant) =>
  `${placeName(mutant)} ${mutant.functionName} ${mutant.id} ${mutant.kind} ${mutant.killedBy} ${linesOf(mutant.file)[mutant.line - 1]}`;

/** @type {Filter<Mutant>[] | undefined} Each takes a pass over the mutants to make. */
let mutantFilters;

/** @type {(state: URLSearchParams) => Table<Mutant>} */
function mutantsTable(state) {
  mutantFilters ??= [
    statusFilter(),
    filterBy("evidence", "Evidence"),
    filterBy("group", "Group"),
    filterBy("kind", "Kind"),
    ...witnessFilters(),
  ];
  const outcome = (/** @type {Mutant} */ mutant) =>
    make("div", [
      badge(mutant.status),
      ...tagsOf(mutant),
      make("div.muted", [cureOf(mutant) ?? mutant.killedBy]),
    ]);
  return {
    noun: "mutant",
    rows: mutants,
    columns: [
      ...MUTANT_COLUMNS,
      { title: "Kind", cell: (mutant) => mutant.kind, key: (mutant) => mutant.kind, kind: "kind" },
      { title: "Status", cell: outcome, key: (mutant) => mutant.status, kind: "outcome" },
    ],
    filters: [...mutantFilters, findingFilter(state)],
    searched: searchedText,
    order: "Rank",
  };
}

const leads = findings.map((finding) => finding.mutants[0]);

/** @returns {Table<Mutant>} Each finding is a row by the mutant that it shows. */
function findingsTable() {
  const findingOf = (/** @type {Mutant} */ lead) => findings[lead.rank - 1];
  const advice = (/** @type {Mutant} */ lead) =>
    make("div", [
      make("b", [GAPS[findingOf(lead).gap].label]),
      ...tagsOf(lead),
      make("div.muted", [sentence(findingOf(lead).reason)]),
    ]);
  const size = (/** @type {Mutant} */ lead) => findingOf(lead).mutants.length;
  const present = new Set(findings.map(({ gap }) => gap));
  /** @type {Filter<Mutant>["options"]} */
  const gaps = Object.keys(GAPS)
    .filter((gap) => present.has(gap))
    .map((gap) => [gap, GAPS[gap].label, (lead) => findingOf(lead).gap === gap]);
  return {
    noun: "finding",
    rows: leads,
    columns: [
      ...MUTANT_COLUMNS,
      {
        title: "Gap",
        cell: advice,
        key: (lead) => GAPS[findingOf(lead).gap].label,
        kind: "advice",
      },
      {
        title: "Mutants",
        cell: (lead) => link(mutantsOf(findingOf(lead)), [withCommas(size(lead))]),
        key: size,
        kind: "number",
      },
    ],
    filters: [{ name: "gap", label: "Gap", options: [["", "All", () => true], ...gaps] }],
    searched: searchedText,
    order: "Rank",
  };
}
