#include "rewrite/suppression.h"

#include "rewrite/planner.h"
#include "rewrite/syntax/source_text.h"
#include "support/error.h"
#include "support/line_index.h"
#include "support/text.h"

#include <algorithm>

namespace assay {
namespace {

struct Directive {
  std::string verb;
  std::optional<std::vector<MutantKind>> kinds;
  std::string reason;
};

/// What follows `assay:`, if the comment begins with that.
std::optional<std::string_view> addressed_to_assay(std::string_view comment) {
  constexpr std::string_view address = "assay:";
  if (comment.starts_with("/*") && comment.ends_with("*/")) {
    comment.remove_suffix(2);
  }
  comment.remove_prefix(std::min(comment.find_first_not_of("/*!< \t"), comment.size()));
  return comment.starts_with(address) ? std::optional(trim(comment.substr(address.size())))
                                      : std::nullopt;
}

Directive read_directive(std::string_view text, const std::string& place) {
  const std::size_t dashes = std::min(text.find("--"), text.size());
  Directive directive{.reason = std::string(trim(text.substr(std::min(dashes + 2, text.size()))))};
  std::string head(text.substr(0, dashes));
  std::ranges::replace_if(head, [](char c) { return contains(",[]\t", {&c, 1}); }, ' ');
  const std::vector<std::string> operators = operator_names();
  const std::vector<std::string> verbs{"ignore", "ignore-next-line", "ignore-begin", "ignore-end"};
  for (const std::string_view word : split(head, ' ')) {
    if (word.empty()) {
      continue;
    }
    if (directive.verb.empty()) {
      directive.verb = word;
    } else if (llvm::is_contained(operators, word)) {
      (directive.kinds ? *directive.kinds : directive.kinds.emplace())
          .push_back({std::string(word)});
    } else if (llvm::is_contained(verbs, directive.verb)) {
      throw bad_input(
          "{}: '{}' is not an operator.{}\nA reason goes after ' -- '. The operators are: {}.",
          place, word, suggestion(word, operators), join(operators, ", "));
    }
  }
  if (!llvm::is_contained(verbs, directive.verb)) {
    throw bad_input("{}: assay does not know '{}'.{}\nWrite one of: {}.", place, directive.verb,
                    suggestion(directive.verb, verbs), join(verbs, ", "));
  }
  return directive;
}

std::vector<Suppression> read_own_comments(const std::string& file,
                                           const std::vector<Comment>& comments) {
  std::vector<Suppression> found;
  std::vector<Suppression> open;
  for (const auto [line, text] : comments) {
    const auto words = addressed_to_assay(text);
    if (!words) {
      continue;
    }
    const Directive directive = read_directive(*words, fmt::format("{}:{}", file, line));
    const std::uint32_t target = line + (directive.verb == "ignore-next-line" ? 1 : 0);
    if (directive.verb != "ignore-end") {
      (directive.verb == "ignore-begin" ? open : found)
          .push_back({target, target, directive.kinds, directive.reason});
    } else if (open.empty()) {
      throw bad_input("{}:{}: this 'assay: ignore-end' has no 'ignore-begin' before it.\n"
                      "Add one, or remove this comment.",
                      file, line);
    } else {
      open.back().last_line = line;
      found.push_back(open.back());
      open.pop_back();
    }
  }
  if (!open.empty()) {
    throw bad_input("{}:{}: this 'assay: ignore-begin' is never closed.\n"
                    "Add '// assay: ignore-end' where the code counts again.",
                    file, open.back().first_line);
  }
  return found;
}

} // namespace

bool MutantKind::includes(const MutantKind& one) const {
  constexpr std::size_t longest_operator = 3;
  // An edit that adds parentheses takes in the operands too.
  const bool changes_it = one.from.size() > longest_operator ? contains(one.from, from)
                                                             : from.empty() || one.from == from;
  return one.operator_name == operator_name && changes_it && (to.empty() || trim(one.to) == to);
}

bool Suppression::covers(std::uint32_t line, const MutantKind& mutant) const {
  return first_line <= line && line <= last_line &&
         (!kinds || std::ranges::any_of(
                        *kinds, [&](const MutantKind& kind) { return kind.includes(mutant); }));
}

std::vector<Suppression> read_suppressions(const std::string& file, const std::string& text) {
  if (!contains(text, "assay:") && !contains(text, "mull-")) {
    return {};
  }
  const LineIndex lines(text);
  std::vector<Comment> comments;
  for (const RawToken& token : raw_tokens(text, any_language())) {
    if (token.kind == clang::tok::comment) {
      comments.push_back(
          {lines.line_of(static_cast<std::size_t>(token.text.data() - text.data())), token.text});
    }
  }
  std::vector<Suppression> found = read_own_comments(file, comments);
  std::ranges::move(read_mull_comments(comments), std::back_inserter(found));
  return found;
}

} // namespace assay
