// Small pieces that every view uses. Text only ever enters the page as text nodes.

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {Record<string, string | number>} Address What follows the "#". */

/** @type {<T extends Element>(element: T, attributes: Record<string, string | number>, children: Child[]) => T} */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  for (const child of children) {
    if (child || child === 0) element.append(child instanceof Node ? child : String(child));
  }
  return element;
}

/**
 * @param {string} selector A tag and its classes, as in "td.number".
 * @param {Child[]} children
 * @param {Record<string, string | number>} attributes
 */
function make(selector, children = [], attributes = {}) {
  const [tag, ...classes] = selector.split(".");
  const element = fill(document.createElement(tag), attributes, children);
  element.classList.add(...classes.filter(Boolean));
  return element;
}

/** @type {(state: Address) => string} */
const addressOf = (state) =>
  "#" + new URLSearchParams(Object.entries(state).map(([key, value]) => [key, String(value)]));

/** @type {(state: Address, children: Child[], selector?: string) => HTMLElement} */
const link = (state, children, selector = "a") =>
  make(selector, children, { href: addressOf(state) });

/** @type {(label: Child, act: () => void, selector?: string) => HTMLElement} */
function button(label, act, selector = "button") {
  const element = make(selector, [label], { type: "button" });
  element.addEventListener("click", act);
  return element;
}

/** @type {(element: Element | null | undefined, options?: FocusOptions) => void} */
function focusOn(element, options) {
  if (element instanceof HTMLElement) element.focus(options);
}

/** @type {(part: Part) => Address} */
const placeOf = (part) => ({
  file: data.files[part.file].name,
  ...(part.line ? { line: part.line } : {}),
});

const numberFormat = new Intl.NumberFormat("en");
/** @type {(count: number) => string} */
const withCommas = (count) => numberFormat.format(count);
/** @type {(count: number, noun: string) => string} */
const countOf = (count, noun) => `${withCommas(count)} ${noun}${count === 1 ? "" : "s"}`;
/** @type {(percent: number | null) => string} */
const formatPercent = (percent) => (percent === null ? "–" : `${percent.toFixed(1)}%`);
/** @type {(percent: number | null) => string} That of a sample is marked as an estimate. */
const formatScore = (percent) =>
  (data.summary.estimate && percent !== null ? "≈" : "") + formatPercent(percent);
/** @type {(ratio: Ratio) => string} */
const formatPart = (ratio) => `${withCommas(ratio.part)} of ${withCommas(ratio.total)}`;
/** @type {(text: string) => string} */
const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @type {(text: string) => HTMLElement} A flag in it does not break at its hyphens. */
const sentence = (text) =>
  make(
    "span",
    capitalised(text)
      .replace(/\.?$/, ".")
      .split(/(?<= )(--?[a-z]\S{0,30})/)
      .map((piece, index) => (index % 2 ? make("span.nowrap", [piece]) : piece)),
  );

/** @type {(ratio: Ratio, kind: "coverage" | "score") => HTMLElement} */
function bar(ratio, kind) {
  const filled = make("span");
  filled.style.width = `${percentOf(ratio) ?? 0}%`;
  return make(`span.bar.${kind}.${ratio.total ? "" : "empty"}`, [filled], {
    "aria-hidden": "true",
  });
}

/** @type {(ratio: Ratio, kind: "coverage" | "score") => HTMLElement} */
function meter(ratio, kind) {
  const figure = (kind === "score" ? formatScore : formatPercent)(percentOf(ratio));
  return make("span.meter", [make("span.figure", [figure]), bar(ratio, kind)], {
    title: formatPart(ratio),
  });
}

/** @type {(status: string) => HTMLElement} */
const badge = (status) =>
  make(`span.badge.${status}`, [`${STATUSES[status].mark} ${STATUSES[status].label}`]);

/** @type {(title: string, children: Child[], aside?: Child) => HTMLElement} */
const panel = (title, children, aside) =>
  make("section.panel", [make("div.panel-head", [make("h2", [title]), aside]), ...children]);

/** @type {<T>(items: T[], most: number, show: (item: T) => Child) => Child[]} The end of a sentence. */
const firstOf = (items, most, show) => [
  ...items.slice(0, most).flatMap((item, index) => [index > 0 && ", ", show(item)]),
  items.length > most ? ` and ${withCommas(items.length - most)} more.` : ".",
];
