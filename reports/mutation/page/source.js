// A file's source, with coverage and mutants in the margin, beside the mutants of the chosen line.

/** Lines are drawn in blocks, each when it comes near the window, so that a long file opens at once. */
const BLOCK_SIZE = 200;
const LINE_HEIGHT = 20;
const FEW_PER_LINE = 3;

/** The mutants that Next and Previous go through, and the reader's place among them. */
class Walk {
  /** @param {Mutant[]} mutants @param {Address} list Empty if they are not those of a list. */
  constructor(mutants, list) {
    this.mutants = mutants;
    this.list = list;
    this.at = -1;
  }

  get isOfList() {
    return "view" in this.list;
  }

  /** A look at a mutant that is not in a list keeps the place in it. @param {Mutant | undefined} mutant */
  visit(mutant) {
    const at = mutant ? this.mutants.indexOf(mutant) : -1;
    if (at >= 0 || !this.isOfList) this.at = at;
  }

  /** @param {number} direction @param {number} line @returns {Mutant | undefined} */
  next(direction, line) {
    if (this.at >= 0 || this.isOfList) return this.mutants[this.at + direction];
    return direction > 0
      ? this.mutants.find((one) => one.line >= line)
      : this.mutants.findLast((one) => one.line <= line);
  }
}

class SourceView {
  /** @param {number} file @param {Walk | undefined} walk By default, through the file's lines. */
  constructor(file, walk) {
    const { name, lines, branches, inScope } = data.files[file];
    this.file = file;
    this.name = name;
    this.pieces = highlight(linesOf(file).join("\n"));
    this.coverage = new Map(lines.map(([line, covered, tests]) => [line, { covered, tests }]));
    this.partlyTaken = new Set(branches.filter(([, taken]) => !taken).map(([line]) => line));
    this.inScope = new Set(inScope);
    const own = mutants
      .filter((mutant) => mutant.file === file)
      .sort((a, b) => a.line - b.line || (a.rank || Infinity) - (b.rank || Infinity) || 0);
    this.byLine = Map.groupBy(own, (mutant) => mutant.line);
    this.walk =
      walk ??
      new Walk(
        own.filter((mutant) => mutant.undetected),
        {},
      );
    /** @type {Mutant | undefined} */
    this.chosen = undefined;
    this.line = 0;
    this.blocks = this.makeBlocks();
    this.position = make("span.position");
    this.previous = button("↑ Previous", () => this.step(-1), "button.previous");
    this.next = button("↓ Next", () => this.step(1), "button.next");
    this.head = this.makeHead();
    this.side = make("section.side", [], {
      "aria-label": "The chosen line",
      "aria-live": "polite",
    });
    const source = make("section.source", this.blocks, { "aria-label": "Source", tabindex: 0 });
    this.element = make("div.source-page", [this.head, source, this.side]);
  }

  makeHead() {
    const part = parts.files.find((one) => one.file === this.file) ?? emptyPart("", 0, 0, false);
    const { list, isOfList } = this.walk;
    return make("div.source-head", [
      make("h1.mono", [this.name]),
      make("div.figures", [
        make("span.muted", ["Line coverage"]),
        meter(part.lines, "coverage"),
        make("span.muted", [data.scoreTitle]),
        meter(part.score, "score"),
      ]),
      make("div.steps", [
        isOfList && link(list, ["← List"]),
        this.position,
        make("div.switch", [this.previous, this.next]),
      ]),
    ]);
  }

  showPosition() {
    const { mutants: all, at, isOfList } = this.walk;
    const place = at >= 0 && all[at] === this.chosen ? `${withCommas(at + 1)} of ` : "";
    const noun = isOfList ? "" : " undetected";
    this.position.textContent = `${place}${withCommas(all.length)}${noun}`;
    this.previous.ariaDisabled = String(!this.walk.next(-1, this.line));
    this.next.ariaDisabled = String(!this.walk.next(1, this.line));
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
    const state = { ...this.walk.list, file: this.name, line };
    const margin = here.length > 0 ? link(state, marks, "a.marks") : make("span.marks");
    const number = link(state, [line], "a.line-number");
    if (here.length > 0) margin.title = kinds.map((status) => STATUSES[status].label).join(", ");
    margin.tabIndex = number.tabIndex = -1;
    const code = make(
      "code",
      pieces.map(([kind, text]) => (kind ? make(`span.${kind}`, [text]) : text)),
    );
    code.addEventListener(
      "click",
      () => getSelection()?.isCollapsed && (location.hash = addressOf(state)),
    );
    const survival = kinds[0] === "survived" ? "has-survivor" : "";
    return make(`div.line.${survival}.${this.inScope.has(line) ? "in-scope" : ""}`, [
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
    this.walk.visit(this.walk.isOfList ? mutant : this.chosen);
    this.showPosition();
    this.side.replaceChildren(
      ...(line
        ? this.details(here)
        : [make("h2", ["Choose a line, or press j for the next mutant"])]),
      this.legend(!line),
    );
    this.side.scrollTop = 0;
    this.element.querySelector(".line.chosen")?.classList.remove("chosen");
    if (line < 1 || line > this.pieces.length) return;
    const row = this.drawBlock(Math.floor((line - 1) / BLOCK_SIZE)).children[
      (line - 1) % BLOCK_SIZE
    ];
    row.classList.add("chosen");
    this.scrollToShow(row);
  }

  /** In a narrow window, the details lie over the foot of the source. @param {Element} row */
  scrollToShow(row) {
    const side = this.side.getBoundingClientRect();
    const floor = side.left > 0 ? innerHeight : innerHeight - side.height;
    const ceiling = this.head.getBoundingClientRect().bottom;
    const { top } = row.getBoundingClientRect();
    if (top < ceiling + LINE_HEIGHT || top > floor - 3 * LINE_HEIGHT)
      scrollBy(0, top - (ceiling + (floor - ceiling) / 3));
  }

  whyNoMutant() {
    const { scope, chosen_from: chosenFrom } = data.summary;
    if (scope && !this.inScope.has(this.line))
      return `This line was not scored. The run covers only the lines with a +: ${scope}.`;
    return chosenFrom
      ? `This run took only some of ${countOf(chosenFrom, "mutant")}, and none on this line.`
      : "This line has no mutant.";
  }

  /** @param {Mutant[]} here */
  details(here) {
    const coverage = this.coverage.get(this.line);
    const name = data.files[this.file].functions.findLast(
      ({ first, last }) => first <= this.line && this.line <= last,
    )?.name;
    const others = here
      .filter((mutant) => mutant !== this.chosen)
      .map((mutant) => closedCard(mutant, this.walk.list));
    const rest = others.splice(FEW_PER_LINE - 1);
    return [
      make("h2", [`Line ${this.line}`, name && make("span.muted.mono", [` in ${name}`])]),
      this.chosen ? openCard(this.chosen, this.walk.list) : make("p.muted", [this.whyNoMutant()]),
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
      ...(data.summary.scope
        ? [[make("span.scope-mark", ["+"]), `Code that is scored: ${data.summary.scope}.`]]
        : []),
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

  /** It takes no entry of the history, so that Back leads to the list. @param {number} direction */
  step(direction) {
    const next = this.walk.next(direction, this.line);
    if (next) replaceAddress({ ...this.walk.list, mutant: next.id });
  }
}

function statusLegend() {
  return Object.entries(STATUSES).flatMap(([status, { meaning }]) => [
    make("dt", [badge(status)]),
    make("dd", [meaning]),
  ]);
}
