// Coverage against score. What is covered and weakly tested falls to the lower right.

/** @type {(tag: string, attributes: Record<string, string | number>, children?: Child[]) => SVGElement} */
const draw = (tag, attributes, children = []) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const PLOT = { width: 640, height: 400, left: 64, right: 616, top: 22, bottom: 348 };
/** From this many points of coverage above the score, a part is drawn as covered but weakly tested. */
const WIDE_GAP = 30;
const MOST_POINTS = 1500;

/** @type {(percent: number) => number} */
const plotX = (percent) => PLOT.left + ((PLOT.right - PLOT.left) * percent) / 100;
/** @type {(percent: number) => number} */
const plotY = (percent) => PLOT.bottom - ((PLOT.bottom - PLOT.top) * percent) / 100;
/** @type {(part: Part) => number | null} */
function gapOf(part) {
  const [coverage, score] = [percentOf(part.lines), percentOf(part.score)];
  return coverage === null || score === null ? null : coverage - score;
}

function plotFrame() {
  const { left, right, top, bottom } = PLOT;
  const corners = [
    [WIDE_GAP, 0],
    [100, 0],
    [100, 100 - WIDE_GAP],
  ].map(([x, y]) => `${plotX(x)},${plotY(y)}`);
  return [
    draw("polygon", { class: "zone", points: corners.join(" ") }),
    ...[0, 25, 50, 75, 100].flatMap((tick) => [
      draw("line", { class: "grid", x1: plotX(tick), x2: plotX(tick), y1: top, y2: bottom }),
      draw("line", { class: "grid", x1: left, x2: right, y1: plotY(tick), y2: plotY(tick) }),
      draw("text", { x: plotX(tick), y: bottom + 24, "text-anchor": "middle" }, [`${tick}%`]),
      draw("text", { x: left - 12, y: plotY(tick) + 4, "text-anchor": "end" }, [`${tick}%`]),
    ]),
    draw("line", { class: "diagonal", x1: left, y1: bottom, x2: right, y2: top }),
    draw(
      "text",
      { class: "zone-name", transform: `translate(${plotX(42)} ${plotY(5)}) rotate(-30.5)` },
      ["Covered but weakly tested"],
    ),
    draw("text", { class: "axis", x: plotX(50), y: bottom + 45 }, ["Line coverage"]),
    draw("text", { class: "axis", transform: `translate(12 ${plotY(50)}) rotate(-90)` }, [
      "Mutation score",
    ]),
  ];
}

/** @type {(part: Part) => [number, number]} */
const pointOf = (part) => [plotX(percentOf(part.lines) ?? 0), plotY(percentOf(part.score) ?? 0)];

/** @type {(part: Part, radius: number) => SVGElement} */
function plotPoint(part, radius) {
  const [x, y] = pointOf(part);
  const side = radius * 1.25;
  const shape =
    (gapOf(part) ?? 0) >= WIDE_GAP
      ? draw("path", {
          class: "wide",
          d: `M${x},${y - side} l${side},${1.7 * side} h${-2 * side} z`,
        })
      : draw("circle", { cx: x, cy: y, r: radius });
  const figures = `coverage ${formatPercent(percentOf(part.lines))}, score ${formatPercent(percentOf(part.score))}`;
  const title = draw("title", {}, [
    `${part.name}\n${figures}, ${countOf(part.score.total, "mutant")}`,
  ]);
  return draw("a", { href: addressOf(placeOf(part)), tabindex: -1 }, [shape, title]);
}

/** @type {(shown: Part[], radiusOf: (part: Part) => number) => SVGElement[]} The worst that have room. */
function plotLabels(shown, radiusOf) {
  /** @type {number[]} */
  const heights = [];
  const worst = shown
    .filter((part) => (gapOf(part) ?? 0) >= WIDE_GAP)
    .sort((a, b) => b.survived - a.survived);
  return worst.slice(0, 6).flatMap((part) => {
    const [x, y] = pointOf(part);
    if (y > PLOT.bottom - 30 && x < plotX(90)) return [];
    if (heights.some((height) => Math.abs(height - y) < 15)) return [];
    heights.push(y);
    const name = part.name.split("/").at(-1)?.split("::").slice(-2).join("::");
    return [draw("text", { class: "label", x: x - radiusOf(part) * 1.25 - 4, y: y + 3 }, [name])];
  });
}

/** @type {(all: Part[]) => SVGElement} */
function plotOf(all) {
  const shown = all
    .filter((part) => gapOf(part) !== null)
    .sort((a, b) => b.survived - a.survived)
    .slice(0, MOST_POINTS)
    .sort((a, b) => b.score.total - a.score.total);
  const largest = shown.length > 100 ? 8 : 12;
  const radiusOf = (/** @type {Part} */ part) =>
    2 + largest * Math.sqrt(part.score.total / shown[0].score.total);
  const attributes = {
    class: "plot",
    viewBox: `0 0 ${PLOT.width} ${PLOT.height}`,
    role: "group",
    "aria-label": "Line coverage against mutation score. The tables hold the same figures.",
  };
  return draw("svg", attributes, [
    ...plotFrame(),
    ...shown.map((part) => plotPoint(part, radiusOf(part))),
    ...plotLabels(shown, radiusOf),
  ]);
}
