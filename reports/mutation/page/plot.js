// Coverage against score. What is covered and weakly tested falls to the lower right.

/** @type {(tag: string, attributes: Record<string, string | number>, children?: Child[]) => SVGElement} */
const draw = (tag, attributes, children = []) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** From this many points of coverage above the score, a part is covered but weakly tested. */
const WIDE_GAP = 30;
const MOST_POINTS = 1500;
const MOST_LABELS = 6;
/** Of a label, in pixels. Its font has letters of one width. */
const LETTER = { width: 7.3, height: 14 };

/** @type {(part: Part) => number | null} */
function gapOf(part) {
  const [coverage, score] = [percentOf(part.lines), percentOf(part.score)];
  return coverage === null || score === null ? null : coverage - score;
}

/** @type {(part: Part) => boolean} */
const isWeaklyTested = (part) => (gapOf(part) ?? 0) >= WIDE_GAP;

/** @typedef {{part: Part, x: number, y: number, radius: number}} Point */

/** It is drawn in the pixels that it has, so that its text keeps its size in any window. */
class Plot {
  /** @param {Part[]} shown The largest first. @param {DOMRectReadOnly} size */
  constructor(shown, { width, height }) {
    this.left = 62;
    this.right = width - 20;
    this.top = 18;
    this.bottom = height - 52;
    const largest = (shown.length > 100 ? 8 : 12) * Math.min(1, width / 500);
    /** @type {Point[]} */
    this.points = shown.map((part) => ({
      part,
      x: this.x(percentOf(part.lines) ?? 0),
      y: this.y(percentOf(part.score) ?? 0),
      radius: 2 + largest * Math.sqrt(part.score.total / shown[0].score.total),
    }));
  }

  /** @param {number} percent */
  x(percent) {
    return this.left + ((this.right - this.left) * percent) / 100;
  }

  /** @param {number} percent */
  y(percent) {
    return this.bottom - ((this.bottom - this.top) * percent) / 100;
  }

  frame() {
    const { left, right, top, bottom } = this;
    const zone = `${this.x(WIDE_GAP)},${bottom} ${right},${bottom} ${right},${this.y(100 - WIDE_GAP)}`;
    return [
      draw("polygon", { class: "zone", points: zone }),
      ...[0, 25, 50, 75, 100].flatMap((tick) => [
        draw("line", { class: "grid", x1: this.x(tick), x2: this.x(tick), y1: top, y2: bottom }),
        draw("line", { class: "grid", x1: left, x2: right, y1: this.y(tick), y2: this.y(tick) }),
        draw("text", { x: this.x(tick), y: bottom + 26, "text-anchor": "middle" }, [`${tick}%`]),
        draw("text", { x: left - 12, y: this.y(tick) + 4, "text-anchor": "end" }, [`${tick}%`]),
      ]),
      draw("line", { class: "diagonal", x1: left, y1: bottom, x2: right, y2: top }),
      draw("text", { class: "axis", x: this.x(50), y: bottom + 46 }, ["Line coverage"]),
      draw("text", { class: "axis", transform: `translate(12 ${this.y(50)}) rotate(-90)` }, [
        data.scoreTitle,
      ]),
    ];
  }

  /** The names of the worst, where they have room to the left of their marks. */
  labels() {
    const marks = this.points.map(({ x, y, radius }) => squareAround(x, y, radius * 1.25));
    /** @type {DOMRect[]} */
    const boxes = [];
    const worst = this.points
      .filter(({ part }) => isWeaklyTested(part))
      .sort((a, b) => b.part.survived - a.part.survived);
    return worst.slice(0, MOST_LABELS).flatMap((point) => {
      const name = point.part.name.split(/\/|::/).at(-1) ?? "";
      const box = labelBox(point, name, marks);
      const isCrowded = [...marks, ...boxes].some((other) => overlap(box, other));
      if (isCrowded || box.left < this.left) return [];
      boxes.push(box);
      return [draw("text", { class: "label", x: box.right, y: point.y + 4 }, [name])];
    });
  }

  element() {
    const attributes = {
      role: "group",
      "aria-label": "Line coverage against score. The tables hold the same figures.",
    };
    return draw("svg", attributes, [...this.frame(), ...this.points.map(markOf), ...this.labels()]);
  }
}

/** @type {(x: number, y: number, reach: number) => DOMRect} */
const squareAround = (x, y, reach) => new DOMRect(x - reach, y - reach, 2 * reach, 2 * reach);

/** @type {(a: DOMRect, b: DOMRect) => boolean} */
const overlap = (a, b) =>
  a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

/** @type {(point: Point, name: string, marks: DOMRect[]) => DOMRect} Clear of the marks that touch it. */
function labelBox({ x, y }, name, marks) {
  const middle = squareAround(x, y, LETTER.height / 2);
  const edge = Math.min(...marks.filter((mark) => overlap(mark, middle)).map((mark) => mark.left));
  const width = name.length * LETTER.width;
  return new DOMRect(edge - 3 - width, middle.top, width, LETTER.height);
}

/** @type {(point: Point) => SVGElement} */
function markOf({ part, x, y, radius }) {
  const side = radius * 1.25;
  const shape = isWeaklyTested(part)
    ? draw("path", { class: "wide", d: `M${x},${y - side} l${side},${1.7 * side} h${-2 * side} z` })
    : draw("circle", { cx: x, cy: y, r: radius });
  const figures = `coverage ${formatPercent(percentOf(part.lines))}, score ${formatScore(percentOf(part.score))}`;
  const title = draw("title", {}, [
    `${part.name}\n${figures}, ${countOf(part.score.total, "mutant")}`,
  ]);
  return draw("a", { href: addressOf(placeOf(part)), tabindex: -1 }, [title, shape]);
}

/** @type {(noun: "file" | "function") => HTMLElement[]} The plot, and its key. */
function plotOf(noun) {
  const all = parts[`${noun}s`].filter((part) => gapOf(part) !== null);
  const shown = all
    .toSorted((a, b) => b.survived - a.survived)
    .slice(0, MOST_POINTS)
    .sort((a, b) => b.score.total - a.score.total);
  const plot = make("div.plot");
  new ResizeObserver(([{ contentRect }]) => {
    if (plot.isConnected) plot.replaceChildren(new Plot(shown, contentRect).element());
  }).observe(plot);
  const key = make("p.aside.key", [
    make("b", ["▲ Covered but weakly tested: "]),
    link({ view: `${noun}s`, only: "gap" }, [countOf(all.filter(isWeaklyTested).length, noun)]),
    `, with coverage at least ${WIDE_GAP} points above the score. Larger marks have more mutants.`,
    all.length > shown.length &&
      ` Only the ${withCommas(shown.length)} with the most survivors are drawn.`,
  ]);
  return [plot, key];
}
