// A file's source, with coverage and mutants in the margin, beside the mutants of the chosen line.

/** Lines are drawn in blocks, each when it comes near the window, so that a long file opens at once. */
const BLOCK_SIZE = 200;
const LINE_HEIGHT = 20;
const FEW_PER_LINE = 3;

class SourceView {
  /** @param {number} file */
  constructor(file) {
    const { name, lines, branches } = data.files[file];
    this.file = file;
    this.name = name;
    this.pieces = highlight(linesOf(file).join("\n"));
    this.coverage = new Map(lines.map(([line, covered, tests]) => [line, { covered, tests }]));
    this.partlyTaken = new Set(branches.filter(([, taken]) => !taken).map(([line]) => line));
    this.mutants = mutants.filter((mutant) => mutant.file === file);
    this.mutants.sort(
      (a, b) => a.line - b.line || (a.rank || Infinity) - (b.rank || Infinity) || 0,
    );
    /** @type {Map<number, Mutant[]>} */
    this.byLine = new Map();
    for (const mutant of this.mutants)
      this.byLine.set(mutant.line, [...(this.byLine.get(mutant.line) ?? []), mutant]);
    /** @type {Mutant | undefined} */
    this.chosen = undefined;
    this.line = 0;
    this.blocks = this.makeBlocks();
    this.side = make("aside.side", [], { "aria-live": "polite" });
    this.element = make("div.source-page", [
      this.head(),
      make("div.source", this.blocks),
      this.side,
    ]);
  }

  head() {
    const part = parts.files.find((one) => one.file === this.file) ?? emptyPart("", 0, 0, false);
    const step = (/** @type {string} */ label, /** @type {number} */ direction) => {
      const button = make("button", [label], { type: "button" });
      button.addEventListener("click", () => this.step(direction));
      return button;
    };
    return make("div.source-head", [
      make("h1.mono", [this.name]),
      make("span.muted", ["Line coverage"]),
      meter(part.lines, "coverage"),
      make("span.muted", ["Mutation score"]),
      meter(part.score, "score"),
      make("span.count", [`${withCommas(part.survived + part.unreached)} undetected`]),
      make("div.switch", [step("↑ Previous (k)", -1), step("↓ Next (j)", 1)]),
    ]);
  }

  makeBlocks() {
    const blocks = Array.from({ length: Math.ceil(this.pieces.length / BLOCK_SIZE) }, () =>
      make("div"),
    );
    const observer = new IntersectionObserver(
      (entries) =>
        entries.forEach(
          (entry) =>
            entry.isIntersecting &&
            this.drawBlock(blocks.findIndex((block) => block === entry.target)),
        ),
      { rootMargin: "1000px" },
    );
    blocks.forEach((block, index) => {
      block.style.minHeight = `${Math.min(BLOCK_SIZE, this.pieces.length - index * BLOCK_SIZE) * LINE_HEIGHT}px`;
      observer.observe(block);
    });
    return blocks;
  }

  /** @param {number} index */
  drawBlock(index) {
    const block = this.blocks[index];
    const first = index * BLOCK_SIZE;
    if (block.children.length === 0) {
      block.append(
        ...this.pieces
          .slice(first, first + BLOCK_SIZE)
          .map((pieces, i) => this.drawLine(first + i + 1, pieces)),
      );
    }
    return block;
  }

  /** @param {number} line */
  coverageMark(line) {
    const coverage = this.coverage.get(line);
    if (!coverage) return make("span.ran");
    if (!coverage.covered)
      return make("span.ran.never", ["0×"], { title: "No test runs this line" });
    const count = Math.max(1, countTests(coverage.tests));
    const partly = this.partlyTaken.has(line);
    const title = `Run by ${countOf(count, "test")}${partly ? "; a branch is never taken" : ""}`;
    return make(`span.ran.${partly ? "partly" : "fully"}`, [`${partly ? "◐" : ""}${count}×`], {
      title,
    });
  }

  /** @param {number} line @param {Piece[]} pieces */
  drawLine(line, pieces) {
    const here = this.byLine.get(line) ?? [];
    const kinds = Object.keys(STATUSES).filter((status) =>
      here.some((mutant) => mutant.status === status),
    );
    const marks = kinds.slice(0, 2).map((status) => {
      const count = here.filter((mutant) => mutant.status === status).length;
      return make(`span.${status}`, [`${STATUSES[status].mark}${count}`]);
    });
    const state = { file: this.name, line };
    const margin = link(state, marks, "a.marks");
    margin.title = kinds.map((status) => STATUSES[status].label).join(", ");
    const number = link(state, [line], "a.line-number");
    margin.tabIndex = number.tabIndex = -1;
    const code = make(
      "code",
      pieces.map(([kind, text]) => (kind ? make(`span.${kind}`, [text]) : text)),
    );
    code.addEventListener(
      "click",
      () => getSelection()?.isCollapsed && (location.hash = addressOf(state)),
    );
    return make(`div.line.${kinds[0] === "survived" ? "has-survivor" : ""}`, [
      number,
      this.coverageMark(line),
      margin,
      code,
    ]);
  }

  /** @param {number} line 0 for none. @param {Mutant | undefined} mutant */
  select(line, mutant) {
    const here = this.byLine.get(line) ?? [];
    this.line = line;
    this.chosen = mutant ?? here[0];
    this.side.replaceChildren(
      ...(line
        ? this.details(here)
        : [make("h2", ["Choose a line, or press j for the next undetected mutant"])]),
      this.legend(!line),
    );
    this.side.scrollTop = 0;
    this.element.querySelector(".line.chosen")?.classList.remove("chosen");
    if (line < 1 || line > this.pieces.length) return;
    const row = this.drawBlock(Math.floor((line - 1) / BLOCK_SIZE)).children[
      (line - 1) % BLOCK_SIZE
    ];
    row.classList.add("chosen");
    const { top } = row.getBoundingClientRect();
    if (top < 130 || top > innerHeight * 0.9) scrollBy(0, top - innerHeight * 0.35);
  }

  /** @param {Mutant[]} here */
  details(here) {
    const coverage = this.coverage.get(this.line);
    const name = data.files[this.file].functions.findLast(
      ({ first, last }) => first <= this.line && this.line <= last,
    )?.name;
    const others = here
      .filter((mutant) => mutant !== this.chosen)
      .map((mutant) => mutantCard(mutant, false));
    const rest = others.splice(FEW_PER_LINE - 1);
    return [
      make("h2", [`Line ${this.line}`, name && make("span.muted.mono", [` in ${name}`])]),
      this.chosen ? mutantCard(this.chosen, true) : make("p.muted", ["This line has no mutant."]),
      !this.chosen &&
        coverage?.covered &&
        make("dl.facts", [make("dt", ["Run by"]), make("dd", [testList(coverage.tests)])]),
      ...others,
      rest.length > 0 &&
        make("details.stack", [make("summary", [`${rest.length} more on this line`]), ...rest]),
    ].filter((node) => node instanceof Node);
  }

  /** @param {boolean} isOpen */
  legend(isOpen) {
    const coverage = [
      [make("span.ran.fully", ["3×"]), "Three tests run the line."],
      [make("span.ran.partly", ["◐3×"]), "They leave a branch untaken."],
      [make("span.ran.never", ["0×"]), "No test runs it."],
    ];
    return make(
      "details",
      [
        make("summary", ["What the margin shows"]),
        make("dl.facts", [
          ...coverage.flatMap(([mark, words]) => [make("dt", [mark]), make("dd", [words])]),
          ...statusLegend(),
        ]),
      ],
      isOpen ? { open: "" } : {},
    );
  }

  /** To the next or the previous undetected mutant. @param {number} direction */
  step(direction) {
    const open = this.mutants.filter((mutant) => mutant.undetected);
    const at = this.chosen ? open.indexOf(this.chosen) : -1;
    const nearest =
      direction > 0
        ? open.find((one) => one.line >= this.line)
        : open.findLast((one) => one.line <= this.line);
    const next = at < 0 ? nearest : open[at + direction];
    if (next) location.replace(addressOf({ mutant: next.id }));
  }
}

function statusLegend() {
  return Object.entries(STATUSES).flatMap(([status, { meaning }]) => [
    make("dt", [badge(status)]),
    make("dd", [meaning]),
  ]);
}
