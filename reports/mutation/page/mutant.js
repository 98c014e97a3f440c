// One mutant: its diff, and all that is known of it.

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

/** @type {(mutant: Mutant) => Child} */
function baselineNote(mutant) {
  const note = mutant.undetected ? "Newly surviving" : "Newly killed";
  return (
    mutant.earlier && make("span.tag", [note], { title: `In the baseline: ${mutant.earlier}` })
  );
}

/** @type {(mutant: Mutant) => string} */
function reproduceCommand({ id }) {
  const word = /^[\w./=:,+@%-]+$/.test(id) ? id : `'${id.replaceAll("'", "'\\''")}'`;
  return data.reproduce.replace(" ID", () => ` ${word}`);
}

/** @type {(command: string) => HTMLElement} */
function copyable(command) {
  const code = make("code", [command]);
  const button = make("button", ["Copy"], { type: "button" });
  button.addEventListener("click", async () => {
    getSelection()?.selectAllChildren(code);
    const copied = await navigator.clipboard?.writeText(command).then(
      () => true,
      () => false,
    );
    button.textContent = copied ? "Copied" : "Selected";
  });
  return make("div.command", [code, button]);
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

/** @type {(mutant: Mutant) => HTMLElement} */
function factsOf(mutant) {
  /** @type {[string, Child][]} */
  const facts = [
    ["Simulates", mutant.story],
    ["Evidence", `${mutant.evidence} (${data.evidence[mutant.evidence]})`],
    ["Group", mutant.group],
    ["Judgment", mutant.judgment !== mutant.reason && capitalised(mutant.judgment)],
    ["Killed by", mutant.killedBy],
    ["Reached by", testList(mutant.tests)],
    ["Witness", capitalised(mutant.search)],
    ["Its test", mutant.witness && copyable(mutant.witness)],
    ["Reproduce", mutant.status !== "ignored" && copyable(reproduceCommand(mutant))],
  ];
  return make(
    "dl.facts",
    facts.flatMap(([label, value]) => (value ? [make("dt", [label]), make("dd", [value])] : [])),
  );
}

/** @type {(mutant: Mutant, isOpen: boolean) => HTMLElement} */
function mutantCard(mutant, isOpen) {
  const head = make("div.card-head", [
    badge(mutant.status),
    make("span.kind", [mutant.kind]),
    baselineNote(mutant),
    isOpen ? link({ mutant: mutant.id }, [mutant.id], "a.id") : make("span.id", [mutant.id]),
  ]);
  if (!isOpen) return link({ mutant: mutant.id }, [head, diffOf(mutant, 2)], "a.card");
  return make("article.card.open", [
    head,
    diffOf(mutant, 14),
    make("p.reason", [capitalised(mutant.reason)]),
    factsOf(mutant),
  ]);
}
