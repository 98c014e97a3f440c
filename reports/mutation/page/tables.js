// The sortable, filtered tables. Their state is in the address.

/**
 * @template T
 * @typedef {object} Column
 * @property {string} title
 * @property {(row: T, list: Address) => Child} cell
 * @property {(row: T) => string | number | null} [key] What it sorts by. Null goes last.
 * @property {string} [kind] A class for its cells.
 */
/**
 * @template T
 * @typedef {object} Filter
 * @property {string} name
 * @property {string} label
 * @property {[value: string, label: string, accepts: (row: T) => boolean][]} options The first is the default.
 */
/**
 * @template T
 * @typedef {object} Table
 * @property {string} noun
 * @property {T[]} rows
 * @property {Column<T>[]} columns
 * @property {Filter<T>[]} filters
 * @property {(row: T) => string} searched
 * @property {string} order A column's title, with "-" in front for falling order; or "" to leave it.
 */

/** Only this many rows are drawn at a time, which keeps any number of mutants quick. */
const PAGE_SIZE = 100;

/** @type {<T>(table: Table<T>, order: string) => T[]} */
function sortedRows(table, order) {
  const keyOf = table.columns.find((column) => column.title === order.replace(/^-/, ""))?.key;
  if (!keyOf) return table.rows;
  const sign = order.startsWith("-") ? -1 : 1;
  const keys = table.rows.map(keyOf);
  const compare = (/** @type {number} */ one, /** @type {number} */ other) => {
    const a = keys[one];
    const b = keys[other];
    return a === null || b === null
      ? Number(a === null) - Number(b === null)
      : sign * (Number(a > b) - Number(a < b));
  };
  return [...keys.keys()].sort(compare).map((index) => table.rows[index]);
}

/** @type {WeakMap<unknown[], Map<string, {rows: unknown[], texts: string[]}>>} */
const sortings = new WeakMap();

/**
 * The rows in an order, and room for the text that each is searched by. Both are kept, so that a
 * key in the search field costs one pass over the rows.
 * @type {<T>(table: Table<T>, order: string) => {rows: T[], texts: string[]}}
 */
function sorting(table, order) {
  const byOrder = sortings.get(table.rows) ?? new Map();
  sortings.set(table.rows, byOrder);
  if (!byOrder.has(order))
    byOrder.set(order, { rows: sortedRows(table, order), texts: Array(table.rows.length) });
  return byOrder.get(order);
}

/** @type {<T>(filter: Filter<T>, state: URLSearchParams) => Filter<T>["options"][number]} */
const chosenOption = ({ name, options }, state) =>
  options.find(([value]) => value === state.get(name)) ?? options[0];

/** @type {<T>(table: Table<T>, state: URLSearchParams) => T[]} */
function chosenRows(table, state) {
  const words = (state.get("search") ?? "").toLowerCase().split(/\s+/).filter(Boolean);
  const tests = table.filters.map((filter) => chosenOption(filter, state)[2]);
  const { rows, texts } = sorting(table, state.get("sort") ?? table.order);
  const textAt = (/** @type {number} */ index) =>
    (texts[index] ??= table.searched(rows[index]).toLowerCase());
  return rows.filter(
    (row, index) =>
      tests.every((accepts) => accepts(row)) && words.every((word) => textAt(index).includes(word)),
  );
}

/** @template T */
class TableView {
  /** @param {Table<T>} table @param {URLSearchParams} state It is changed with the address. */
  constructor(table, state) {
    this.table = table;
    this.state = state;
    this.holder = make("div.panel.list");
    this.count = make("span.count", [], { role: "status" });
    const filters = table.filters.filter(({ options }) => options.length > 1);
    const controls = [this.searchField(), ...filters.map((one) => this.menu(one)), this.count];
    this.element = make("div.page", [make("div.controls", controls), this.holder]);
    this.redraw();
  }

  /** @param {string} name @param {string} value */
  set(name, value) {
    this.state.set(name, value);
    history.replaceState(null, "", `#${this.state}`);
    this.redraw();
  }

  searchField() {
    const attributes = { type: "search", placeholder: "Search (/)", "aria-label": "Search" };
    const search = fill(document.createElement("input"), attributes, []);
    search.value = this.state.get("search") ?? "";
    search.addEventListener("input", () => this.set("search", search.value));
    return search;
  }

  /** @param {Filter<T>} filter */
  menu(filter) {
    const options = filter.options.map(([value, text]) => make("option", [text], { value }));
    const select = fill(document.createElement("select"), { name: filter.name }, options);
    select.value = chosenOption(filter, this.state)[0];
    select.addEventListener("change", () => this.set(filter.name, select.value));
    return make("label", [filter.label, select]);
  }

  head() {
    const order = this.state.get("sort") ?? this.table.order;
    const sortBy = (/** @type {string} */ title) => {
      this.set("sort", order === title ? `-${title}` : title);
      focusOn(this.holder.querySelector('th:not([aria-sort="none"]) button'));
    };
    const cells = this.table.columns.map(({ title, key, kind = "" }) => {
      const direction = { [title]: "ascending", [`-${title}`]: "descending" }[order] ?? "none";
      const content = key ? button(title, () => sortBy(title)) : title;
      return make(`th.${kind}`, [content], { scope: "col", "aria-sort": direction });
    });
    return make("thead", [make("tr", cells)]);
  }

  /** @param {T} row */
  row(row) {
    const list = Object.fromEntries(this.state);
    const cells = this.table.columns.map(({ title, cell, kind = "" }) =>
      make(`td.${kind}`, [cell(row, list)], { "data-title": title }),
    );
    return make("tr", cells);
  }

  /** An empty list names all that narrows it, so that it is not taken for the count of one filter. */
  whyEmpty() {
    const search = this.state.get("search");
    const conditions = this.table.filters
      .map((filter) => ({ filter, option: chosenOption(filter, this.state) }))
      .filter(({ option }) => !this.table.rows.every(option[2]))
      .map(({ filter, option }) => `${filter.label} is “${option[1]}”`)
      .concat(search ? [`the text has “${search}”`] : []);
    const where = conditions.length > 0 ? ` where ${conditions.join(" and ")}` : "";
    return make("p.empty.muted", [`There is no ${this.table.noun}${where}.`]);
  }

  redraw() {
    const rows = chosenRows(this.table, this.state);
    const body = make("tbody");
    const addPage = () => {
      const shown = body.children.length;
      body.append(...rows.slice(shown, shown + PAGE_SIZE).map((row) => this.row(row)));
      more.hidden = body.children.length === rows.length;
    };
    const more = button("Show more", addPage, "button.more");
    addPage();
    this.count.textContent = countOf(rows.length, this.table.noun);
    const table = rows.length > 0 ? make("table", [this.head(), body]) : this.whyEmpty();
    this.holder.replaceChildren(table, more);
  }
}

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
