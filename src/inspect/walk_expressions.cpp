#include "inspect/own_harness.h"
#include "inspect/walker.h"
#include "rewrite/syntax/topics.h"
#include "support/text.h"

#include <clang/AST/DeclTemplate.h>
#include <clang/Basic/SourceManager.h>
#include <fmt/format.h>

#include <algorithm>

namespace assay::inspect {
namespace {

using namespace clang;

/// Helpers that call each other can make the walk exponential.
constexpr std::size_t most_steps = 400'000;
/// A larger tree keeps only its origin, which bounds the work of comparing two.
constexpr std::size_t largest_term = 200;

/// The expression inside one that adds nothing to its value. Null for any other.
const Expr* inner_of(const Expr& expression) {
  if (const auto* full = dyn_cast<FullExpr>(&expression)) {
    return full->getSubExpr();
  }
  if (const auto* argument = dyn_cast<CXXDefaultArgExpr>(&expression)) {
    return argument->getExpr();
  }
  if (const auto* initialiser = dyn_cast<CXXDefaultInitExpr>(&expression)) {
    return initialiser->getExpr();
  }
  if (const auto* opaque = dyn_cast<OpaqueValueExpr>(&expression)) {
    return opaque->getSourceExpr();
  }
  if (const auto* list = dyn_cast<InitListExpr>(&expression)) {
    const bool is_one_value =
        list->getNumInits() == 1 && (list->getType()->isScalarType() || list->isTransparent());
    return is_one_value ? list->getInit(0) : nullptr;
  }
  if (isa<MaterializeTemporaryExpr, CXXBindTemporaryExpr, CXXStdInitializerListExpr,
          SubstNonTypeTemplateParmExpr, CompoundLiteralExpr>(expression)) {
    return cast<Expr>(*expression.child_begin());
  }
  return expression.IgnoreParens() != &expression ? expression.IgnoreParens() : nullptr;
}

/// Whether it is a type trait, such as `std::is_same_v<…>`.
bool is_trait(const ValueDecl& declaration) {
  return isa<VarTemplateSpecializationDecl>(declaration) || plain_name(declaration) == "value";
}

Value with_handle(const Value& value, SlotId slot) {
  Term place = *value;
  place.handles.insert(slot);
  return share(std::move(place));
}

} // namespace

Value Walker::finish(Term term, const Expr& expression, std::uint32_t began) {
  term.type = provenance_.facts_of(expression.getType());
  term.began = began;
  term.ended = memory_.clock;
  for (const Value& operand : term.operands) {
    term.size += operand->size;
    term.handles.insert(operand->handles.begin(), operand->handles.end());
  }
  if (expression.isPRValue() && expression.getType()->isArithmeticType()) {
    term.handles.clear();
  }
  if (term.size > largest_term) {
    term = {.origin = term.origin, .type = term.type, .handles = std::move(term.handles)};
  }
  return share(std::move(term));
}

Value Walker::value_of(const Expr* expression) {
  if (expression == nullptr || expression->getType().isNull() ||
      expression->isInstantiationDependent()) {
    return unknown(Origin::outside);
  }
  if (++steps_ > most_steps) {
    doubt("it is too long to follow");
    return unknown(Origin::outside);
  }
  if (walk_assertion(*expression)) {
    return unknown(Origin::test);
  }
  const Expr* inner = inner_of(*expression);
  const Value value = inner != nullptr ? value_of(inner) : evaluate(*expression);
  foreign_values_ += value->origin != Origin::test ? 1 : 0;
  return value;
}

Value Walker::place_of(const Expr* expression) {
  const Value value = value_of(expression);
  const std::optional<SlotId> slot = slot_of(expression, true);
  return slot ? with_handle(value, *slot) : value;
}

bool Walker::is_fixture(const Expr* object) const {
  const auto* self =
      dyn_cast_or_null<CXXThisExpr>(object != nullptr ? object->IgnoreParenImpCasts() : nullptr);
  const CXXRecordDecl* record =
      self != nullptr ? self->getType()->getPointeeCXXRecordDecl() : nullptr;
  return record != nullptr && fixture_ != nullptr &&
         (declaresSameEntity(record, fixture_) || fixture_->isDerivedFrom(record));
}

std::optional<SlotId> Walker::slot_of(const Expr* expression, bool or_part) {
  expression = expression->IgnoreParenCasts();
  if (const auto* name = dyn_cast<DeclRefExpr>(expression)) {
    return memory_.find(name->getDecl());
  }
  const auto* member = dyn_cast<MemberExpr>(expression);
  if (member != nullptr && is_fixture(member->getBase())) {
    return memory_.find(member->getMemberDecl());
  }
  return member != nullptr && or_part && !member->isArrow() ? slot_of(member->getBase(), true)
                                                            : std::nullopt;
}

Value Walker::evaluate(const Expr& expression) {
  if (const auto* name = dyn_cast<DeclRefExpr>(&expression)) {
    return evaluate_name(*name);
  }
  if (const auto* member = dyn_cast<MemberExpr>(&expression)) {
    return evaluate_member(*member);
  }
  if (const auto* conversion = dyn_cast<CastExpr>(&expression)) {
    return evaluate_cast(*conversion);
  }
  if (const auto* call = dyn_cast<CallExpr>(&expression)) {
    return evaluate_call(*call);
  }
  if (const auto* construction = dyn_cast<CXXConstructExpr>(&expression)) {
    return evaluate_construction(*construction);
  }
  if (const auto* unary = dyn_cast<UnaryOperator>(&expression)) {
    return evaluate_unary(*unary);
  }
  if (const auto* binary = dyn_cast<BinaryOperator>(&expression)) {
    return evaluate_binary(*binary);
  }
  if (const auto* choice = dyn_cast<AbstractConditionalOperator>(&expression)) {
    return evaluate_choice(*choice);
  }
  if (const auto* rewritten = dyn_cast<CXXRewrittenBinaryOperator>(&expression)) {
    const std::uint32_t began = memory_.clock;
    const Values sides{value_of(rewritten->getLHS()), value_of(rewritten->getRHS())};
    return finish(operation_term(rewritten->getOpcodeStr().str(), sides), expression, began);
  }
  if (isa<InitListExpr, CXXParenListInitExpr>(expression)) {
    return evaluate_children(expression, Term::Kind::aggregate);
  }
  return isa<ArraySubscriptExpr>(expression) ? evaluate_children(expression, Term::Kind::operation)
                                             : evaluate_leaf(expression);
}

Value Walker::evaluate_children(const Expr& expression, Term::Kind kind) {
  const std::uint32_t began = memory_.clock;
  Term term{kind, expression.getStmtClassName()};
  const RecordDecl* record = expression.getType()->getAsRecordDecl();
  // A field that is a reference keeps what it is given.
  const bool may_keep = record != nullptr && kind == Term::Kind::aggregate;
  for (const Stmt* child : expression.children()) {
    if (const auto* operand = dyn_cast_or_null<Expr>(child)) {
      term.operands.push_back(may_keep && operand->isGLValue() ? place_of(operand)
                                                               : value_of(operand));
    } else {
      walk(child);
    }
  }
  term.origin = std::max(origin_of(term.operands),
                         kind == Term::Kind::unknown ? Origin::outside : Origin::test);
  return finish(std::move(term), expression, began);
}

Value Walker::evaluate_leaf(const Expr& expression) {
  if (const auto* lambda = dyn_cast<LambdaExpr>(&expression)) {
    for (const LambdaCapture& capture : lambda->captures()) {
      if (lambda->isInitCapture(&capture)) {
        bind(*capture.getCapturedVar(), cast<VarDecl>(capture.getCapturedVar())->getInit());
      }
    }
    if (frames_.size() == 1 && is_reachable_) {
      lambdas_.push_back(lambda->getCallOperator());
    }
    return unknown(Origin::test);
  }
  if (isa<CXXThrowExpr>(expression)) {
    ++reactions_;
    if (guard_ && open_tries_ == 0 && memory_.control.callback_depth == 0) {
      const std::size_t before = findings_.size();
      assert_unreached(expression.getSourceRange());
      forget_error_handling(before, expression);
    }
    return unknown(Origin::test);
  }
  if (is_fixture(&expression)) {
    memory_.escape_all();
  }
  const auto* size = dyn_cast<UnaryExprOrTypeTraitExpr>(&expression);
  const auto* text = dyn_cast<StringLiteral>(&expression);
  if (size == nullptr && text == nullptr &&
      !isa<IntegerLiteral, FloatingLiteral, CharacterLiteral, CXXBoolLiteralExpr, GNUNullExpr,
           CXXNullPtrLiteralExpr, ImplicitValueInitExpr, CXXScalarValueInitExpr>(expression)) {
    return evaluate_children(expression, Term::Kind::unknown);
  }
  Term literal{Term::Kind::literal, text != nullptr ? "\"" + text->getBytes().str() : ""};
  literal.number = number_of(expression, ast_);
  // A `sizeof`, or a literal written in the code under test, is worth asserting on: it can change.
  const SourceLocation spelled = ast_.getSourceManager().getSpellingLoc(expression.getBeginLoc());
  if ((provenance_.owner_of(spelled) == Owner::code &&
       provenance_.file_of(spelled) != provenance_.file_of(frames_.back().function->getEndLoc())) ||
      (size != nullptr && !isa<BuiltinType>(size->getTypeOfArgument()))) {
    literal.origin = Origin::outside;
    literal.name = size != nullptr ? "sizeof " + size->getTypeOfArgument().getAsString()
                                   : spelled.printToString(ast_.getSourceManager());
  }
  return finish(std::move(literal), expression, memory_.clock);
}

Value Walker::evaluate_name(const DeclRefExpr& reference) {
  const ValueDecl& named = *reference.getDecl();
  const auto* variable = dyn_cast<VarDecl>(&named);
  const Owner owner = provenance_.owner_of(named);
  const bool is_fixed = variable == nullptr || variable->getType().isConstant(ast_);
  if (variable != nullptr && is_fixed && owner == Owner::test && !is_trait(named) &&
      variable->getAnyInitializer() != nullptr && !memory_.find(variable)) {
    bind(*variable, nullptr); // In case that its initialiser names it.
    bind(*variable, variable->getAnyInitializer());
  }
  if (const auto slot = memory_.find(&named)) {
    return memory_.read(*slot);
  }
  const bool is_plain = is_fixed && !isa<FunctionDecl, BindingDecl>(named) && !is_trait(named) &&
                        (owner == Owner::library || isa<EnumConstantDecl>(named)) &&
                        owner != Owner::code;
  Term term{is_fixed ? Term::Kind::literal : Term::Kind::read, plain_name(named)};
  term.origin = is_plain ? Origin::test : Origin::outside;
  term.callee = named.getCanonicalDecl();
  term.number = is_fixed ? number_of(reference, ast_) : std::nullopt;
  return finish(std::move(term), reference, memory_.clock);
}

Value Walker::evaluate_member(const MemberExpr& member) {
  const std::uint32_t began = memory_.clock;
  const auto* field = dyn_cast<FieldDecl>(member.getMemberDecl());
  Term term{Term::Kind::operation, "." + plain_name(*member.getMemberDecl())};
  if (isa<CXXThisExpr>(member.getBase()->IgnoreParenImpCasts()) || field == nullptr) {
    if (const auto slot = slot_of(&member, false)) {
      return memory_.read(*slot);
    }
    term.kind = Term::Kind::read;
    term.origin = Origin::outside;
    return finish(std::move(term), member, began);
  }
  const auto slot = member.isArrow() ? std::nullopt : slot_of(member.getBase(), false);
  if (Value written = slot ? memory_.read_field(*slot, field) : nullptr;
      written && !field->getParent()->isUnion() && !field->isBitField()) {
    return written;
  }
  const Value object = value_of(member.getBase());
  const auto* record = dyn_cast<CXXRecordDecl>(field->getParent());
  if (object->kind == Term::Kind::aggregate && object->handles.empty() &&
      !field->getParent()->isUnion() && field->getFieldIndex() < object->operands.size() &&
      (record == nullptr || record->getNumBases() == 0)) {
    return object->operands[field->getFieldIndex()];
  }
  term.operands = {object};
  term.origin = object->origin;
  return finish(std::move(term), member, began);
}

Value Walker::evaluate_cast(const CastExpr& cast) {
  const std::uint32_t began = memory_.clock;
  if (cast.getCastKind() == CK_ArrayToPointerDecay) {
    return place_of(cast.getSubExpr());
  }
  Value value = value_of(cast.getSubExpr());
  const TypeFacts type = provenance_.facts_of(cast.getType());
  if (cast.getCastKind() == CK_FloatingToIntegral) {
    return finish(operation_term("round", {value}), cast, began);
  }
  if (cast.getCastKind() == CK_Dynamic) { // It is null unless the object is of that class.
    Term kind = operation_term("has", {value});
    kind.origin = std::max(kind.origin, Origin::outside);
    return finish(std::move(kind), cast, began);
  }
  const bool may_change =
      cast.getCastKind() == CK_IntegralCast &&
      (value->number ? *value->number < type.least || *value->number > type.most
                     : isa<ExplicitCastExpr>(cast) ||
                           llvm::cast<ImplicitCastExpr>(cast).isPartOfExplicitCast());
  if (may_change &&
      (type.least > value->type.least || type.most < value->type.most || value->number)) {
    return finish(operation_term("cast", {value}), cast, began);
  }
  if (!value->handles.empty() && cast.isPRValue() && cast.getType()->isArithmeticType() &&
      value->type.shape != Shape::pointer) {
    Term copy = *value;
    copy.handles.clear();
    return share(std::move(copy));
  }
  return value;
}

void Walker::assign(const Expr* target, const Value& value) {
  const bool counts_failure =
      is_failure_counter(*target) && !(value->is_constant() && value->number == 0);
  if (counts_failure) {
    report_failure(*target);
  }
  if (!is_reachable_) {
    return;
  }
  ++reactions_;
  const auto* member = dyn_cast<MemberExpr>(target->IgnoreParens());
  if (const auto slot = slot_of(target, false)) {
    memory_.write(*slot, value);
  } else if (const auto whole = member != nullptr && !member->isArrow()
                                    ? slot_of(member->getBase(), false)
                                    : std::nullopt) {
    memory_.write_field(*whole, member->getMemberDecl(), value);
  } else {
    const Value place = place_of(target);
    memory_.blur(place->handles,
                 {.origin = std::max(place->origin, value->origin), .handles = value->handles});
    ++memory_.clock;
    if (place->origin != Origin::test) {
      memory_.escape(value->handles, place->origin);
    }
    if (place->kind == Term::Kind::read && is_guarded_by_code_ && !counts_failure &&
        memory_.control.callback_depth == 0) {
      doubt(fmt::format("it notes an outcome in '{}', which other code may check", place->name));
    }
  }
}

Value Walker::evaluate_unary(const UnaryOperator& unary) {
  const std::uint32_t began = memory_.clock;
  const Value operand =
      unary.getOpcode() == UO_AddrOf ? place_of(unary.getSubExpr()) : value_of(unary.getSubExpr());
  if (unary.isIncrementDecrementOp()) {
    const Value changed =
        share({.origin = operand->origin, .type = operand->type, .handles = operand->handles});
    assign(unary.getSubExpr(), changed);
    return changed;
  }
  const std::string symbol = UnaryOperator::getOpcodeStr(unary.getOpcode()).str();
  Term term = operation_term(symbol, {operand}, provenance_.facts_of(unary.getType()));
  if (unary.getOpcode() == UO_AddrOf) { // Two variables with one value have two addresses.
    term.callee = unary.getSubExpr()->getReferencedDeclOfCallee();
  }
  return finish(std::move(term), unary, began);
}

Value Walker::evaluate_binary(const BinaryOperator& binary) {
  const std::uint32_t began = memory_.clock;
  if (binary.getOpcode() == BO_Assign) {
    Value value = value_of(binary.getRHS());
    assign(binary.getLHS(), value);
    return value;
  }
  const Value left = value_of(binary.getLHS());
  Value right;
  if (binary.isLogicalOp()) {
    const Guard guard{left, binary.getOpcode() == BO_LAnd, &binary};
    perhaps(left->origin, guard, [&] { right = value_of(binary.getRHS()); });
  } else {
    right = value_of(binary.getRHS());
  }
  if (binary.isCommaOp()) {
    return right;
  }
  const Value result = finish(operation_term(binary.getOpcodeStr().str(), {left, right},
                                             provenance_.facts_of(binary.getType())),
                              binary, began);
  if (binary.isCompoundAssignmentOp()) {
    assign(binary.getLHS(), result);
  }
  return result;
}

Value Walker::evaluate_choice(const AbstractConditionalOperator& choice) {
  const std::uint32_t began = memory_.clock;
  Term term{Term::Kind::operation, "?:", {value_of(choice.getCond())}};
  const Value condition = term.operands[0];
  if (condition->is_constant()) {
    return value_of(condition->number != 0 ? choice.getTrueExpr() : choice.getFalseExpr());
  }
  for (const bool truth : {true, false}) {
    perhaps(condition->origin, Guard{condition, truth, &choice}, [&] {
      const Expr* side = truth ? choice.getTrueExpr() : choice.getFalseExpr();
      term.operands.push_back(choice.isGLValue() ? place_of(side) : value_of(side));
    });
  }
  const auto is = [&](std::size_t side, Number number) {
    return term.operands[side]->is_constant() && term.operands[side]->number == number;
  };
  if ((is(1, 1) && is(2, 0)) || (is(1, 0) && is(2, 1))) {
    return is(1, 1) ? condition : operation("!", {condition});
  }
  term.origin = origin_of(term.operands);
  return finish(std::move(term), choice, began);
}

} // namespace assay::inspect
