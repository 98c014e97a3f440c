// Mull's comments, with the names of its mutators as of version 0.29. docs/mull.md describes them.
#include "rewrite/suppression.h"
#include "support/text.h"

#include <algorithm>
#include <array>
#include <cctype>

namespace assay {
namespace {

struct Counterpart {
  std::string_view name;   ///< Without `cxx_`, as are the groups.
  std::string_view groups; ///< Those that hold it, with spaces between.
  const char* operator_name;
  const char* from = "";
  const char* to = "";
};

constexpr std::string_view arithmetic = "arithmetic default";
constexpr std::string_view boundary = "boundary default";
constexpr std::string_view comparison = "comparison default";
constexpr std::string_view sums = "arithmetic_assignment assignment";
constexpr std::string_view bits = "bitwise_assignment assignment";

constexpr auto counterparts = std::to_array<Counterpart>({
    {"add_to_sub", arithmetic, "arithmetic", "+"},
    {"sub_to_add", arithmetic, "arithmetic", "-"},
    {"mul_to_div", arithmetic, "arithmetic", "*"},
    {"div_to_mul", arithmetic, "arithmetic", "/"},
    {"rem_to_div", arithmetic, "arithmetic", "%"},
    {"minus_to_noop", arithmetic, "unary", "-"},
    {"lt_to_le", boundary, "relational", "<", "<="},
    {"le_to_lt", boundary, "relational", "<=", "<"},
    {"gt_to_ge", boundary, "relational", ">", ">="},
    {"ge_to_gt", boundary, "relational", ">=", ">"},
    {"lt_to_ge", comparison, "relational", "<", ">="},
    {"le_to_gt", comparison, "relational", "<=", ">"},
    {"gt_to_le", comparison, "relational", ">", "<="},
    {"ge_to_lt", comparison, "relational", ">=", "<"},
    {"eq_to_ne", comparison, "relational", "=="},
    {"ne_to_eq", comparison, "relational", "!="},
    {"and_to_or", "bitwise", "bitwise", "&"},
    {"or_to_and", "bitwise", "bitwise", "|"},
    {"xor_to_or", "bitwise", "bitwise", "^"},
    {"lshift_to_rshift", "bitwise", "bitwise", "<<"},
    {"rshift_to_lshift", "bitwise", "bitwise", ">>"},
    {"bitwise_not_to_noop", "bitwise", "unary", "~"},
    {"add_assign_to_sub_assign", sums, "compound_assignment", "+="},
    {"sub_assign_to_add_assign", sums, "compound_assignment", "-="},
    {"mul_assign_to_div_assign", sums, "compound_assignment", "*="},
    {"div_assign_to_mul_assign", sums, "compound_assignment", "/="},
    {"rem_assign_to_div_assign", sums, "compound_assignment", "%="},
    {"and_assign_to_or_assign", bits, "compound_assignment", "&="},
    {"or_assign_to_and_assign", bits, "compound_assignment", "|="},
    {"xor_assign_to_or_assign", bits, "compound_assignment", "^="},
    {"lshift_assign_to_rshift_assign", bits, "compound_assignment", "<<="},
    {"rshift_assign_to_lshift_assign", bits, "compound_assignment", ">>="},
    {"pre_inc_to_pre_dec", "increment default", "increment", "++"},
    {"post_inc_to_post_dec", "increment default", "increment", "++"},
    {"pre_dec_to_pre_inc", "decrement", "increment", "--"},
    {"post_dec_to_post_inc", "decrement", "increment", "--"},
    {"remove_negation", "logical experimental", "logical", "!"},
    {"negate_mutator", "experimental", "condition"},
    {"remove_void_call", "calls", "statement"},
    {"assign_const", "const_assignment assignment", "statement"},
    {"init_const", "const_assignment assignment", "literal"},
});

/// `rest` is what follows the comment's keyword.
std::optional<std::vector<MutantKind>> kinds_named_in(std::string_view rest) {
  if (!rest.starts_with(':')) {
    return std::nullopt;
  }
  std::string words = replace_all(rest, "cxx_", "");
  std::ranges::replace_if(
      words, [](unsigned char letter) { return std::isalpha(letter) == 0 && letter != '_'; }, ' ');
  std::vector<MutantKind> kinds;
  for (const std::string_view word : split(words, ' ')) {
    for (const Counterpart& one : counterparts) {
      if (one.name == word || std::ranges::count(split(one.groups, ' '), word) > 0) {
        kinds.push_back({one.operator_name, one.from, one.to});
      }
    }
  }
  return contains(rest, "cxx_all") ? std::nullopt : std::optional(kinds);
}

} // namespace

std::vector<Suppression> read_mull_comments(const std::vector<Comment>& comments) {
  std::vector<Suppression> found;
  const auto add = [&](const Comment& comment, std::string_view keyword, std::uint32_t first,
                       std::uint32_t last) {
    const std::size_t at = comment.text.find(keyword);
    if (at != std::string_view::npos) {
      found.push_back({first, last, kinds_named_in(comment.text.substr(at + keyword.size())),
                       std::string(keyword)});
    }
    return at != std::string_view::npos;
  };
  constexpr std::uint32_t end_of_file = UINT32_MAX;
  for (const Comment& comment : comments) {
    const std::uint32_t line = comment.line;
    if (!found.empty() && found.back().last_line == end_of_file) {
      found.back().last_line = contains(comment.text, "mull-on") ? line : end_of_file;
    } else if (!add(comment, "mull-off", line, end_of_file) &&
               !add(comment, "mull-ignore-next", line + 1, line + 1)) {
      add(comment, "mull-ignore", line, line);
    }
  }
  return found;
}

} // namespace assay
