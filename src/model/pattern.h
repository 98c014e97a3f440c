// A class of real defects, as data. docs/patterns.md describes the format.
#pragma once

#include "support/serializable.h"

#include <map>
#include <string>
#include <vector>

namespace assay {

/// The operator of the mutants that only a pattern makes.
constexpr const char* pattern_operator = "pattern";

/// One shape of code, and how the defect looks there.
struct PatternRule {
  std::string place;                 ///< "file:line", for messages.
  std::string match;                 ///< In the language of Clang's AST matchers.
  std::vector<std::string> same;     ///< Bound nodes that must be spelled alike.
  std::vector<std::string> copyable; ///< Bound variables whose values must be copyable.

  // A rule makes its mutant in one of three ways.
  std::map<std::string, std::string> replace; ///< New text for bound nodes.
  std::map<std::string, std::string> tokens;  ///< For the first such token of the target.
  std::string operator_name;                  ///< An operator that already makes the mutant.
  std::string becomes; ///< Which of that operator's mutants, if it makes several.

  /// The matched expression keeps its type and value category, so its switch can be small.
  bool keeps_type = false;
};
ASSAY_SERIALIZABLE(PatternRule, match, same, copyable, replace, tokens, operator_name, becomes,
                   keeps_type)

struct Pattern {
  std::string id;
  std::string simulates;
  std::string source;
  std::map<std::string, std::string> definitions; ///< Named matchers that its rules may use.
  std::vector<PatternRule> rules;

  /// A class that nobody has documented is a guess.
  std::string evidence() const { return source.empty() ? "speculative" : "pattern"; }
};
ASSAY_SERIALIZABLE(Pattern, id, simulates, source, definitions, rules)

} // namespace assay
