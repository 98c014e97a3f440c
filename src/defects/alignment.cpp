#include "defects/alignment.h"

#include "support/text.h"

#include <algorithm>
#include <utility>

namespace assay {
namespace {

/// For each token of the earlier code, the position of the one that stands in its place, if any.
using Partners = std::vector<std::optional<std::size_t>>;

constexpr std::size_t longest_to_align = 1500; // It takes the square of this.

Partners align(Tokens earlier, Tokens now) {
  const std::size_t width = now.size() + 1;
  std::vector<std::size_t> cost((earlier.size() + 1) * width);
  const auto diagonal = [&](std::size_t i, std::size_t j) {
    const bool is_renamed = earlier[i - 1].is_word() && now[j - 1].is_word();
    const std::size_t price = is_renamed ? 1 : 3; // Two tokens of any other kind make no pair.
    return cost[((i - 1) * width) + j - 1] + (earlier[i - 1] == now[j - 1] ? 0 : price);
  };
  for (std::size_t i = 0; i <= earlier.size(); ++i) {
    for (std::size_t j = 0; j < width; ++j) {
      cost[(i * width) + j] = i == 0 || j == 0
                                  ? i + j
                                  : std::min({diagonal(i, j), cost[((i - 1) * width) + j] + 1,
                                              cost[(i * width) + j - 1] + 1});
    }
  }
  Partners partners(earlier.size());
  for (std::size_t i = earlier.size(), j = now.size(); i > 0 && j > 0;) {
    if (cost[(i * width) + j] == diagonal(i, j)) {
      partners[--i] = --j;
    } else if (cost[(i * width) + j] == cost[((i - 1) * width) + j] + 1) {
      --i;
    } else {
      --j;
    }
  }
  return partners;
}

bool is_keyword_of_statement(const CodeToken& token) {
  static const std::set<std::string_view> keywords{
      "if", "else", "for", "while", "do", "switch", "case", "break", "continue", "return", "goto"};
  return keywords.contains(token.text);
}

/// What has been put before the word at `at`, as when a field goes into `limits.` or a function
/// into `detail::`.
std::string new_prefix_of(std::size_t at, Tokens now, const Partners& partners) {
  const auto partner = partners[at];
  const auto previous = at > 0 ? partners[at - 1] : std::nullopt;
  if (!partner || !previous || *partner != *previous + 3 || !now[*partner - 2].is_word()) {
    return "";
  }
  const std::string_view joint = now[*partner - 1].text;
  return joint == "." || joint == "->" || joint == "::"
             ? std::string(now[*partner - 2].text).append(joint)
             : "";
}

/// A word counts as renamed if it is gone and the one in its place is new, or if it has the same
/// new prefix everywhere.
NewNames names_by_partners(Tokens earlier, Tokens now, const Partners& partners) {
  NewNames names;
  std::map<std::string_view, std::set<std::string>> prefixes;
  for (std::size_t i = 0; i < earlier.size(); ++i) {
    const auto partner = partners[i];
    if (partner && now[*partner] == earlier[i]) {
      prefixes[earlier[i].text].insert(earlier[i].is_word() ? new_prefix_of(i, now, partners) : "");
    } else if (partner && !is_keyword_of_statement(earlier[i]) &&
               !is_keyword_of_statement(now[*partner]) &&
               std::ranges::count(now, earlier[i]) == 0 &&
               std::ranges::count(earlier, now[*partner]) == 0) {
      names.emplace(earlier[i].text, now[*partner].text);
    }
  }
  for (const auto& [word, all] : prefixes) {
    if (all.size() == 1 && !all.begin()->empty()) {
      names.emplace(word, *all.begin() + std::string(word));
    }
  }
  return names;
}

/// The brackets that have no mate among these tokens.
std::string open_brackets(Tokens tokens) {
  std::string open;
  for (const CodeToken& token : tokens) {
    open += token.text.size() == 1 && contains("()[]{}", token.text) ? token.text : "";
    if (open.ends_with("()") || open.ends_with("[]") || open.ends_with("{}")) {
      open.resize(open.size() - 2);
    }
  }
  return open;
}

/// Where `part` of the earlier code lies now. Where it is empty, both neighbours must be there.
std::optional<Stretch> counterpart(Stretch part, const Partners& partners) {
  const auto partner = [&](std::size_t i) {
    return i < partners.size() ? partners[i] : std::nullopt;
  };
  const auto before = partner(part.begin - 1);
  const auto after = partner(part.end);
  if (part.size() == 0) {
    return before && after ? std::optional(Stretch{*after, *after}) : std::nullopt;
  }
  const auto first = partner(part.begin);
  const auto last = partner(part.end - 1);
  if ((!first && !before) || (!last && !after)) {
    return std::nullopt;
  }
  return Stretch{first.value_or(before.value_or(0) + 1), last ? *last + 1 : after.value_or(0)};
}

bool is_mostly_kept(Stretch part, Tokens earlier, Tokens now, const Partners& partners,
                    const NewNames& names) {
  std::size_t kept = 0;
  for (std::size_t i = part.begin; i < part.end; ++i) {
    const auto partner = partners[i];
    kept += partner && (now[*partner] == earlier[i] || names.contains(earlier[i].text)) ? 1 : 0;
  }
  return 5 * kept >= 3 * part.size();
}

std::optional<Edit> undo_with_context(const TokenChanges& changes, const TokenChange& change,
                                      const IndexedFile& file, Span scope, std::size_t context) {
  const Stretch window{change.after.begin - std::min(context, change.after.begin),
                       std::min(change.after.end + context, changes.after.tokens.size())};
  const Tokens earlier = window.in(changes.after);
  const Nearness found = nearest_in(file.tokens_in(scope), earlier);
  if (found.distance > earlier.size() / 2) {
    return std::nullopt;
  }
  const Tokens now = file.tokens_in(found.span);
  if (!nearest_in(changes.after.tokens, now).span.overlaps(span_of(earlier))) {
    return std::nullopt; // It descends from other code that looked alike.
  }
  const Partners partners = align(earlier, now);
  const NewNames names = names_by_partners(earlier, now, partners);
  const Stretch part{change.after.begin - window.begin, change.after.end - window.begin};
  const std::optional<Stretch> place = counterpart(part, partners);
  if (!place || place->begin > place->end || !is_mostly_kept(part, earlier, now, partners, names) ||
      open_brackets(now.subspan(place->begin, place->size())) !=
          open_brackets(change.after.in(changes.after))) {
    return std::nullopt;
  }
  const auto start = static_cast<std::size_t>(now.data() - file.tokens.data());
  const Span span = with_gaps(file, {start + place->begin, start + place->end});
  return Edit{file.name, span.begin, file.text_in(span),
              renamed(changes.before.text_in(with_gaps(changes.before, change.before)), names)};
}

} // namespace

NewNames new_names_in(Tokens earlier, Tokens now) {
  return std::max(earlier.size(), now.size()) <= longest_to_align
             ? names_by_partners(earlier, now, align(earlier, now))
             : NewNames();
}

std::string renamed(const std::string& code, const NewNames& names) {
  std::vector<Edit> edits;
  for (const CodeToken& token : tokens_of(code)) {
    if (const auto name = names.find(token.text); name != names.end()) {
      edits.push_back({"", token.span.begin, std::string(token.text), name->second});
    }
  }
  return apply_edits(edits, "", code);
}

Nearness nearest_in(Tokens code, Tokens wanted) {
  struct Cell {
    std::size_t distance;
    std::size_t start;
    auto operator<=>(const Cell&) const = default;
  };
  std::vector<Cell> column;
  for (std::size_t length = 0; length <= wanted.size(); ++length) {
    column.push_back({length, 0});
  }
  Nearness best;
  for (std::size_t end = 0; end < code.size(); ++end) {
    Cell diagonal = std::exchange(column[0], {0, end + 1});
    for (std::size_t i = 1; i < column.size(); ++i) {
      const Cell changed{diagonal.distance + (code[end] == wanted[i - 1] ? 0 : 1), diagonal.start};
      diagonal = column[i];
      column[i] = std::min({changed, Cell{column[i].distance + 1, column[i].start},
                            Cell{column[i - 1].distance + 1, column[i - 1].start}});
    }
    const Cell whole = column.back();
    const bool extends = whole.distance == best.distance && whole.start <= end &&
                         code[whole.start].span.begin == best.span.begin;
    if (whole.start <= end && (whole.distance < best.distance || extends)) {
      best = {whole.distance, span_of(code.subspan(whole.start, end + 1 - whole.start))};
    }
  }
  return best;
}

std::optional<Edit> undo_in_edited_code(const TokenChanges& changes, const TokenChange& change,
                                        const IndexedFile& now, Span scope) {
  // Much context tells look-alikes apart, and little is all that a heavy edit leaves.
  for (const std::size_t context : {60, 20}) {
    if (auto edit = change.after.size() <= longest_to_align
                        ? undo_with_context(changes, change, now, scope, context)
                        : std::nullopt) {
      return edit;
    }
  }
  return std::nullopt;
}

} // namespace assay
