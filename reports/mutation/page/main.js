// Chooses the view from the address, and handles the keys.

/** @type {Record<string, (state: URLSearchParams) => HTMLElement>} */
const VIEWS = {
  overview,
  files: (state) => tableView(partsTable("file"), state),
  functions: (state) => tableView(partsTable("function"), state),
  mutants: (state) => tableView(mutantsTable(), state),
  tests: testsView,
};

/** @type {(id: string) => HTMLElement} */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {(element: Element | null | undefined) => void} */
function focusOn(element) {
  if (element instanceof HTMLElement) element.focus();
}

/** @type {SourceView | undefined} */
let openSource;

/** @type {(file: number, line: number, mutant: Mutant | undefined) => void} */
function showSource(file, line, mutant) {
  if (openSource?.file !== file) {
    openSource = new SourceView(file);
    byId("view").replaceChildren(openSource.element);
    scrollTo(0, 0);
  }
  openSource.select(line, mutant);
}

function route() {
  const state = new URLSearchParams(location.hash.slice(1));
  const mutant = mutantsById.get(state.get("mutant") ?? "");
  const file = mutant?.file ?? data.files.findIndex(({ name }) => name === state.get("file"));
  const view =
    file >= 0 ? "" : (Object.keys(VIEWS).find((name) => name === state.get("view")) ?? "overview");
  Object.keys(VIEWS).forEach((name, index) =>
    byId("tabs").children[index].setAttribute("aria-current", String(name === view)),
  );
  if (file >= 0) {
    showSource(file, mutant?.line ?? Math.trunc(Number(state.get("line")) || 0), mutant);
    return;
  }
  openSource = undefined;
  const missing = state.get("mutant") ?? state.get("file");
  const page = VIEWS[view](state);
  if (missing) page.prepend(make("p.notice.warning", [`This report has no “${missing}”.`]));
  byId("view").replaceChildren(page);
  scrollTo(0, 0);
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
  const at = [...document.querySelectorAll("a.row")].findIndex(
    (row) => row === document.activeElement,
  );
  if (at + direction === document.querySelectorAll("a.row").length)
    document.querySelector("button.more")?.dispatchEvent(new Event("click"));
  focusOn(document.querySelectorAll("a.row")[Math.max(0, at + direction)]);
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

document.title = `${data.project}: ${data.scoreTitle.toLowerCase()} ${formatPercent(data.summary.score.percent)}`;
byId("project").textContent = data.project;
byId("tabs").append(...Object.keys(VIEWS).map((view) => link({ view }, [capitalised(view)])));
byId("marks").append(...statusLegend());
byId("theme").addEventListener("click", switchTheme);
byId("show-help").addEventListener("click", showHelp);
addEventListener("hashchange", route);
addEventListener("keydown", onKey);
route();
