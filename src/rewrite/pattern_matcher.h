// Finds the places that patterns describe. Clang's matchers, which are slow to compile, stay
// behind this header.
#pragma once

#include "model/pattern.h"

#include <clang/AST/ASTTypeTraits.h>

#include <memory>

namespace assay {

/// The name of the matched node, unless the rule binds another to it.
constexpr const char* pattern_target = "target";

struct PatternMatch {
  const Pattern& pattern;
  const PatternRule& rule;
  std::map<std::string, clang::DynTypedNode> nodes;
};

class PatternMatcher {
public:
  /// Leaves out a rule that cannot be understood. `check_patterns` tells the user of it.
  explicit PatternMatcher(const std::vector<Pattern>& patterns);
  PatternMatcher(const PatternMatcher&) = delete;
  PatternMatcher& operator=(const PatternMatcher&) = delete;
  ~PatternMatcher();

  std::vector<PatternMatch> match(const clang::Stmt& node, const clang::ASTContext& ast);

private:
  struct Rules;
  std::unique_ptr<Rules> rules_;
};

} // namespace assay
