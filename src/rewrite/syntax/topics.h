// Recognises the code that manages memory or guards against null, by its shape and its names. It
// decides only how survivors are grouped and explained, and never a verdict.
#pragma once

#include "model/mutant.h"
#include "rewrite/syntax/site.h"

#include <map>

namespace assay {

/// One for each unit, since it remembers what it has learnt of each function.
class TopicFinder {
public:
  /// `node` is at `site`.
  Topic topic_of(const Site& site, const clang::Stmt& node);

private:
  struct Facts {
    /// Each `if` that tests an allocation, with the arm that handles a failure, or null.
    std::map<const clang::Stmt*, const clang::Stmt*> failure_arms;
    bool allocates = false; ///< It returns new memory, and null only if there is none.
    bool releases = false;  ///< That is all that it is for.
  };
  class Scan;

  const Facts& facts_of(const clang::FunctionDecl& function);
  Topic topic_within(const Site& site, const clang::Stmt& outer, const clang::Stmt& inner);

  std::map<const clang::FunctionDecl*, Facts> facts_;
};

/// The name that a call goes by, be it a function's or a pointer's, in lower case.
std::string called_name(const clang::CallExpr& call);

/// The variable or the field that an expression names. Null if it is anything else.
const clang::ValueDecl* named_value(const clang::Expr& expression);

} // namespace assay
