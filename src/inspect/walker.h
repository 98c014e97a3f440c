// Follows one test through its fixture, its helpers and its lambdas, much as it would run, and
// grades each assertion on the way. Its methods are spread over the walk_*.cpp files.
#pragma once

#include "inspect/grading.h"
#include "inspect/macro_log.h"
#include "inspect/memory.h"
#include "inspect/own_harness.h"
#include "inspect/provenance.h"

#include <clang/AST/ExprCXX.h>
#include <clang/AST/StmtCXX.h>

#include <span>

namespace assay::inspect {

class Walker {
public:
  Walker(const clang::ASTContext& ast, const MacroLog& macros, Provenance& provenance)
      : ast_(ast), macros_(macros), provenance_(provenance) {}

  /// Each fills in all but the name and the place. A walker serves for one call.
  InspectedTest walk_case(const clang::FunctionDecl& body);
  /// What it returns says whether it passed. The functions of `apart` are tests of their own.
  InspectedTest walk_plain_test(const clang::FunctionDecl& test,
                                std::set<const clang::FunctionDecl*> apart);
  /// With arguments that are not known.
  InspectedTest walk_helper(const clang::FunctionDecl& helper);

private:
  using Arguments = std::vector<const clang::Expr*>;

  /// What must be so for the code at hand to run.
  struct Guard {
    Value condition; ///< Null if it is no plain condition, as for a handler.
    bool truth = true;
    const clang::Stmt* statement = nullptr;
  };

  struct Frame {
    const clang::FunctionDecl* function = nullptr;
    Values results;
    Origin deciding = Origin::test; ///< Of what chooses among the results.
    bool has_early_return = false;
  };

  struct Finding {
    clang::SourceRange place;
    Graded graded;
    Value condition;
    std::optional<SlotId> mock; ///< For an expectation, which is void if nobody is given the mock.
    std::string pointer_from;   ///< These two are as in `Assertion`.
    std::string checker;
  };

  // walk_statements.cpp
  void walk(const clang::Stmt* statement);
  void walk_other(const clang::Stmt& statement);
  void walk_declarations(const clang::DeclStmt& statement);
  void walk_if(const clang::IfStmt& statement);
  void walk_loop(const clang::Stmt* condition, const clang::Stmt* body, const clang::Stmt* step);
  void walk_range_loop(const clang::CXXForRangeStmt& loop);
  void repeat(bool is_entered, Origin origin, const std::function<void()>& turn);
  void walk_try(const clang::CXXTryStmt& statement);
  void walk_return(const clang::ReturnStmt& statement);
  /// For code that may or may not run. If `guard` is not given, the one around it stays.
  void perhaps(Origin deciding, const std::optional<Guard>& guard,
               const std::function<void()>& work);
  void bind(const clang::ValueDecl& variable, const clang::Expr* initialiser);

  // walk_expressions.cpp
  Value value_of(const clang::Expr* expression);
  /// As something that may be written to or kept.
  Value place_of(const clang::Expr* expression);
  Value evaluate(const clang::Expr& expression);
  Value evaluate_leaf(const clang::Expr& expression);
  Value evaluate_name(const clang::DeclRefExpr& reference);
  Value evaluate_member(const clang::MemberExpr& member);
  Value evaluate_cast(const clang::CastExpr& cast);
  Value evaluate_unary(const clang::UnaryOperator& unary);
  Value evaluate_binary(const clang::BinaryOperator& binary);
  Value evaluate_choice(const clang::AbstractConditionalOperator& choice);
  Value evaluate_children(const clang::Expr& expression, Term::Kind kind);
  void assign(const clang::Expr* target, const Value& value);
  /// The variable that the expression is, or with `or_part` that it is a field of.
  std::optional<SlotId> slot_of(const clang::Expr* expression, bool or_part);
  bool is_fixture(const clang::Expr* object) const;
  /// Gives the term its type and its times, and the handles of its operands.
  Value finish(Term term, const clang::Expr& expression, std::uint32_t began);

  // walk_calls.cpp
  Value evaluate_call(const clang::CallExpr& call);
  Value evaluate_construction(const clang::CXXConstructExpr& construction);
  std::optional<Value> shortcut(const clang::CallExpr& call, const clang::Expr* object,
                                const Arguments& arguments);
  Value call_helper(const clang::CallExpr& call, const clang::Expr* object,
                    const Arguments& arguments);
  Value call_unseen(const clang::FunctionDecl* callee, const clang::Expr* object,
                    const Arguments& arguments, const clang::Expr& whole);
  void apply_effects(const clang::FunctionDecl* callee, Term& call, const Arguments& given);
  void note_possible_helper(const clang::FunctionDecl& callee);
  bool can_follow(const clang::FunctionDecl& function);
  Value follow(const clang::FunctionDecl& function, const Arguments& arguments);
  void construct_fixture(const clang::CXXConstructorDecl& constructor);
  void run_callbacks_in(const clang::Expr& argument);
  void run_callback(const clang::FunctionDecl& function);
  void run_methods_of(const clang::CXXRecordDecl& record);

  // walk_assertions.cpp
  /// False if the statement is not an assertion.
  bool walk_assertion(const clang::Stmt& statement);
  void walk_check(const MacroUse& use, const std::vector<Operand>& operands);
  Values values_of(const MacroUse& use, const std::vector<Operand>& operands);
  Value condition_of(const MacroUse& use, const std::vector<Operand>& operands);
  void walk_throwing(const MacroUse& use, const std::vector<Operand>& operands);
  void walk_expectation(const MacroUse& use, const clang::Stmt& statement,
                        const std::vector<Operand>& operands);
  void assert_own(const clang::CallExpr& call, OwnCheck check, const Values& arguments);
  /// True if the function is known to assert one of its arguments.
  bool walk_own_assertion(const clang::CallExpr& call);
  /// For a call of a helper that only another unit defines.
  void assert_if_checked(const clang::CallExpr& call, const Term& made);
  /// For code that tells of a failure, or counts one.
  void report_failure(const clang::Expr& report);
  void assert_that(clang::SourceRange place, const Value& condition, bool truth);
  /// For code that fails the test if it is reached.
  void assert_unreached(clang::SourceRange place);
  /// `if (file == nullptr) throw …` is no assertion, unless a macro wrote it. `before` is the
  /// number of findings before `leaving` was recorded.
  void forget_error_handling(std::size_t before, const clang::Expr& leaving);
  void record(Finding finding);
  void doubt(const std::string& why);
  Assertion describe(const Finding& finding) const;

  // walker.cpp
  void run_fixture_method(const char* name);
  void settle(std::size_t position);
  InspectedTest conclude();

  const clang::ASTContext& ast_;
  const MacroLog& macros_;
  Provenance& provenance_;

  Memory memory_;
  std::vector<Frame> frames_;
  std::optional<Guard> guard_;
  bool is_guarded_by_code_ = false; ///< Whether it runs at all says something about the code.
  bool is_reachable_ = true;
  bool is_rehearsal_ = false; ///< Only to learn what a loop changes.
  bool is_plain_ = false;
  unsigned open_tries_ = 0;
  std::size_t steps_ = 0;
  std::size_t foreign_values_ = 0; ///< How many values so far were not the test's own.
  std::size_t reactions_ = 0;      ///< How many statements so far could make a failure known.
  const clang::CXXRecordDecl* fixture_ = nullptr;
  const MacroUse* last_use_ = nullptr;
  std::set<const clang::FunctionDecl*> apart_;
  std::set<const clang::Decl*> followed_;
  std::vector<const clang::CXXMethodDecl*> lambdas_;
  std::map<const clang::FunctionDecl*, std::optional<OwnCheck>> own_checks_;

  std::vector<Finding> findings_;
  InspectedTest test_;
};

} // namespace assay::inspect
