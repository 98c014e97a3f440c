#include "inspect/matchers.h"
#include "inspect/own_harness.h"
#include "inspect/walker.h"
#include "support/text.h"

#include <clang/Basic/SourceManager.h>
#include <clang/Lex/Lexer.h>

#include <algorithm>

namespace assay::inspect {
namespace {

using namespace clang;

/// doctest takes a comparison apart, so its operator is only to be found among the tokens.
std::string comparison_before(const MacroUse& use, const Operand& right) {
  const std::string& word = use.words[right.first_word - 1].text;
  return operation(word, {constant(0), constant(0)})->is_comparison() ? word : "";
}

/// The argument of `Times` in `EXPECT_CALL(…).Times(…)`, and those of the other clauses.
std::vector<std::pair<std::string, const Expr*>> clauses_of(const Stmt& statement) {
  std::vector<std::pair<std::string, const Expr*>> clauses;
  const auto* whole = dyn_cast<Expr>(&statement);
  for (const auto* call = dyn_cast_or_null<CXXMemberCallExpr>(
           whole != nullptr ? whole->IgnoreImplicit() : nullptr);
       call != nullptr && call->getMethodDecl() != nullptr;
       call = dyn_cast<CXXMemberCallExpr>(call->getImplicitObjectArgument()->IgnoreImplicit())) {
    if (call->getNumArgs() == 1) {
      clauses.emplace_back(plain_name(*call->getMethodDecl()), call->getArg(0));
    }
  }
  return clauses;
}

Graded grade_expectation(const Value& times, bool repeats, const Values& matchers) {
  const bool is_open = times ? times->is_named({"AnyNumber"}) ||
                                   (times->is_named({"AtLeast"}) && times->operands[0]->number == 0)
                             : repeats;
  if (is_open) {
    return {Grade::vacuous, "it allows any number of calls, or none"};
  }
  if (times && times->is_named({"AtLeast", "AtMost"})) {
    return {Grade::weak, "a one-sided bound on the number of calls"};
  }
  if (!matchers.empty() && std::ranges::all_of(matchers, matches_anything) &&
      !(times && times->number == 0)) {
    return {Grade::structural, "it expects a call with any arguments"};
  }
  return {Grade::strict, "it expects a call"};
}

} // namespace

bool Walker::walk_assertion(const Stmt& statement) {
  const MacroUse* use = macros_.writer_of(statement.getBeginLoc());
  if (use == nullptr || use->macro.form == Form::test) {
    return false;
  }
  const bool is_own_check = use->macro.is_plain_assert && frames_.size() > 1 &&
                            provenance_.owner_of(*frames_.back().function) == Owner::code;
  if (std::exchange(last_use_, use) == use && use->macro.form == Form::compile_time) {
    return true; // The macro expands to two statements, and the first has been counted.
  }
  if (is_own_check) { // An `assert` inside the code under test is not the test's.
    return true;
  }
  const std::vector<Operand> operands = macros_.operands_of(*use, statement);
  switch (use->macro.form) {
  case Form::fails:
    assert_unreached(use->range);
    break;
  case Form::succeeds:
    record({use->range, {Grade::vacuous, "it asserts a constant"}});
    break;
  case Form::skips:
    if (memory_.control.depth == 0 && findings_.empty() && is_reachable_) {
      test_.skipped_because = "it always skips itself";
    }
    is_reachable_ = false;
    break;
  case Form::compile_time:
    record({use->range, {Grade::strict, "the compiler checks it"}});
    break;
  case Form::throws:
  case Form::does_not_throw:
    walk_throwing(*use, operands);
    break;
  case Form::expects_call:
    walk_expectation(*use, statement, operands);
    break;
  case Form::expects_argument:
    record({use->range, contains(use->name, "_any")
                            ? Graded{Grade::structural, "it expects a call with any arguments"}
                            : Graded{Grade::strict, "it expects a call"}});
    break;
  default:
    walk_check(*use, operands);
  }
  return true;
}

void Walker::walk_check(const MacroUse& use, const std::vector<Operand>& operands) {
  if (use.macro.is_plain_assert && operands.empty()) {
    record({use.range, {Grade::vacuous, "NDEBUG is defined, so assert does nothing"}});
    return;
  }
  const Value condition = condition_of(use, operands);
  if (use.macro.only_warns) {
    record({use.range, {Grade::vacuous, "it only warns"}});
  } else {
    assert_that(use.range, condition, use.macro.form != Form::does_not_hold);
  }
}

Values Walker::values_of(const MacroUse& use, const std::vector<Operand>& operands) {
  const Form form = use.macro.form;
  std::map<unsigned, Value> by_argument;
  Values values;
  for (const Operand& operand : operands) {
    const unsigned argument = use.words[operand.first_word].argument;
    if (argument == 0 || (form != Form::holds && form != Form::does_not_hold)) { // Or a message.
      values.push_back(by_argument[argument] = value_of(dyn_cast<Expr>(operand.node)));
    }
  }
  Values chosen;
  for (const unsigned argument : use.macro.arguments) {
    if (by_argument.contains(argument)) {
      chosen.push_back(by_argument.at(argument));
    }
  }
  return use.macro.arguments.empty() ? values : chosen;
}

Value Walker::condition_of(const MacroUse& use, const std::vector<Operand>& all) {
  const Form form = use.macro.form;
  const bool is_one_condition = form == Form::holds || form == Form::does_not_hold;
  const Values values = values_of(use, all);
  if (is_one_condition && values.size() == 1) {
    return values[0];
  }
  const std::string symbol =
      is_one_condition && values.size() == 2 ? comparison_before(use, all[1]) : use.macro.symbol;
  if (!symbol.empty() && values.size() == 2) {
    return operation(symbol, values);
  }
  if (form == Form::near && values.size() == 3) {
    return is_near(values[0], values[1], values[2]);
  }
  if (form == Form::near_in_percent && values.size() == 3 && values[2]->number) {
    return is_relatively_near(values[0], values[1], constant(values[2]->number.value_or(0) / 100));
  }
  if (form == Form::in_range && values.size() == 3) {
    return operation(
        "&&", {operation("<=", {values[1], values[0]}), operation("<=", {values[0], values[2]})});
  }
  if (form == Form::matches && values.size() == 2) {
    if (values[1]->is_named({"Throws", "ThrowsMessage"})) {
      run_callbacks_in(*cast<Expr>(all[0].node));
      return operation("throws", {unknown(Origin::computed)});
    }
    return condition_of_matcher(values[0], values[1]);
  }
  if (form == Form::predicate && !values.empty()) {
    return operation("accepts", values);
  }
  return is_unclear(unknown(Origin::outside), "its operands cannot be told apart");
}

void Walker::walk_throwing(const MacroUse& use, const std::vector<Operand>& operands) {
  const std::size_t foreign_before = foreign_values_;
  const bool must_throw = use.macro.form == Form::throws;
  // A test of a framework's own failures holds assertions that are meant to fail.
  const bool is_seen = !operands.empty() && !contains(use.name, "FAILURE");
  if (is_seen) {
    ++open_tries_;
    perhaps(Origin::outside, std::nullopt, [&] { walk(operands[0].node); });
    --open_tries_;
  }
  if (use.macro.only_warns) {
    record({use.range, {Grade::vacuous, "it only warns"}});
  } else if (is_seen && foreign_values_ == foreign_before) {
    record({use.range, {Grade::vacuous, "it runs nothing of the code under test"}});
  } else {
    record(
        {use.range, {Grade::contract, must_throw ? "it must throw or die" : "it must not throw"}});
  }
}

void Walker::walk_expectation(const MacroUse& use, const Stmt& statement,
                              const std::vector<Operand>& operands) {
  std::optional<SlotId> mock;
  Values matchers;
  for (const Operand& operand : operands) {
    const auto* expression = dyn_cast<Expr>(operand.node);
    if (expression != nullptr && use.words[operand.first_word].argument == 0) {
      mock = expression->getType()->isRecordType() ? slot_of(expression, false) : std::nullopt;
    } else if (expression != nullptr) {
      matchers.push_back(value_of(expression->IgnoreUnlessSpelledInSource()));
    }
  }
  Value times;
  bool repeats = false;
  bool acts_once = false;
  for (const auto& [clause, argument] : clauses_of(statement)) {
    const Value value = value_of(argument); // An action may write to the test's variables.
    memory_.escape(value->handles, Origin::computed);
    times = clause == "Times" ? value : times;
    repeats = repeats || clause == "WillRepeatedly";
    acts_once = acts_once || clause == "WillOnce";
  }
  // Behind a reference or a pointer, it may have been handed over already.
  const bool is_tracked = mock && memory_.read(*mock)->kind != Term::Kind::read;
  record({use.range, grade_expectation(times, repeats && !acts_once, matchers), nullptr,
          is_tracked ? mock : std::nullopt});
}

void Walker::assert_own(const CallExpr& call, OwnCheck check, const Values& arguments) {
  const Value& first = arguments[check.parameter];
  assert_that(call.getSourceRange(),
              check.equals_next ? operation("==", {first, arguments[check.parameter + 1]}) : first,
              true);
}

bool Walker::walk_own_assertion(const CallExpr& call) {
  const FunctionDecl& callee = *call.getDirectCallee();
  const auto [known, is_new] = own_checks_.try_emplace(&callee);
  if (is_new && provenance_.owner_of(callee) != Owner::code && !callee.isOverloadedOperator()) {
    known->second = check_made_by(callee);
  }
  const std::optional<OwnCheck> check = known->second;
  if (!check || call.getNumArgs() < callee.getNumParams()) {
    return false;
  }
  Values arguments;
  for (const Expr* argument : call.arguments()) {
    arguments.push_back(value_of(argument));
  }
  assert_own(call, *check, arguments);
  return true;
}

void Walker::assert_if_checked(const CallExpr& call, const Term& made) {
  const FunctionDecl& callee = *call.getDirectCallee();
  if (provenance_.owner_of(callee) != Owner::test || callee.hasBody() ||
      isa<CXXMethodDecl>(callee)) {
    return;
  }
  const auto suppose = [&](OwnCheck check) {
    const std::size_t before = findings_.size();
    assert_own(call, check, made.operands);
    if (findings_.size() > before) {
      findings_.back().checker = check_key(callee, check);
    }
  };
  const std::size_t count = std::min<std::size_t>(callee.getNumParams(), made.operands.size());
  for (unsigned i = 0; i < count; ++i) {
    if (callee.getParamDecl(i)->getType()->isIntegerType()) {
      suppose({i});
    }
    if (i + 1 < count && is_named_for_equality(callee)) {
      suppose({i, true});
    }
  }
}

void Walker::report_failure(const Expr& report) {
  const bool is_on_mismatch = guard_ && (is_guarded_by_code_ || report.getBeginLoc().isMacroID());
  if (is_on_mismatch && memory_.control.callback_depth == 0) {
    const std::size_t before = findings_.size();
    assert_unreached(report.getSourceRange());
    forget_error_handling(before, report);
  }
}

void Walker::assert_that(SourceRange place, const Value& condition, bool truth) {
  const bool is_sure_to_fail =
      (condition->is_constant() && (condition->number != 0) != truth) ||
      // As in `assert(!"unreachable")` and `assert(0 && "why")`.
      (condition->is_operation("!", 1) && condition->operands[0]->name.starts_with('"') && truth) ||
      (condition->is_operation("&&") && condition->operands[0]->is_constant() &&
       condition->operands[0]->number == 0 && truth);
  if (is_sure_to_fail && (guard_ || !condition->is_comparison())) {
    assert_unreached(place);
  } else if (condition->origin == Origin::test && !condition->is_constant() &&
             is_guarded_by_code_) {
    record({place, {Grade::strict, "it checks which way the code went"}, condition});
  } else if (condition->is_operation("throws", 1)) {
    record({place, {Grade::contract, "it must throw or die"}});
  } else {
    record({place, grade_condition(condition, truth), condition});
  }
}

void Walker::assert_unreached(SourceRange place) {
  const bool is_plain_branch = guard_ && guard_->condition &&
                               (guard_->condition->origin != Origin::test || !is_guarded_by_code_);
  if (!is_plain_branch) {
    record({place, {Grade::contract, "this place must not be reached"}});
    return;
  }
  // `if (wrong) fail` asserts that it is not wrong.
  const bool was_reachable =
      std::exchange(is_reachable_, is_reachable_ || guard_->condition->is_constant());
  record({{guard_->statement->getBeginLoc(), place.getEnd()},
          grade_condition(guard_->condition, !guard_->truth),
          guard_->condition});
  is_reachable_ = was_reachable;
}

void Walker::forget_error_handling(std::size_t before, const Expr& leaving) {
  if (findings_.size() > before && findings_.back().graded.not_null &&
      leaving.getBeginLoc().isFileID()) {
    findings_.pop_back();
  }
}

void Walker::record(Finding finding) {
  reactions_ += finding.graded.grade != Grade::vacuous ? 1 : 0;
  if (is_rehearsal_ || !test_.skipped_because.empty()) {
    return;
  }
  if (!is_reachable_) {
    finding = {finding.place, {Grade::vacuous, "it is never reached"}};
  }
  findings_.push_back(std::move(finding));
}

void Walker::doubt(const std::string& why) {
  ++reactions_;
  if (test_.doubt.empty() && is_reachable_) {
    test_.doubt = why;
  }
}

Assertion Walker::describe(const Finding& finding) const {
  constexpr std::size_t longest_code = 160;
  const SourceManager& sources = ast_.getSourceManager();
  const auto [file, begin] = sources.getDecomposedLoc(sources.getFileLoc(finding.place.getBegin()));
  const SourceLocation last = sources.getFileLoc(finding.place.getEnd());
  const auto [last_file, last_offset] = sources.getDecomposedLoc(last);
  const std::string_view text = sources.getBufferData(file);
  // In a macro of the project's, both ends are the macro's name.
  const std::size_t end =
      last_file == file && last_offset > begin
          ? last_offset + Lexer::MeasureTokenLength(last, sources, ast_.getLangOpts())
          : std::min(text.find('\n', begin), text.size());
  return {provenance_.name_of(finding.place.getBegin()),
          sources.getLineNumber(file, begin),
          in_brief(text.substr(begin, end - begin), longest_code),
          finding.graded.grade,
          finding.graded.reason,
          finding.pointer_from,
          finding.checker};
}

} // namespace assay::inspect
