#include "inspect/own_harness.h"
#include "inspect/walker.h"
#include "support/glob.h"
#include "support/text.h"

#include <clang/AST/DeclTemplate.h>
#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace assay::inspect {
namespace {

using namespace clang;

constexpr std::size_t deepest_call = 16;

/// Whether the function can change or keep the variable that it is given for this parameter.
bool may_write(QualType parameter) {
  const CXXRecordDecl* record = parameter.getNonReferenceType()->getAsCXXRecordDecl();
  const bool has_state = record != nullptr && record->hasDefinition() &&
                         (record->hasMutableFields() || record->isPolymorphic());
  return parameter->isReferenceType() &&
         (!parameter.getNonReferenceType().isConstQualified() || has_state);
}

bool is_read_only_pointer(QualType type) {
  return type->isPointerType() && type->getPointeeType().isConstQualified() &&
         !type->getPointeeType()->isRecordType();
}

/// It hands out a part of its object, and changes nothing.
bool is_accessor(const Term& call) {
  return call.is_named({"operator[]", "at", "front", "back", "begin", "end", "data", "find", "get",
                        "operator*", "operator->", "value", "top", "move", "forward"});
}

bool is_value_operator(OverloadedOperatorKind kind, std::size_t arity) {
  return llvm::is_contained({OO_EqualEqual, OO_ExclaimEqual, OO_Less, OO_LessEqual, OO_Greater,
                             OO_GreaterEqual, OO_AmpAmp, OO_PipePipe, OO_Exclaim},
                            kind) ||
         (kind == OO_Minus && arity == 2);
}

bool ends_the_program(const FunctionDecl& function) {
  return function.isExternC() &&
         any_name_matches({"abort", "exit", "_exit", "_Exit", "__assert_fail"},
                          plain_name(function));
}

/// A generic lambda is walked as its first caller sees it.
const FunctionDecl* instance_of(const FunctionDecl& function) {
  const FunctionTemplateDecl* generic = function.getDescribedFunctionTemplate();
  if (generic == nullptr) {
    return &function;
  }
  return generic->specializations().empty() ? nullptr : *generic->spec_begin();
}

} // namespace

bool Walker::can_follow(const FunctionDecl& function) {
  const FunctionDecl* definition = function.getDefinition();
  if (definition == nullptr || !definition->hasBody() || definition->isDependentContext() ||
      is_mocked(function) || plain_name(function).starts_with("gmock_") ||
      apart_.contains(function.getCanonicalDecl())) {
    return false;
  }
  const Owner owner = provenance_.owner_of(function);
  // Tests may stand in the file of the code that they test.
  return owner == Owner::test ||
         (owner == Owner::code &&
          macros_.has_framework_assertions(provenance_.file_of(definition->getEndLoc())));
}

Value Walker::follow(const FunctionDecl& declared, const Arguments& arguments) {
  const FunctionDecl& function = *declared.getDefinition();
  const std::size_t foreign_before = foreign_values_;
  if (std::ranges::count(frames_, &function, &Frame::function) > 0 ||
      frames_.size() > deepest_call) {
    for (const Expr* argument : arguments) {
      memory_.escape(place_of(argument)->handles, Origin::outside);
    }
    return unknown(Origin::outside);
  }
  for (std::size_t i = 0; i < std::max<std::size_t>(function.getNumParams(), arguments.size());
       ++i) {
    if (i < function.getNumParams()) {
      bind(*function.getParamDecl(static_cast<unsigned>(i)),
           i < arguments.size() ? arguments[i] : nullptr);
    } else {
      memory_.escape(value_of(arguments[i])->handles, Origin::outside);
    }
  }
  followed_.insert(&function);
  if (macros_.drops_a_failure_in(function.getBody()->getSourceRange())) {
    doubt("it fails if a macro evaluates an argument that is now left out");
  }
  const Control control = memory_.control;
  const bool was_reachable = is_reachable_;
  frames_.push_back({&function});
  if (const auto* constructor = dyn_cast<CXXConstructorDecl>(&function)) {
    for (const CXXCtorInitializer* initialiser : constructor->inits()) {
      const Expr* given = initialiser->getInit();
      memory_.escape((given->isGLValue() ? place_of(given) : value_of(given))->handles,
                     Origin::outside);
    }
  }
  walk(function.getBody());
  const Frame frame = std::move(frames_.back());
  frames_.pop_back();
  memory_.control = control;
  is_reachable_ = was_reachable;
  if (frame.results.size() == 1) {
    return frame.results[0];
  }
  Term result{.origin = std::max(origin_of(frame.results), frame.deciding),
              .type = provenance_.facts_of(function.getReturnType())};
  for (const Value& one : frame.results) {
    result.handles.insert(one->handles.begin(), one->handles.end());
  }
  result.origin =
      std::max(result.origin, foreign_values_ != foreign_before ? Origin::outside : Origin::test);
  return share(std::move(result));
}

void Walker::construct_fixture(const CXXConstructorDecl& declared) {
  const auto* constructor = cast_or_null<CXXConstructorDecl>(declared.getDefinition());
  if (constructor == nullptr || !can_follow(*constructor)) {
    return;
  }
  frames_.push_back({constructor});
  for (const ParmVarDecl* parameter : constructor->parameters()) {
    bind(*parameter, nullptr);
  }
  for (const CXXCtorInitializer* initialiser : constructor->inits()) {
    const auto* base = dyn_cast<CXXConstructExpr>(initialiser->getInit()->IgnoreImplicit());
    if (initialiser->isMemberInitializer()) {
      bind(*initialiser->getMember(), initialiser->getInit());
    } else if (base != nullptr) {
      construct_fixture(*base->getConstructor());
    }
  }
  walk(constructor->getBody());
  frames_.pop_back();
  is_reachable_ = true;
}

void Walker::run_callback(const FunctionDecl& declared) {
  const FunctionDecl* function = instance_of(declared);
  followed_.insert(&declared);
  if (function == nullptr || !can_follow(*function)) {
    return;
  }
  perhaps(Origin::outside, Guard(), [&] {
    memory_.control.callback_depth = memory_.control.depth;
    follow(*function, {});
  });
}

/// Other code may call these on an object of a class that the test defines.
void Walker::run_methods_of(const CXXRecordDecl& record) {
  if (!record.hasDefinition() || provenance_.owner_of(record) != Owner::test || record.isLambda() ||
      !followed_.insert(&record).second) {
    return;
  }
  for (const CXXMethodDecl* method : record.methods()) {

    if (!isa<CXXConstructorDecl>(method) && method->isUserProvided() &&
        (method->isVirtual() || isa<CXXDestructorDecl>(method) ||
         method->getOverloadedOperator() == OO_Call)) {
      run_callback(*method);
    }
  }
  for (const CXXBaseSpecifier& base : record.bases()) {
    if (const CXXRecordDecl* inherited = base.getType()->getAsCXXRecordDecl()) {
      run_methods_of(*inherited);
    }
  }
}

void Walker::run_callbacks_in(const Expr& argument) {
  const Expr* bare = argument.IgnoreParenCasts();
  if (const auto* address = dyn_cast<UnaryOperator>(bare);
      address != nullptr && address->getOpcode() == UO_AddrOf) {
    bare = address->getSubExpr();
  }
  const auto* name = dyn_cast<DeclRefExpr>(bare);
  const CXXRecordDecl* record = bare->getType()->getAsCXXRecordDecl();
  if (record != nullptr && record->isLambda()) {
    run_callback(*record->getLambdaCallOperator());
  } else if (const auto* function =
                 name != nullptr ? dyn_cast<FunctionDecl>(name->getDecl()) : nullptr) {
    run_callback(*function);
  }
}

void Walker::note_possible_helper(const FunctionDecl& callee) {
  static const std::vector<std::string> telling{"*assert*",  "expect*", "*verify*", "require*",
                                                "unityfail", "_fail",   "*_check"};
  const Owner owner = provenance_.owner_of(callee);
  const std::string name = plain_name(callee);
  const std::string why = fmt::format("it calls {}, which may assert and cannot be followed", name);
  if (owner == Owner::test && !callee.hasBody() && !callee.isImplicit() && !is_mocked(callee)) {
    test_.unseen[linkage_key(callee)] = why;
  } else if (owner != Owner::test && any_name_matches(telling, to_lower(name))) {
    doubt(why);
  }
}

/// Decides the origin of a call that is not followed, and what it does to its operands.
void Walker::apply_effects(const FunctionDecl* callee, Term& call, const Arguments& given) {
  const Owner owner = callee != nullptr ? provenance_.owner_of(*callee) : Owner::code;
  const bool is_trivial = callee != nullptr && callee->isTrivial();
  const bool involves_code = std::ranges::any_of(given, [&](const Expr* operand) {
    return provenance_.involves(operand->getType(), Owner::code);
  });
  std::set<SlotId> handles;
  for (std::size_t i = 0; i < given.size(); ++i) {
    if (!is_read_only_pointer(given[i]->getType())) {
      handles.insert(call.operands[i]->handles.begin(), call.operands[i]->handles.end());
    }
  }
  call.origin = origin_of(call.operands);
  if (is_trivial || (owner == Owner::library && is_pure(*callee))) {
    call.origin =
        std::max(call.origin, involves_code && !is_trivial ? Origin::outside : Origin::test);
    if (!is_accessor(call) && is_reachable_) {
      memory_.blur(handles, {.origin = call.origin, .handles = handles});
    }
    return;
  }
  const bool is_made = isa_and_nonnull<CXXConstructorDecl>(callee);
  const bool computes = (owner == Owner::code || owner == Owner::test) && !is_made;
  call.origin = std::max(call.origin, computes ? Origin::computed : Origin::outside);
  memory_.escape(handles, owner == Owner::code ? Origin::computed : call.origin);
  const bool only_looks =
      owner == Owner::framework || (owner == Owner::library && is_accessor(call));
  memory_.clock += only_looks ? 0 : 1;
  if (callee != nullptr) {
    note_possible_helper(*callee);
  }
}

Value Walker::call_unseen(const FunctionDecl* callee, const Expr* object,
                          const Arguments& arguments, const Expr& whole) {
  const std::uint32_t began = memory_.clock;
  const auto* method = dyn_cast_or_null<CXXMethodDecl>(callee);
  Term call{isa<CXXConstructExpr>(whole) ? Term::Kind::construction : Term::Kind::call,
            callee != nullptr ? plain_name(*callee) : ""};
  call.callee = callee;
  Arguments given;
  const bool is_of_framework =
      method != nullptr && is_fixture(object) && provenance_.owner_of(*method) == Owner::framework;
  if (object != nullptr && !is_of_framework) {
    const bool may_change = method != nullptr && !object->getType()->isPointerType() &&
                            (!method->isConst() || method->getParent()->hasMutableFields() ||
                             method->getParent()->isPolymorphic());
    call.operands.push_back(may_change ? place_of(object) : value_of(object));
    given.push_back(object);
  }
  for (unsigned i = 0; i < arguments.size(); ++i) {
    if (!isa<CXXDefaultArgExpr>(arguments[i])) {
      const bool is_writable = callee != nullptr && i < callee->getNumParams()
                                   ? may_write(callee->getParamDecl(i)->getType())
                                   : arguments[i]->isGLValue();
      call.operands.push_back(is_writable ? place_of(arguments[i]) : value_of(arguments[i]));
      given.push_back(arguments[i]);
    }
  }
  const std::size_t foreign_before = foreign_values_;
  std::ranges::for_each(given, [&](const Expr* operand) { run_callbacks_in(*operand); });
  if (foreign_values_ != foreign_before) {
    call.operands.push_back(unknown(Origin::outside));
  }
  apply_effects(callee, call, given);
  const auto* written = dyn_cast<CXXOperatorCallExpr>(&whole);
  if (written != nullptr && is_value_operator(written->getOperator(), given.size())) {
    call.kind = Term::Kind::operation;
    call.name = getOperatorSpelling(written->getOperator());
  } else if (callee != nullptr && provenance_.owner_of(*callee) == Owner::library &&
             any_name_matches({"*round*", "floor*", "ceil*", "trunc*", "nearbyint*", "*rint"},
                              call.name) &&
             given.size() == 1 && given[0]->getType()->isArithmeticType()) {
    call.kind = Term::Kind::operation;
    call.name = "round";
  }
  return finish(std::move(call), whole, began);
}

Value Walker::evaluate_call(const CallExpr& call) {
  const FunctionDecl* callee = call.getDirectCallee();
  Arguments arguments(call.arg_begin(), call.arg_end());
  const Expr* object = callee == nullptr ? call.getCallee() : nullptr;
  if (const auto* member = dyn_cast<CXXMemberCallExpr>(&call);
      member != nullptr && callee != nullptr) {
    object = member->getImplicitObjectArgument();
  } else if (isa<CXXOperatorCallExpr>(call) && isa_and_nonnull<CXXMethodDecl>(callee)) {
    object = arguments.front();
    arguments.erase(arguments.begin());
  }
  if (callee == nullptr) {
    // A field, on the other hand, is most likely a method of the code under test.
    if (const auto* pointer = dyn_cast<DeclRefExpr>(object->IgnoreParenImpCasts())) {
      doubt(fmt::format("it calls the pointer {}, which may assert and cannot be followed",
                        pointer->getNameInfo().getAsString()));
    }
    return call_unseen(nullptr, object, arguments, call);
  }
  if (ends_the_program(*callee)) {
    const Value status = arguments.size() == 1 ? value_of(arguments[0]) : constant(1);
    if (memory_.control.callback_depth == 0 && open_tries_ == 0 && status->number != 0) {
      const std::size_t before = findings_.size();
      assert_that(call.getSourceRange(), status, false);
      forget_error_handling(before, call);
    }
    return unknown(Origin::test);
  }
  if (std::optional<Value> known = shortcut(call, object, arguments)) {
    return *known;
  }
  if (walk_own_assertion(call)) {
    return unknown(Origin::outside);
  }
  if (prints_failure(call)) {
    report_failure(call);
  }
  if (can_follow(*callee) && !provenance_.facts_of(call.getType()).is_matcher) {
    return call_helper(call, object, arguments);
  }
  Value made = call_unseen(callee, object, arguments, call);
  assert_if_checked(call, *made);
  return made;
}

/// For the calls whose meaning is known without a look at their body.
std::optional<Value> Walker::shortcut(const CallExpr& call, const Expr* object,
                                      const Arguments& arguments) {
  const FunctionDecl& callee = *call.getDirectCallee();
  const std::string name = plain_name(callee);
  const Owner owner = provenance_.owner_of(callee);
  if (owner == Owner::library && name == "__builtin_expect") {
    return value_of(arguments[0]);
  }
  if (object == nullptr) {
    const bool is_limit =
        owner == Owner::library && contains(callee.getQualifiedNameAsString(), "numeric_limits");
    return is_limit ? std::optional(finish({.kind = Term::Kind::literal,
                                            .name = name,
                                            .number = number_of(call, ast_),
                                            .callee = &callee},
                                           call, memory_.clock))
                    : std::nullopt;
  }
  if (owner == Owner::library && name == "operator bool" &&
      provenance_.facts_of(object->getType()).shape == Shape::pointer) {
    return value_of(object);
  }
  const std::optional<SlotId> slot =
      object->getType()->isPointerType() ? std::nullopt : slot_of(object, false);
  if (slot && name == "operator=" &&
      (callee.isTrivial() || (owner == Owner::library && is_pure(callee)))) {
    Value value = value_of(arguments[0]);
    memory_.write(*slot, value);
    ++reactions_;
    return value;
  }
  const bool sets_up_mock = name.starts_with("gmock_");
  if (slot && (sets_up_mock || (is_mocked(callee) && !memory_.has_escaped(*slot)))) {
    for (const Expr* argument : arguments) {
      memory_.escape(place_of(argument)->handles, Origin::outside);
    }
    return unknown(Origin::test,
                   provenance_.facts_of(call.getType())); // A mock returns what the test set.
  }
  return std::nullopt;
}

Value Walker::call_helper(const CallExpr& call, const Expr* object, const Arguments& arguments) {
  const FunctionDecl& callee = *call.getDirectCallee();
  const auto* method = dyn_cast<CXXMethodDecl>(&callee);
  const bool is_lambda = method != nullptr && method->getParent()->isLambda();
  if (is_lambda && isa<CXXConversionDecl>(method)) {
    return call_unseen(&callee, object, arguments, call);
  }
  if (object != nullptr && !is_lambda && !is_fixture(object)) {
    memory_.escape(place_of(object)->handles, Origin::outside); // Its fields are not tracked.
  }
  const bool is_tested =
      !is_lambda && (provenance_.owner_of(callee) == Owner::code || !provenance_.has_code());
  if (is_tested) { // It is followed only for the assertions that it may hold.
    const Value result = call_unseen(&callee, object, arguments, call);
    const std::uint32_t clock = memory_.clock;
    run_callback(callee);
    memory_.clock = clock;
    return result;
  }
  const bool may_be_overridden =
      method != nullptr && method->isVirtual() && !is_fixture(object) &&
      (object == nullptr || !isa<DeclRefExpr>(object->IgnoreParenImpCasts()));
  const FunctionDecl* target =
      method != nullptr && method->isVirtual() && is_fixture(object) &&
              !cast<MemberExpr>(call.getCallee()->IgnoreParens())->hasQualifier()
          ? method->getCorrespondingMethodInClass(fixture_)
          : &callee;
  const Value result =
      follow(target != nullptr && can_follow(*target) ? *target : callee, arguments);
  return may_be_overridden ? unknown(Origin::outside, result->type) : result;
}

Value Walker::evaluate_construction(const CXXConstructExpr& construction) {
  const CXXConstructorDecl& constructor = *construction.getConstructor();
  const Owner owner = provenance_.owner_of(constructor);
  const Arguments arguments(construction.arg_begin(), construction.arg_end());
  const bool runs_code =
      constructor.isUserProvided() && (owner == Owner::code || owner == Owner::test);
  if (constructor.isCopyOrMoveConstructor() && (!runs_code || construction.isElidable())) {
    return value_of(arguments[0]);
  }
  const CXXRecordDecl& record = *constructor.getParent();
  if (plain_name(record) == "StrictMock") {
    doubt("a StrictMock fails it on any call that it does not expect");
  }
  if (can_follow(constructor) && constructor.isUserProvided()) {
    follow(constructor, arguments);
    run_methods_of(record);
    return unknown(Origin::outside, provenance_.facts_of(construction.getType()));
  }
  const Value made = call_unseen(&constructor, nullptr, arguments, construction);
  run_methods_of(record);
  const auto* wrapper = dyn_cast<ClassTemplateSpecializationDecl>(&record);
  // Also follow `T` of a smart pointer or the like, since the test may never construct `T` itself.
  if (wrapper != nullptr && wrapper->getTemplateArgs()[0].getKind() == TemplateArgument::Type) {
    if (const auto* held = wrapper->getTemplateArgs()[0].getAsType()->getAsCXXRecordDecl()) {
      run_methods_of(*held);
    }
  }
  return made;
}

} // namespace assay::inspect
