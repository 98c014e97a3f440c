// The sortable, filtered tables of files, functions and mutants. Their state is in the address.

/**
 * @template T
 * @typedef {object} Column
 * @property {string} title
 * @property {(row: T) => Child} cell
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

/** @type {<T>(table: Table<T>, state: URLSearchParams) => T[]} */
function chosenRows(table, state) {
  const words = (state.get("search") ?? "").toLowerCase().split(/\s+/).filter(Boolean);
  const tests = table.filters.map(
    ({ name, options }) => (options.find(([value]) => value === state.get(name)) ?? options[0])[2],
  );
  const rows = table.rows.filter(
    (row) =>
      tests.every((accepts) => accepts(row)) &&
      words.every((word) => table.searched(row).toLowerCase().includes(word)),
  );
  const order = state.get("sort") ?? table.order;
  const keyOf = table.columns.find((column) => column.title === order.replace(/^-/, ""))?.key;
  if (!keyOf) return rows;
  const sign = order.startsWith("-") ? -1 : 1;
  return rows
    .map((row) => ({ row, key: keyOf(row) }))
    .sort(({ key: a }, { key: b }) =>
      a === null || b === null
        ? Number(a === null) - Number(b === null)
        : sign * (Number(a > b) - Number(a < b)),
    )
    .map(({ row }) => row);
}

/** @type {<T>(table: Table<T>, order: string, sort: (order: string) => void) => HTMLElement} */
function tableHead(table, order, sort) {
  const cells = table.columns.map(({ title, key, kind = "" }) => {
    const direction = { [title]: "ascending", [`-${title}`]: "descending" }[order] ?? "none";
    const button = make("button", [title], { type: "button", "data-column": title });
    button.addEventListener("click", () => sort(order === title ? `-${title}` : title));
    return make(`th.${kind}`, [key ? button : title], { scope: "col", "aria-sort": direction });
  });
  return make("thead", [make("tr", cells)]);
}

/** @type {<T>(table: Table<T>, state: URLSearchParams, set: (name: string, value: string) => void) => HTMLElement[]} */
function tableControls(table, state, set) {
  const search = fill(
    document.createElement("input"),
    { type: "search", placeholder: "Search (/)", "aria-label": "Search" },
    [],
  );
  search.value = state.get("search") ?? "";
  search.addEventListener("input", () => set("search", search.value));
  const selects = table.filters
    .filter(({ options }) => options.length > 1)
    .map(({ name, label, options }) => {
      const select = fill(
        document.createElement("select"),
        { name },
        options.map(([value, text]) => make("option", [text], { value })),
      );
      select.value = state.get(name) ?? options[0][0];
      select.addEventListener("change", () => set(name, select.value));
      return make("label", [label, select]);
    });
  return [search, ...selects];
}

/** @type {<T>(table: Table<T>, state: URLSearchParams) => HTMLElement} */
function tableView(table, state) {
  const holder = make("div.panel.list");
  const count = make("span.count", [], { role: "status" });
  const set = (/** @type {string} */ name, /** @type {string} */ value) => {
    state.set(name, value);
    history.replaceState(null, "", `#${state}`);
    redraw();
  };
  const sort = (/** @type {string} */ order) => {
    set("sort", order);
    focusOn(holder.querySelector('th:not([aria-sort="none"]) button'));
  };
  function redraw() {
    const rows = chosenRows(table, state);
    const body = make("tbody");
    const more = make("button.more", ["Show more"], { type: "button" });
    const addPage = () => {
      for (const row of rows.slice(body.children.length, body.children.length + PAGE_SIZE)) {
        body.append(
          make(
            "tr",
            table.columns.map(({ cell, kind = "" }) => make(`td.${kind}`, [cell(row)])),
          ),
        );
      }
      more.hidden = body.children.length === rows.length;
    };
    more.addEventListener("click", addPage);
    addPage();
    count.textContent = countOf(rows.length, table.noun);
    holder.replaceChildren(
      make("table", [tableHead(table, state.get("sort") ?? table.order, sort), body]),
      more,
    );
  }
  redraw();
  return make("div.page", [
    make("div.controls", [...tableControls(table, state, set), count]),
    holder,
  ]);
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
  });
  /** @type {Filter<Part>["options"]} */
  const options = [
    ["all", "All", () => true],
    ["gap", "Covered but weakly tested", (part) => (gapOf(part) ?? 0) >= WIDE_GAP],
    ["unchecked", "Whole body unchecked", (part) => part.unchecked],
  ];
  return {
    noun,
    rows: parts[`${noun}s`],
    columns: [
      { title: capitalised(noun), cell: partName, key: (part) => part.name, kind: "wide" },
      ratio("Line coverage", "lines"),
      ratio("Branch coverage", "branches"),
      ratio("Mutation score", "score"),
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

/** @returns {Filter<Mutant>} */
function statusFilter() {
  /** @type {Filter<Mutant>["options"]} */
  const options = [
    ["undetected", "Undetected", (mutant) => mutant.undetected],
    ["all", "All", () => true],
  ];
  for (const [cause, { label }] of Object.entries(CAUSES))
    options.push([cause, label, (mutant) => mutant.cause === cause]);
  for (const [status, { label }] of Object.entries(STATUSES).filter(
    ([name]) => name !== "no_coverage",
  )) {
    options.push([status, label, (mutant) => mutant.status === status]);
  }
  if (data.summary.baseline) {
    options.push([
      "newly_surviving",
      "Newly surviving",
      (mutant) => mutant.undetected && mutant.earlier !== "",
    ]);
    options.push([
      "newly_killed",
      "Newly killed",
      (mutant) => mutant.detected && mutant.earlier !== "",
    ]);
  }
  return { name: "status", label: "Status", options };
}

/** @returns {Table<Mutant>} */
function mutantsTable() {
  const place = (/** @type {Mutant} */ mutant) =>
    make("div", [
      link({ mutant: mutant.id }, [placeName(mutant)], "a.row.mono"),
      make("div.muted", [mutant.functionName]),
    ]);
  const outcome = (/** @type {Mutant} */ mutant) =>
    make("div", [
      badge(mutant.status),
      baselineNote(mutant),
      make("div.muted", [CAUSES[mutant.cause]?.cure ?? mutant.killedBy]),
    ]);
  return {
    noun: "mutant",
    rows: mutants,
    columns: [
      {
        title: "Rank",
        cell: (mutant) => mutant.rank || "",
        key: (mutant) => mutant.rank || null,
        kind: "number",
      },
      {
        title: "Place",
        cell: place,
        key: (mutant) => mutant.file * 1e8 + mutant.line,
        kind: "place",
      },
      { title: "Change", cell: (mutant) => diffOf(mutant, 2), kind: "wide" },
      { title: "Kind", cell: (mutant) => mutant.kind, key: (mutant) => mutant.kind, kind: "kind" },
      { title: "Status", cell: outcome, key: (mutant) => mutant.status, kind: "outcome" },
    ],
    filters: [
      statusFilter(),
      filterBy("evidence", "Evidence"),
      filterBy("group", "Group"),
      filterBy("kind", "Kind"),
      uniqueKillsFilter(),
    ],
    searched: (mutant) =>
      `${placeName(mutant)} ${mutant.functionName} ${mutant.id} ${mutant.kind} ${mutant.killedBy} ${linesOf(mutant.file)[mutant.line - 1]}`,
    order: "Rank",
  };
}
