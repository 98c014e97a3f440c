#include "defects/hunk_kinds.h"

#include "support/text.h"

#include <algorithm>
#include <array>
#include <set>

namespace assay {
namespace {

using Words = std::set<std::string_view>;

bool is_one_of(std::string_view word, std::string_view spaced_list) {
  return contains(spaced_list, " " + std::string(word) + " ");
}

bool is_type_at(const IndexedFile& file, std::size_t at) {
  return at < file.tokens.size() && file.tokens[at].is_word() &&
         !is_one_of(file.tokens[at].text,
                    " return else case goto do sizeof new delete throw not and or ");
}

/// The start of the statement in which this comma stands outside any brackets, if it does.
std::optional<std::size_t> statement_with_comma(const IndexedFile& file, std::size_t comma) {
  int depth = 0;
  for (std::size_t at = comma; at-- > 0 && depth >= 0;) {
    const std::string_view text = file.tokens[at].text;
    if (is_one_of(text, " ; { } ")) {
      return at + 1;
    }
    depth += (is_one_of(text, " ) ] ") ? 1 : 0) - (is_one_of(text, " ( [ ") ? 1 : 0);
  }
  return std::nullopt;
}

/// By its looks: it follows a type or `#define`, or a comma in a list of such names.
bool is_declared_at(const IndexedFile& file, std::size_t position) {
  std::size_t before = position;
  while (before > 0 && is_one_of(file.tokens[before - 1].text, " * & ")) {
    --before;
  }
  if (before-- == 0 || !file.tokens[position].is_word()) {
    return false;
  }
  if (file.tokens[before].text == ",") {
    const std::optional<std::size_t> start = statement_with_comma(file, before);
    return start && is_type_at(file, *start) &&
           (is_type_at(file, *start + 1) || file.tokens[*start + 1].text == "*");
  }
  // In `x = a * b`, what stands before the seeming type gives the product away.
  const bool may_be_product = before + 1 < position && before > 0 &&
                              !is_type_at(file, before - 1) &&
                              !is_one_of(file.tokens[before - 1].text, " ; { } ( , :: ");
  return is_type_at(file, before) && !may_be_product;
}

/// Higher binds tighter. 0 for what is no binary operator.
std::size_t precedence_of(std::string_view text) {
  constexpr std::array levels{" = += -= ", " ? ",     " || ",    " && ",        " | ",
                              " ^ ",       " & ",     " == != ", " < <= > >= ", " << >> ",
                              " + - ",     " * / % ", " ! ~ "};
  const auto* const level =
      std::ranges::find_if(levels, [&](const char* list) { return is_one_of(text, list); });
  return level == levels.end() ? 0 : static_cast<std::size_t>(level - levels.begin()) + 1;
}

/// Whether the parenthesis that opens here keeps an operator beside it from taking a part of what
/// it holds. In a macro, that may be any operator around its use or in an argument.
bool groups(const IndexedFile& file, std::size_t open) {
  const std::vector<CodeToken>& tokens = file.tokens;
  if (open == 0 || is_type_at(file, open - 1) || tokens[open].in_directive) {
    return tokens[open].in_directive;
  }
  std::size_t loosest = SIZE_MAX;
  std::size_t at = open + 1;
  for (int depth = 0; at + 1 < tokens.size() && (depth > 0 || tokens[at].text != ")"); ++at) {
    depth += (tokens[at].text == "(" ? 1 : 0) - (tokens[at].text == ")" ? 1 : 0);
    const bool is_binary = precedence_of(tokens[at - 1].text) == 0 && at > open + 1 &&
                           tokens[at + 1].text != ")" && precedence_of(tokens[at].text) > 0;
    loosest = depth == 0 && is_binary ? std::min(loosest, precedence_of(tokens[at].text)) : loosest;
  }
  return loosest < precedence_of(tokens[open - 1].text) +
                       (is_one_of(tokens[open - 1].text, " - / % ") ? 1 : 0) ||
         (at + 1 < tokens.size() && loosest < precedence_of(tokens[at + 1].text));
}

/// One side of one change.
struct Content {
  Content(const IndexedFile& file, Stretch stretch) {
    for (std::size_t at = stretch.begin; at < stretch.end; ++at) {
      const CodeToken& token = file.tokens[at];
      if (is_one_of(token.text, " static_cast reinterpret_cast const_cast ")) {
        while (at + 1 < stretch.end && file.tokens[at + 1].text != "(") {
          ++at;
        }
      } else if (computes(token) || (token.text == "(" && groups(file, at))) {
        sequence.push_back(is_one_of(token.text, " NULL nullptr ") ? "0" : token.text);
        if (is_declared_at(file, at)) {
          declared.insert(token.text);
        }
      }
    }
  }

  std::vector<std::string_view> sequence;
  Words declared;
};

struct Hunk {
  Content removed;
  Content added;
};

class Classifier {
public:
  explicit Classifier(const std::vector<Hunk>& hunks) : hunks_(hunks) {
    for (const Hunk& hunk : hunks) {
      old_names_.insert(hunk.removed.declared.begin(), hunk.removed.declared.end());
      new_names_.insert(hunk.added.declared.begin(), hunk.added.declared.end());
    }
  }

  HunkKind kind_of(const Hunk& hunk) const {
    const auto is_same_or_renamed = [&](std::string_view old_word, std::string_view new_word) {
      return old_word == new_word ||
             (old_names_.contains(old_word) && new_names_.contains(new_word));
    };
    if (std::ranges::equal(hunk.removed.sequence, hunk.added.sequence, is_same_or_renamed)) {
      return HunkKind::cosmetic;
    }
    const Words lost = only_in(hunk.removed, hunk.added, old_names_);
    const Words gained = only_in(hunk.added, hunk.removed, new_names_);
    if (lost.empty() && gained.empty()) { // The same parts in another order, or under a name.
      return uses_any(hunk.removed, old_names_) || uses_any(hunk.added, new_names_)
                 ? HunkKind::moved
                 : HunkKind::behaviour;
    }
    // Two hunks that trade values with each other move nothing.
    if ((lost.empty() || gained.empty()) && is_in_another(hunk, lost, &Hunk::added) &&
        is_in_another(hunk, gained, &Hunk::removed)) {
      return HunkKind::moved;
    }
    constexpr std::size_t much = 4;
    return lost.size() >= much && !hunk.added.sequence.empty() ? HunkKind::rewritten
                                                               : HunkKind::behaviour;
  }

private:
  /// Without the names that the change declares, and what it takes to pass a value on.
  static Words only_in(const Content& one, const Content& other, const Words& declared) {
    Words words(one.sequence.begin(), one.sequence.end());
    const Words others(other.sequence.begin(), other.sequence.end());
    std::erase_if(words, [&](std::string_view word) {
      return others.contains(word) || declared.contains(word) ||
             is_one_of(word, " = ( else return # define ");
    });
    return words;
  }

  static bool uses_any(const Content& content, const Words& names) {
    return std::ranges::any_of(content.sequence,
                               [&](std::string_view word) { return names.contains(word); });
  }

  bool is_in_another(const Hunk& own, const Words& words, Content Hunk::* side) const {
    return words.empty() || std::ranges::any_of(hunks_, [&](const Hunk& other) {
             return &other != &own && std::ranges::all_of(words, [&](std::string_view word) {
               return std::ranges::count((other.*side).sequence, word) > 0;
             });
           });
  }

  const std::vector<Hunk>& hunks_;
  Words old_names_;
  Words new_names_;
};

/// The word after the `#`, if a directive begins at this token.
std::string_view directive_at(const IndexedFile& file, std::size_t at) {
  const std::vector<CodeToken>& tokens = file.tokens;
  if (at + 1 >= tokens.size() || tokens[at].text != "#") {
    return "";
  }
  const std::size_t line = file.lines.start_of(file.lines.line_of(tokens[at].span.begin));
  return at == 0 || tokens[at - 1].span.end <= line ? tokens[at + 1].text : "";
}

bool begins_in_macro_body(const IndexedFile& file, Stretch stretch) {
  if (stretch.size() == 0 || !file.tokens[stretch.begin].in_directive) {
    return false;
  }
  std::size_t start = stretch.begin;
  while (start > 0 && directive_at(file, start).empty()) {
    --start;
  }
  return directive_at(file, start) == "define" && stretch.begin >= start + 3;
}

bool begins_in_initialiser(const IndexedFile& file, std::size_t position,
                           const std::vector<FunctionSpan>& functions) {
  bool has_value = false;
  for (std::size_t at = position; at-- > 0;) {
    const CodeToken& token = file.tokens[at];
    if (token.text == "enum") { // A new enumerator does nothing by itself.
      return file.tokens[position - 1].text == "=";
    }
    if (token.text == ";" || token.in_directive ||
        function_around(functions, token.span) != nullptr) {
      break;
    }
    has_value = has_value || token.text == "=";
  }
  return has_value;
}

} // namespace

std::vector<std::vector<HunkKind>> kinds_of_hunks(const std::vector<const TokenChanges*>& files) {
  std::vector<Hunk> hunks;
  for (const TokenChanges* file : files) {
    for (const TokenChange& change : file->all) {
      hunks.push_back({{file->before, change.before}, {file->after, change.after}});
    }
  }
  const Classifier classifier(hunks);
  std::vector<std::vector<HunkKind>> kinds;
  auto next = hunks.begin();
  for (const TokenChanges* file : files) {
    std::generate_n(std::back_inserter(kinds.emplace_back()), file->all.size(),
                    [&] { return classifier.kind_of(*next++); });
  }
  return kinds;
}

bool computes(const CodeToken& token) {
  return !token.text.ends_with("_t") &&
         !is_one_of(token.text,
                    " ( ) { } ; , :: std void bool char short int long signed unsigned float double"
                    " auto struct enum const constexpr volatile static inline extern register"
                    " restrict noexcept override final typename ");
}

bool changes_a_definition(const TokenChanges& changes, const TokenChange& change,
                          const std::vector<FunctionSpan>& functions) {
  return begins_in_macro_body(changes.before, change.before) ||
         begins_in_macro_body(changes.after, change.after) ||
         begins_in_initialiser(changes.after, change.after.begin, functions);
}

std::optional<Span> conditional_branch_around(const IndexedFile& file, std::size_t token) {
  const std::vector<CodeToken>& tokens = file.tokens;
  std::vector<std::size_t> open; // Where the branch at hand of each `#if` begins.
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    const std::string_view directive = directive_at(file, at);
    if (!open.empty() && (directive.starts_with("el") || directive == "endif")) {
      const std::size_t begin = open.back();
      open.pop_back();
      const bool is_guard = directive_at(file, begin) == "ifndef" && begin + 5 < tokens.size() &&
                            directive_at(file, begin + 3) == "define" &&
                            tokens[begin + 2] == tokens[begin + 5];
      if (begin < token && token <= at && !is_guard) {
        return Span{tokens[begin].span.begin, tokens[at].span.begin};
      }
    }
    if (directive.starts_with("if") || directive.starts_with("el")) {
      open.push_back(at);
    }
  }
  return std::nullopt;
}

} // namespace assay
