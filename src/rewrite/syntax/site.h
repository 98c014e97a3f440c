// What an operator sees of the place it is asked about, and how it answers.
#pragma once

#include "rewrite/syntax/source_text.h"

#include <clang/AST/Expr.h>
#include <fmt/format.h>

#include <span>
#include <vector>

namespace assay {

/// A mutant that an operator proposes. Code in a template or a header is visited many times, and
/// an offer stands only if every visit makes it.
struct Offer {
  Range edited;
  std::string replacement;
  /// Tells apart the offers of one operator at one site. It goes into the id. If empty, the
  /// replacement does.
  std::string variant;
  /// Where visits word one variant differently, the most cautious wording is right for all.
  int caution = 0;
  std::optional<Hook> hook;
  std::uint32_t copied_end = 0;    ///< Where the code ends that the hook copies, if past the edit.
  std::string built_alone_because; ///< If there is no hook.
};

struct Site {
  const clang::ASTContext& ast;
  const SourceText& source;
  const clang::FunctionDecl* function;           ///< Null outside functions.
  std::span<const clang::Stmt* const> ancestors; ///< Outermost first, within the function.
  /// A constexpr function of C++11 holds one `return`, so no statement can be added to it.
  bool expressions_only;
  std::vector<Offer> offers;

  bool is_cpp() const { return ast.getLangOpts().CPlusPlus; }
  const clang::Stmt* parent() const { return ancestors.empty() ? nullptr : ancestors.back(); }
  /// The nearest ancestor that the compiler did not add. Parentheses count only if asked for.
  const clang::Stmt* written_parent(bool count_parentheses = false) const;

  /// Offers an edit inside `scope`, to be switched by a copy of `scope`. The edit must leave the
  /// type and the value category of `scope` as they are.
  void offer_within(const clang::Expr& scope, Range edited, std::string replacement,
                    std::string infection = "");
  /// Offers an edit whose switch is `hook`.
  Offer& offer(Range edited, std::string replacement, Hook hook);

  /// `(expression)`, for an infection test, if it is a plain value that is safe to compute again.
  std::optional<std::string> repeatable(const clang::Expr& expression) const;
};

} // namespace assay
