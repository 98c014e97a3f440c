// Small pieces that every view uses. Text only ever enters the page as text nodes.

/** @typedef {Node | string | number | false | null | undefined} Child */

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

/** @type {(state: Record<string, string | number>) => string} */
const addressOf = (state) =>
  "#" + new URLSearchParams(Object.entries(state).map(([key, value]) => [key, String(value)]));

/** @type {(state: Record<string, string | number>, children: Child[], selector?: string) => HTMLElement} */
const link = (state, children, selector = "a") =>
  make(selector, children, { href: addressOf(state) });

/** @type {(part: Part) => Record<string, string | number>} */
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
/** @type {(ratio: Ratio) => string} */
const formatPart = (ratio) => `${withCommas(ratio.part)} of ${withCommas(ratio.total)}`;
/** @type {(text: string) => string} */
const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @type {(ratio: Ratio, kind: "coverage" | "score") => HTMLElement} */
function bar(ratio, kind) {
  const filled = make("span");
  filled.style.width = `${percentOf(ratio) ?? 0}%`;
  return make(`span.bar.${kind}.${ratio.total ? "" : "empty"}`, [filled], {
    "aria-hidden": "true",
  });
}

/** @type {(ratio: Ratio, kind: "coverage" | "score") => HTMLElement} */
const meter = (ratio, kind) =>
  make("span.meter", [make("span.figure", [formatPercent(percentOf(ratio))]), bar(ratio, kind)], {
    title: formatPart(ratio),
  });

/** @type {(status: string) => HTMLElement} */
const badge = (status) =>
  make(`span.badge.${status}`, [`${STATUSES[status].mark} ${STATUSES[status].label}`]);

/** @type {(title: string, children: Child[], aside?: Child) => HTMLElement} */
const panel = (title, children, aside) =>
  make("section.panel", [make("div.panel-head", [make("h2", [title]), aside]), ...children]);

/** @type {(names: string[], most: number) => string} */
const someOf = (names, most) =>
  names.slice(0, most).join(", ") +
  (names.length > most ? ` and ${withCommas(names.length - most)} more` : "");
