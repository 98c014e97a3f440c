// Chooses the view from the address, keeps the reader's place in each, and handles the keys.

/** @type {Record<string, (state: URLSearchParams) => Table<Mutant>>} */
const MUTANT_LISTS = { findings: findingsTable, mutants: mutantsTable };

/** @type {Record<string, (state: URLSearchParams) => HTMLElement>} */
const VIEWS = {
  overview,
  findings: (state) => new TableView(findingsTable(), state).element,
  mutants: (state) => new TableView(mutantsTable(state), state).element,
  files: (state) => new TableView(partsTable("file"), state).element,
  functions: (state) => new TableView(partsTable("function"), state).element,
  tests: testsView,
};

/** To draw the rows down to one that is further than this below those that were shown takes too long. */
const MOST_ROWS_ADDED = 10 * PAGE_SIZE;

/** @type {(id: string) => HTMLElement} */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const rowLinks = () => [...document.querySelectorAll("a.row")];
const countRows = () => document.querySelectorAll(".list tbody tr").length;

/** @type {(state: URLSearchParams) => Address} The view with its filters and its order. */
const listIn = (state) =>
  Object.fromEntries(
    [...state].filter(([name]) => !["mutant", "file", "line"].includes(name)).sort(),
  );

/** @type {URLSearchParams | undefined} The state of the view that is shown, unless that is a source. */
let openView;
/** @type {SourceView | undefined} */
let openSource;
/** @type {Element | undefined} The row that was last focused or clicked. */
let lastRow;
/** @type {Map<string, {scroll: number, rows: number, row: number}>} By the view's address. */
const places = new Map();

function keepPlace() {
  if (!openView) return;
  const row = lastRow ? rowLinks().indexOf(lastRow) : -1;
  places.set(addressOf(listIn(openView)), { scroll: scrollY, rows: countRows(), row });
}

/** @param {number} count */
function showRows(count) {
  const more = document.querySelector("button.more");
  while (more instanceof HTMLElement && !more.hidden && countRows() < count) more.click();
}

/** After a walk through the list, its row is the one where the walk ended. @param {string} address */
function restorePlace(address) {
  const { scroll, rows, row } = places.get(address) ?? { scroll: 0, rows: 0, row: -1 };
  const walk = openSource?.walk;
  const walked = walk?.isOfList && addressOf(walk.list) === address ? walk.at : -1;
  const isFollowed = walked >= 0 && walked !== row && walked < rows + MOST_ROWS_ADDED;
  showRows(isFollowed ? Math.max(rows, walked + 1) : rows);
  scrollTo(0, scroll);
  focusOn(rowLinks()[isFollowed ? walked : row], { preventScroll: !isFollowed });
}

/** @type {(view: string, state: URLSearchParams) => void} */
function showView(view, state) {
  const missing = state.get("mutant") ?? state.get("file");
  const page = VIEWS[view](state);
  if (missing) page.prepend(make("p.notice.warning", [`This report has no “${missing}”.`]));
  byId("view").replaceChildren(make("h1.unseen", [capitalised(view)]), page);
  restorePlace(addressOf(listIn(state)));
  openView = state;
  openSource = undefined;
}

/** @type {(state: URLSearchParams) => Walk | undefined} Nothing, if the address names no list of mutants. */
function walkOf(state) {
  const view = state.get("view") ?? "";
  if (!Object.hasOwn(MUTANT_LISTS, view)) return undefined;
  const list = listIn(state);
  if (openSource && addressOf(openSource.walk.list) === addressOf(list)) return openSource.walk;
  return new Walk(chosenRows(MUTANT_LISTS[view](state), state), list);
}

/** @type {(file: number, mutant: Mutant | undefined, state: URLSearchParams) => void} */
function showSource(file, mutant, state) {
  const walk = walkOf(state);
  const before = openSource;
  if (before?.file !== file || (walk ? before.walk !== walk : before.walk.isOfList)) {
    const focused = document.activeElement;
    openSource = new SourceView(file, walk);
    byId("view").replaceChildren(openSource.element);
    scrollTo(0, 0);
    if (focused === before?.next) focusOn(openSource.next);
    if (focused === before?.previous) focusOn(openSource.previous);
  }
  openView = undefined;
  openSource?.select(mutant?.line ?? Math.trunc(Number(state.get("line")) || 0), mutant);
}

/** @param {string} address */
function show(address) {
  keepPlace();
  const state = new URLSearchParams(address.slice(1));
  const id = state.get("mutant");
  const mutant = id ? mutants.find((one) => one.id === id) : undefined;
  const file = mutant?.file ?? data.files.findIndex(({ name }) => name === state.get("file"));
  const named = Object.keys(VIEWS).find((name) => name === state.get("view"));
  const view = named ?? (file >= 0 ? "" : "overview");
  Object.keys(VIEWS).forEach((name, index) =>
    byId("tabs").children[index].setAttribute("aria-current", String(name === view)),
  );
  if (file >= 0) showSource(file, mutant, state);
  else showView(view, state);
}

/** At once, so that a second key counts from the new place. @param {Address} state */
function replaceAddress(state) {
  history.replaceState(null, "", addressOf(state));
  show(addressOf(state));
}

/** @param {Event} event */
function noteRow({ target }) {
  const row = target instanceof Element && target.closest("tr, a.row");
  if (row) lastRow = row.querySelector("a.row") ?? row;
}

function switchTheme() {
  const { style } = document.documentElement;
  const isDark = style.colorScheme
    ? style.colorScheme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = isDark ? "light" : "dark";
}

function showHelp() {
  /** @type {HTMLDialogElement} */ (byId("help")).showModal();
}

/** @param {number} direction */
function move(direction) {
  if (openSource) {
    openSource.step(direction);
    return;
  }
  const at = rowLinks().findIndex((row) => row === document.activeElement);
  if (at < 0) {
    focusOn(rowLinks().find((row) => row.getBoundingClientRect().top > byId("tabs").offsetHeight));
    return;
  }
  showRows(at + direction + 1);
  focusOn(rowLinks()[at + direction]);
}

/** @type {Record<string, () => void>} */
const KEYS = {
  j: () => move(1),
  k: () => move(-1),
  t: switchTheme,
  "?": showHelp,
  "/": () => focusOn(document.querySelector("input[type=search]")),
  ...Object.fromEntries(
    Object.keys(VIEWS).map((view, index) => [
      index + 1,
      () => (location.hash = addressOf({ view })),
    ]),
  ),
};

/** @param {KeyboardEvent} event */
function onKey(event) {
  const { target, key } = event;
  if (target instanceof HTMLInputElement || target instanceof HTMLSelectElement) {
    if (key === "Escape" || key === "Enter") target.blur();
  } else if (Object.hasOwn(KEYS, key) && !event.ctrlKey && !event.metaKey && !event.altKey) {
    event.preventDefault();
    KEYS[key]();
  }
}

document.title = `${data.project}: ${data.scoreTitle.toLowerCase()} ${formatScore(data.summary.score.percent)}`;
byId("project").textContent = data.project;
byId("tabs").append(...Object.keys(VIEWS).map((view) => link({ view }, [capitalised(view)])));
byId("marks").append(...statusLegend());
byId("theme").addEventListener("click", switchTheme);
byId("show-help").addEventListener("click", showHelp);
byId("view").addEventListener("focusin", noteRow);
byId("view").addEventListener("click", noteRow);
// The browser would scroll before the view is drawn.
history.scrollRestoration = "manual";
addEventListener("hashchange", () => show(location.hash));
addEventListener("keydown", onKey);
show(location.hash);
