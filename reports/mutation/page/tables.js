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
