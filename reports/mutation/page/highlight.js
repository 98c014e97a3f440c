// Colours C and C++ by its tokens alone.

const KEYWORDS = new Set(
  `alignas alignof auto bool break case catch char class co_await co_return co_yield concept const
  const_cast consteval constexpr constinit continue decltype default delete do double dynamic_cast
  else enum explicit extern false final float for friend goto if inline int long mutable namespace
  new noexcept nullptr NULL operator override private protected public register reinterpret_cast
  requires restrict return short signed sizeof static static_assert static_cast struct switch
  template this thread_local throw true try typedef typeid typename union unsigned using virtual
  void volatile while`.split(/\s+/),
);

const TOKEN_KINDS = {
  comment: /\/\/.*|\/\*[^]*?(?:\*\/|$(?![^]))/,
  text: /R"(?<fence>[^(\s]{0,16})\([^]*?\)\k<fence>"|"(?:\\[^]|[^"\\\n])*"|'(?:\\.|[^'\\\n])+'/,
  directive: /^[ \t]*#[ \t]*\w+/,
  number: /\d(?:[eEpP][+-]|[\w.]|'\w)*/,
  word: /[A-Za-z_]\w*/,
};
const TOKEN = new RegExp(
  Object.entries(TOKEN_KINDS)
    .map(([kind, pattern]) => `(?<${kind}>${pattern.source})`)
    .join("|"),
  "gm",
);

/** @typedef {[kind: string, text: string]} Piece */

/**
 * The pieces of each line. A comment or a string can run over several.
 * @type {(source: string) => Piece[][]}
 */
function highlight(source) {
  /** @type {Piece[][]} */
  const lines = [[]];
  const add = (/** @type {string} */ kind, /** @type {string} */ text) =>
    text.split("\n").forEach((part, index) => {
      if (index > 0) lines.push([]);
      if (part) lines[lines.length - 1].push([kind, part]);
    });
  let done = 0;
  for (const match of source.matchAll(TOKEN)) {
    const kind = Object.keys(TOKEN_KINDS).find((name) => match.groups?.[name] !== undefined) ?? "";
    if (kind !== "word" || KEYWORDS.has(match[0])) {
      add("", source.slice(done, match.index));
      add(kind, match[0]);
      done = match.index + match[0].length;
    }
  }
  add("", source.slice(done));
  return lines;
}
