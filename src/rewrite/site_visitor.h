#pragma once

#include "mutators/mutator.h"
#include "rewrite/recorder.h"
#include "rewrite/scope.h"

namespace assay {

/// What the code around a site means for its mutants.
struct Surroundings {
  const clang::Expr* full_expression = nullptr;
  const clang::NamedDecl* initialised = nullptr; ///< The variable whose initialiser this is.
  Constness constness = Constness::none;
  bool in_table = false;
  const clang::Stmt* owner = nullptr; ///< The statement whose condition this is.
};

/// Asks the operators and the coverage hooks about each site that the walker reaches, and records
/// what they answer.
class SiteVisitor {
public:
  SiteVisitor(const clang::ASTContext& ast, Recorder& recorder, Scope scope)
      : ast_(ast), source_(ast), recorder_(recorder), scope_(std::move(scope)) {}

  void visit_body(const clang::CompoundStmt& body);
  void visit_statement(const clang::Stmt& statement);
  /// `keyword` is the `if`, `while` or `?` that asks it.
  void visit_condition(const clang::Expr& condition, clang::SourceLocation keyword);
  void visit_operation(const Operation& operation);
  /// False if the expression is no literal.
  bool visit_literal(const clang::Expr& expression);
  void visit_patterns(const clang::Stmt& node);
  /// Rules out mutants of a string whose size a macro also takes.
  void visit_measured(const clang::Expr& operand);

  const Scope& scope() const { return scope_; }
  const SourceText& source() const { return source_; }

  std::vector<const clang::Stmt*> ancestors;
  Surroundings surroundings;

private:
  Site make_site() const;
  template <typename Callback, typename... Args>
  void record(Range anchor, SiteKind kind, std::vector<Hook> coverage_hooks,
              const clang::Stmt& node, Callback Mutator::* callback, const Args&... args);
  Candidate candidate_from(Offer offer, std::string_view operator_name, const clang::Stmt& node,
                           const clang::Stmt* context);
  Vicinity vicinity_of(const clang::Stmt& node, clang::FileID file);
  std::string why_noise(const clang::Stmt& node) const;
  std::optional<Candidate> candidate_from(const PatternMatch& match, const clang::Stmt& node);
  void describe_constant(const Offer& offer, Candidate& candidate);
  const std::string& context_of(const clang::Stmt* node);
  void note_noise(const clang::Stmt& statement);

  const clang::ASTContext& ast_;
  SourceText source_;
  Recorder& recorder_;
  Scope scope_;
  std::map<const clang::Stmt*, std::string> contexts_;
};

} // namespace assay
