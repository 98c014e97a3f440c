// What the rewriter found in a project: its mutants, and the hooks to write into each file.
#pragma once

#include "model/inspection.h"
#include "model/mutant.h"
#include "model/span.h"

#include <map>
#include <set>

namespace assay {

/// At one place, hooks are written in this order.
enum class HookRole {
  step,   ///< Counts against the step budget.
  label,  ///< A branch: a `case` or `default` label.
  line,   ///< A statement or a function body begins.
  branch, ///< Two branches: a condition is true, or false.
  guard,  ///< Runs a plain copy of a function's body, unless one of its switches is on.
  mutant,
};

enum class HookForm {
  body,      ///< Around a function's whole body, with another that runs in its place.
  entry,     ///< A statement of its own, after a function's opening brace.
  statement, ///< A statement of its own, before one in a block.
  prefix,    ///< `if (…) {…} else`, before any statement.
  condition, ///< Around an expression that is used only as true or false.
  value,     ///< Around an expression, keeping its type and its value category.
  /// Around `a && b` or `a || b`, and around each of `operands`. To negate all three swaps the
  /// operator, and needs no copy.
  negations,
};

/// Code that the instrumented build adds to a file. It only ever inserts, and never adds a line.
struct Hook {
  HookRole role = HookRole::line;
  HookForm form = HookForm::statement;
  Span span; ///< Empty unless the hook goes around an expression, or is a guard.
  /// A mutant's or a guard's code, which runs in place of the original. It is copied from the
  /// original source, without the hooks inside it, so nesting does not multiply the text.
  std::string code;
  /// A condition without effects that holds if the mutant would make a difference now. If empty,
  /// it always may.
  std::string infection;
  bool keeps_effects = false; ///< For a forced condition: the original is still evaluated.
  bool in_constexpr = false;  ///< The compiler may evaluate this code itself.
  bool counts_line = false;   ///< For `line`: this hook makes its line part of the denominator.
  std::uint32_t mutant = 0;   ///< For `mutant`: a position in `Plan::mutants`.
  std::vector<Span> operands;
};
ASSAY_SERIALIZABLE(Hook, role, form, span, code, infection, keeps_effects, in_constexpr,
                   counts_line, mutant, operands)

inline bool is_coverage_hook(const Hook& hook) {
  return hook.role == HookRole::line || hook.role == HookRole::label ||
         hook.role == HookRole::branch;
}

inline bool marks_an_entry(const Hook& hook) {
  return hook.role == HookRole::line && hook.form == HookForm::entry;
}

/// A hook with its byte in the state file.
struct PlacedHook {
  const Hook* hook = nullptr;
  std::uint32_t point = 0; ///< A branch uses this one for true, and the next for false.
};

struct PlannedMutant {
  Mutant mutant;
  /// Why it has no switch, and so needs a build of its own. Empty if it has one.
  std::string built_alone_because;
  /// The compiler also evaluates this code, with the switch off, so surviving proves nothing.
  bool runs_at_compile_time = false;
  /// Its function uses a variable that outlives a test, so one test can affect the next.
  bool shares_state = false;
};
ASSAY_SERIALIZABLE(PlannedMutant, mutant, built_alone_because, runs_at_compile_time, shares_state)

struct Plan {
  std::vector<PlannedMutant> mutants; ///< By file and position; then the catalog's.
  /// For each of the project's files that is compiled, the functions that it defines, in order.
  std::map<std::string, std::vector<FunctionSpan>> functions;
  std::map<std::string, std::vector<Hook>> hooks;
  /// For each of the project's files that is compiled, the main files whose compilation reads it.
  std::map<std::string, std::set<std::string>> read_by;
  /// The hash of every file but the system's headers that the plan depends on, by absolute path.
  std::map<std::string, std::string> inputs;
  /// The files of which the build compiles a copy, alone or joined with others.
  std::set<std::string> copied_files;
  /// The main files whose data other files can get at without calling any of their functions.
  std::set<std::string> exposing_data;
  /// For each file to mutate, the tokens that expand to `__LINE__`.
  std::map<std::string, std::set<std::uint32_t>> line_numbers;
  std::vector<InspectedTest> tests; ///< By file and line.
  std::set<std::string> unparsed;   ///< The files to mutate that Clang cannot parse.
  std::vector<std::string> warnings;
};
ASSAY_SERIALIZABLE(Plan, mutants, functions, hooks, read_by, inputs, copied_files, exposing_data,
                   line_numbers, tests, unparsed, warnings)

} // namespace assay
