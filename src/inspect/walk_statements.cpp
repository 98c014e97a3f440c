#include "inspect/walker.h"
#include "rewrite/syntax/purity.h"

#include <algorithm>
#include <utility>

namespace assay::inspect {
namespace {

using namespace clang;

bool catches_everything(const CXXCatchStmt& handler) {
  const CXXRecordDecl* caught =
      handler.getExceptionDecl() != nullptr
          ? handler.getCaughtType().getNonReferenceType()->getAsCXXRecordDecl()
          : nullptr;
  return handler.getExceptionDecl() == nullptr ||
         (caught != nullptr && caught->isInStdNamespace() && plain_name(*caught) == "exception");
}

/// Whether a user-written constructor runs, which could hand the object to other code.
bool runs_a_constructor(const CXXRecordDecl& record, Provenance& provenance) {
  const auto is_quiet = [&](const CXXRecordDecl* one) {
    return provenance.owner_of(*one) == Owner::framework ||
           llvm::none_of(one->ctors(), std::mem_fn(&CXXConstructorDecl::isUserProvided));
  };
  return record.hasDefinition() && !(is_quiet(&record) && record.forallBases(is_quiet));
}

bool depends_on_machine(const Expr* condition) {
  return condition != nullptr &&
         any_node(*condition, [](const Stmt& node) { return isa<UnaryExprOrTypeTraitExpr>(node); });
}

bool is_known_to_be_empty(const Term& range) {
  return range.origin == Origin::test && range.operands.empty() &&
         range.is_named(
             {"vector", "list", "deque", "set", "map", "unordered_set", "unordered_map"});
}

/// Whether it is a library's result for unseen checks, as in `cmocka_run_group_tests(…) != 0`.
bool is_a_librarys_verdict(const Term& term, Provenance& provenance) {
  if (term.origin != Origin::outside) {
    return false;
  }
  if (term.kind == Term::Kind::call && term.callee != nullptr) {
    const auto& callee = *static_cast<const FunctionDecl*>(term.callee);
    return provenance.owner_of(callee) == Owner::library && !is_pure(callee);
  }
  return term.kind == Term::Kind::operation &&
         std::ranges::all_of(term.operands, [&](const Value& operand) {
           return operand->is_constant() || is_a_librarys_verdict(*operand, provenance);
         });
}

} // namespace

void Walker::walk(const Stmt* statement) {
  if (statement == nullptr) {
    return;
  }
  if (const auto* expression = dyn_cast<Expr>(statement)) {
    value_of(expression);
  } else if (!walk_assertion(*statement)) {
    walk_other(*statement);
  }
}

void Walker::walk_other(const Stmt& statement) {
  if (const auto* declarations = dyn_cast<DeclStmt>(&statement)) {
    walk_declarations(*declarations);
  } else if (const auto* branch = dyn_cast<IfStmt>(&statement)) {
    walk_if(*branch);
  } else if (const auto* counted = dyn_cast<ForStmt>(&statement)) {
    walk(counted->getInit());
    walk(counted->getConditionVariableDeclStmt());
    walk_loop(counted->getCond(), counted->getBody(), counted->getInc());
  } else if (const auto* loop = dyn_cast<WhileStmt>(&statement)) {
    walk(loop->getConditionVariableDeclStmt());
    walk_loop(loop->getCond(), loop->getBody(), nullptr);
  } else if (const auto* range = dyn_cast<CXXForRangeStmt>(&statement)) {
    walk_range_loop(*range);
  } else if (const auto* attempt = dyn_cast<CXXTryStmt>(&statement)) {
    walk_try(*attempt);
  } else if (const auto* leaving = dyn_cast<ReturnStmt>(&statement)) {
    walk_return(*leaving);
  } else if (const auto* last = dyn_cast<DoStmt>(&statement)) {
    walk_loop(nullptr, last->getBody(), last->getCond());
  } else if (const auto* choice = dyn_cast<SwitchStmt>(&statement)) {
    walk(choice->getInit());
    walk(choice->getConditionVariableDeclStmt());
    perhaps(value_of(choice->getCond())->origin, Guard(), [&] { walk(choice->getBody()); });
  } else {
    if (isa<LabelStmt, GotoStmt>(statement)) { // Nothing is known of the order any more.
      memory_.escape_all();
    }
    is_reachable_ = is_reachable_ || isa<LabelStmt, SwitchCase>(statement);
    llvm::for_each(statement.children(), [&](const Stmt* child) { walk(child); });
  }
}

void Walker::walk_declarations(const DeclStmt& statement) {
  for (const Decl* declaration : statement.decls()) {
    if (const auto* check = dyn_cast<StaticAssertDecl>(declaration)) {
      assert_that(check->getSourceRange(), value_of(check->getAssertExpr()), true);
    }
    const auto* variable = dyn_cast<VarDecl>(declaration);
    if (variable == nullptr) {
      continue;
    }
    bind(*variable, variable->getInit());
    if (variable->isStaticLocal()) { // It may hold what an earlier test left.
      memory_.escape({*memory_.find(variable)}, Origin::outside);
    }
    if (const auto* whole = dyn_cast<DecompositionDecl>(variable)) {
      for (const BindingDecl* part : whole->bindings()) {
        const SlotId slot = *memory_.find(whole);
        memory_.declare_view(part, share({.origin = memory_.read(slot)->origin,
                                          .type = provenance_.facts_of(part->getType()),
                                          .handles = {slot}}));
      }
    }
  }
}

void Walker::bind(const ValueDecl& variable, const Expr* initialiser) {
  const QualType type = variable.getType();
  if (initialiser == nullptr) {
    const Origin origin = isa<ParmVarDecl>(variable) ? Origin::outside : Origin::test;
    memory_.declare(&variable, unknown(origin, provenance_.facts_of(type)), false);
    return;
  }
  const Expr* bare = initialiser->IgnoreImplicit();
  const bool is_temporary = bare->isPRValue() || isa<CXXDefaultArgExpr, StringLiteral>(bare);
  if (type->isReferenceType() && !is_temporary) {
    if (const auto slot = slot_of(initialiser, false)) {
      memory_.alias(&variable, *slot);
    } else {
      memory_.declare_view(&variable, place_of(initialiser));
    }
    return;
  }
  const CXXRecordDecl* record = type->getAsCXXRecordDecl();
  const bool is_const = type.isConstant(ast_) && (record == nullptr || !record->hasMutableFields());
  const SlotId slot = memory_.declare(&variable, value_of(initialiser), is_const);
  if (record != nullptr && record->isPolymorphic() && runs_a_constructor(*record, provenance_)) {
    memory_.escape({slot}, Origin::outside);
  }
}

void Walker::perhaps(Origin deciding, const std::optional<Guard>& guard,
                     const std::function<void()>& work) {
  const Control control = memory_.control;
  const auto before = std::tuple(guard_, is_guarded_by_code_, is_reachable_);
  memory_.control.depth += 1;
  memory_.control.origin = std::max(control.origin, deciding);
  if (guard) {
    guard_ = guard;
    is_guarded_by_code_ = is_guarded_by_code_ || deciding != Origin::test;
  }
  work();
  std::tie(guard_, is_guarded_by_code_, is_reachable_) = before;
  memory_.control = control;
  // A caller cannot count on what its helper does after it may have returned.
  if (frames_.size() > 1 && frames_.back().has_early_return) {
    memory_.control.depth += 1;
    memory_.control.origin = std::max(control.origin, frames_.back().deciding);
  }
}

void Walker::walk_if(const IfStmt& statement) {
  walk(statement.getInit());
  walk(statement.getConditionVariableDeclStmt());
  const VarDecl* held = statement.getConditionVariable();
  if (held != nullptr && provenance_.involves(held->getType(), Owner::framework)) {
    perhaps(Origin::test, std::nullopt, [&] { walk(statement.getThen()); }); // A SECTION.
    return;
  }
  const Value condition = value_of(statement.getCond());
  for (const bool truth : {true, false}) {
    const Stmt* branch = truth ? statement.getThen() : statement.getElse();
    const bool is_taken = !condition->is_constant() || (condition->number != 0) == truth;
    // Another use of a helper or a template, or another machine, may take the other way.
    const bool is_shared = depends_on_machine(statement.getCond()) || frames_.size() > 1 ||
                           statement.isConstexpr() ||
                           frames_.back().function->isTemplateInstantiation();
    if (is_taken && condition->is_constant()) {
      walk(branch);
    } else if (is_taken || !is_shared) {
      perhaps(condition->origin, Guard{condition, truth, &statement}, [&] {
        is_reachable_ = is_reachable_ && is_taken;
        walk(branch);
      });
    }
  }
}

/// The first pass makes the walker forget what the loop changes, and shows whether the code under
/// test may decide how often it turns.
void Walker::repeat(bool is_entered, Origin origin, const std::function<void()>& turn) {
  const std::size_t foreign_before = foreign_values_;
  if (!is_rehearsal_ && is_entered) {
    is_rehearsal_ = true;
    perhaps(origin, std::nullopt, turn);
    is_rehearsal_ = false;
  }
  if (is_entered || frames_.size() == 1) {
    const bool is_foreign = is_rehearsal_ || foreign_values_ != foreign_before;
    perhaps(std::max(origin, is_foreign ? Origin::outside : Origin::test), std::nullopt, [&] {
      is_reachable_ = is_reachable_ && is_entered;
      turn();
    });
  }
}

void Walker::walk_loop(const Stmt* condition, const Stmt* body, const Stmt* step) {
  const auto* last = condition == nullptr ? dyn_cast_or_null<Expr>(step) : nullptr;
  if (bool goes_on = true;
      last != nullptr && last->EvaluateAsBooleanCondition(goes_on, ast_) && !goes_on) {
    // `do { … } while (0)`, as in a macro; but a `break` may skip a part.
    perhaps(Origin::outside, std::nullopt, [&] { walk(body); });
    return;
  }
  const Value first = condition != nullptr ? value_of(cast<Expr>(condition)) : constant(1);
  // Only a `break` or a `return` ends `while (true)`, and the code under test may decide when.
  bool is_endless = condition == nullptr;
  if (condition != nullptr && !cast<Expr>(condition)->isValueDependent()) {
    cast<Expr>(condition)->EvaluateAsBooleanCondition(is_endless, ast_);
  }
  repeat(!first->is_constant() || first->number != 0, is_endless ? Origin::outside : first->origin,
         [&] {
           walk(body);
           walk(step);
           walk(condition);
         });
}

void Walker::walk_range_loop(const CXXForRangeStmt& loop) {
  walk(loop.getInit());
  const VarDecl& variable = *loop.getLoopVariable();
  const bool may_write = variable.getType()->isReferenceType() &&
                         !variable.getType().getNonReferenceType().isConstQualified();
  const Value range = may_write ? place_of(loop.getRangeInit()) : value_of(loop.getRangeInit());
  const auto element = [&](const ValueDecl& name) {
    memory_.declare_view(&name, share({.origin = range->origin,
                                       .type = provenance_.facts_of(name.getType()),
                                       .handles = range->handles}));
  };
  repeat(!is_known_to_be_empty(*range), range->origin, [&] {
    element(variable);
    if (const auto* whole = dyn_cast<DecompositionDecl>(&variable)) {
      llvm::for_each(whole->bindings(), [&](const BindingDecl* part) { element(*part); });
    }
    walk(loop.getBody());
  });
}

void Walker::walk_try(const CXXTryStmt& statement) {
  const std::size_t first = findings_.size();
  const std::size_t foreign_before = foreign_values_;
  const bool was_guarded = is_guarded_by_code_;
  ++open_tries_;
  perhaps(Origin::outside, Guard(), [&] {
    is_guarded_by_code_ = was_guarded;
    walk(statement.getTryBlock());
  });
  --open_tries_;
  const std::size_t end = foreign_values_ != foreign_before ? findings_.size() : first;
  for (unsigned number = 0; number < statement.getNumHandlers(); ++number) {
    const CXXCatchStmt& handler = *statement.getHandler(number);
    const std::size_t reactions_before = reactions_;
    perhaps(Origin::outside, Guard(), [&] {
      if (const VarDecl* caught = handler.getExceptionDecl()) {
        memory_.declare_view(caught,
                             unknown(Origin::computed, provenance_.facts_of(caught->getType())));
      }
      walk(handler.getHandlerBlock());
    });
    if (reactions_ != reactions_before || !catches_everything(handler)) {
      continue;
    }
    for (Finding& finding : std::span(findings_).first(end).subspan(first)) {
      if (finding.graded.grade != Grade::contract && finding.graded.grade != Grade::vacuous) {
        finding.graded = {
            Grade::vacuous,
            "if the code throws, it is skipped and the handler swallows the exception"};
      }
    }
  }
}

void Walker::walk_return(const ReturnStmt& statement) {
  const Expr* returned = statement.getRetValue();
  const bool is_reference = frames_.back().function->getReturnType()->isReferenceType();
  const Value result = returned == nullptr
                           ? unknown(Origin::test)
                           : (is_reference ? place_of(returned) : value_of(returned));
  if (is_plain_ && frames_.size() == 1 && result->name.starts_with('"')) { // It says what failed.
    report_failure(*returned);
  }
  if (!is_reachable_) {
    return;
  }
  const QualType type = frames_.back().function->getReturnType();
  if (is_plain_ && frames_.size() == 1 && type->isIntegerType()) {
    const bool passes_with = type->isBooleanType();
    if (is_a_librarys_verdict(*result, provenance_)) {
      doubt("it returns what a library says, which cannot be followed");
    } else if (!result->is_constant() || (result->number != 0) != passes_with) {
      assert_that(statement.getSourceRange(), result, passes_with);
    }
  }
  Frame& frame = frames_.back();
  frame.results.push_back(result);
  frame.deciding = std::max(frame.deciding, memory_.control.origin);
  frame.has_early_return = true;
  reactions_ += returned != nullptr ? 1 : 0;
  is_reachable_ = false;
}

} // namespace assay::inspect
