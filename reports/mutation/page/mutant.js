// One mutant: its diff, its finding, and all that is known of it.

/** @type {(one: string, other: string) => [number, number]} The lengths that both begin and end with. */
function commonEnds(one, other) {
  const most = Math.min(one.length, other.length);
  const isInToken = (/** @type {string} */ pair) => /^(\w\w|[<>=!&|+-]{2})$/.test(pair);
  const splitsToken = (/** @type {(text: string) => number} */ at) =>
    [one, other].some((text) => isInToken(text.slice(at(text) - 1, at(text) + 1)));
  let head = 0;
  let tail = 0;
  while (head < most && one[head] === other[head]) head++;
  while (head > 0 && splitsToken(() => head)) head--;
  while (head + tail < most && one.at(-1 - tail) === other.at(-1 - tail)) tail++;
  while (tail > 0 && splitsToken((text) => text.length - tail)) tail--;
  return [head, tail];
}

/** @type {(hunk: Hunk) => {removed: string[], added: string[]}} Without their common indentation. */
function sidesOf([file, line, count, added]) {
  const removed = linesOf(file).slice(line - 1, line - 1 + count);
  const indentation = [...removed, ...added]
    .filter((text) => text.trim())
    .reduce((least, text) => Math.min(least, text.search(/\S/)), Infinity);
  const plain = (/** @type {string[]} */ lines) => lines.map((text) => text.slice(indentation));
  return { removed: plain(removed), added: plain(added) };
}

/** @type {(hunk: Hunk, most: number) => HTMLElement[]} */
function diffLines(hunk, most) {
  const { removed, added } = sidesOf(hunk);
  const ends = removed.length === 1 && added.length === 1 ? commonEnds(removed[0], added[0]) : null;
  const marked = (/** @type {string} */ text) => {
    if (!ends) return [text];
    const end = text.length - ends[1];
    return [
      text.slice(0, ends[0]),
      end > ends[0] && make("mark", [text.slice(ends[0], end)]),
      text.slice(end),
    ];
  };
  /** @type {(kind: string, sign: string, lines: string[]) => HTMLElement[]} */
  const side = (kind, sign, lines) => {
    const shown = lines.slice(0, lines.length > most ? most - 1 : most).map(marked);
    if (lines.length > most) shown.push([`… ${countOf(lines.length - shown.length, "more line")}`]);
    return shown.map((content) =>
      make(`div.${kind}`, [make("span.sign", [sign]), make("span", content)]),
    );
  };
  return [
    ...side("removed", "−", removed),
    ...(added.length ? side("added", "+", added) : side("added.muted", "", ["(removed)"])),
  ];
}

/** @type {(mutant: Mutant, most: number) => HTMLElement} */
function diffOf(mutant, most) {
  const label = (/** @type {Hunk} */ [file, line]) =>
    mutant.hunks.length > 1 && make("div.hunk", [`${data.files[file].name}:${line}`]);
  return make(
    "div.diff",
    mutant.hunks.flatMap((hunk) => [label(hunk), ...diffLines(hunk, most)]),
  );
}

/** @type {(mutant: Mutant) => string} */
const placeName = (mutant) => `${data.files[mutant.file].name}:${mutant.line}`;

/** @type {(mutant: Mutant) => Child[]} */
function tagsOf(mutant) {
  const change = mutant.undetected ? "Newly surviving" : "Newly killed";
  return [
    mutant.earlier && make("span.tag", [change], { title: `In the baseline: ${mutant.earlier}` }),
    mutant.witness && make("span.tag", ["Has a witness"]),
  ];
}

/** @type {(mutant: Mutant) => string | undefined} */
const cureOf = (mutant) => GAPS[mutant.finding?.gap ?? ""]?.cure ?? CAUSES[mutant.cause]?.cure;

/** @type {(finding: Finding) => Address} */
const mutantsOf = (finding) => ({ view: "mutants", finding: finding.rank });

/** @type {(word: string) => string} */
const shellWord = (word) =>
  /^[\w./=:,+@%-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;

/** @type {(title: string, text: string, selector: string) => HTMLElement} It breaks only at spaces. */
function copyable(title, text, selector) {
  const words = text.split(/(\s+)/).map((word, i) => (i % 2 ? word : make("span.nowrap", [word])));
  const code = make("pre", words, { tabindex: 0 });
  const copy = button("Copy", async () => {
    getSelection()?.selectAllChildren(code);
    const copied = await navigator.clipboard?.writeText(text).then(
      () => true,
      () => false,
    );
    copy.textContent = copied ? "Copied" : "Selected";
  });
  return make(`div.copyable.${selector}`, [make("span.muted", [title]), copy, code]);
}

/** @type {(set: number) => Child} */
function testList(set) {
  const count = countTests(set);
  if (count <= 3) return testsIn(set).join(", ");
  const details = make("details", [make("summary", [countOf(count, "test")])]);
  const list = () =>
    make(
      "ul.tests",
      testsIn(set).map((name) => make("li", [name])),
    );
  details.addEventListener("toggle", () => details.append(list()), { once: true });
  return details;
}

/** @type {(mutant: Mutant) => Child} How far its difference got, as the probe saw it. */
function progressOf({ undetected, cause, tests, infected }) {
  const reached = countTests(tests);
  if (!undetected || reached === 0) return null;
  const differs =
    infected > 0
      ? make("li", [`A value differs in ${withCommas(infected)}`])
      : make("li.muted", ["Values not compared"]);
  const rest =
    cause === "not_infected"
      ? [make("li.stopped", ["No value differs"])]
      : [differs, make("li.stopped", ["No test fails"])];
  return make("ol.progress", [make("li", [`Runs in ${countOf(reached, "test")}`]), ...rest], {
    "aria-label": "How far the difference gets",
  });
}

/** @type {(mutant: Mutant) => Child} */
function findingNote({ finding, reason }) {
  if (!finding || finding.mutants.length === 1) return null;
  const isStatement = finding.gap === "statement";
  return make("p", [
    "One of ",
    link(mutantsOf(finding), [countOf(finding.mutants.length, "mutant")]),
    isStatement ? " in this statement." : ". ",
    !isStatement && finding.reason !== reason && sentence(finding.reason),
  ]);
}

/** @type {(mutant: Mutant) => HTMLElement} */
function factsOf(mutant) {
  /** @type {[string, Child][]} */
  const facts = [
    ["Difference", mutant.trail],
    ["Finding", findingNote(mutant)],
    ["Simulates", mutant.story],
    ["Evidence", `${mutant.evidence} (${data.evidence[mutant.evidence]})`],
    ["Group", mutant.group],
    ["Judgment", mutant.judgment !== mutant.reason && capitalised(mutant.judgment)],
    ["Killed by", mutant.killedBy],
    ["Reached by", testList(mutant.tests)],
    ["Witness", capitalised(mutant.search)],
  ];
  return make(
    "dl.facts",
    facts.flatMap(([label, value]) => (value ? [make("dt", [label]), make("dd", [value])] : [])),
  );
}

/** @type {(mutant: Mutant) => Child[]} */
function commandsFor(mutant) {
  const id = shellWord(mutant.id);
  const canBeFollowed =
    mutant.cause === "not_noticed" && countTests(mutant.tests) > 0 && !mutant.trail;
  return [
    canBeFollowed && copyable("Follow the difference further", `assay show ${id}`, "follow"),
    mutant.status !== "ignored" &&
      copyable(
        "Reproduce",
        data.reproduce.replace(" ID", () => ` ${id}`),
        "command",
      ),
  ];
}

/** @type {(mutant: Mutant, id: HTMLElement) => HTMLElement} */
const cardHead = (mutant, id) =>
  make("div.card-head", [
    badge(mutant.status),
    make("span.kind", [mutant.kind]),
    ...tagsOf(mutant),
    id,
  ]);

/** @type {(mutant: Mutant, list: Address) => HTMLElement} */
const closedCard = (mutant, list) =>
  link(
    { ...list, mutant: mutant.id },
    [cardHead(mutant, make("span.id", [mutant.id])), diffOf(mutant, 2)],
    "a.card",
  );

/** @type {(mutant: Mutant, list: Address) => HTMLElement} */
const openCard = (mutant, list) =>
  make("article.card.open", [
    cardHead(mutant, link({ ...list, mutant: mutant.id }, [mutant.id], "a.id")),
    diffOf(mutant, 14),
    make("p.reason", [mutant.reason && sentence(mutant.reason)]),
    progressOf(mutant),
    factsOf(mutant),
    mutant.witness && copyable("The witness", mutant.witness, "witness"),
    ...commandsFor(mutant),
  ]);
