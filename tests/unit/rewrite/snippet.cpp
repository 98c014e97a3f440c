#include "tests/unit/rewrite/snippet.h"

namespace assay {

Snippet::Snippet(const std::string& code, const MutationSettings& settings,
                 const std::string& name) {
  scratch.write(name, code);
  const Unit unit{scratch.root() / name, scratch.root(), "gcc"};
  input = {.units = {unit},
           .compilers = {{identity_key(unit), {{{"__GNUC__", "12"}}}}},
           .root = scratch.root(),
           .texts = {{name, code}},
           .selected = {name},
           .settings = settings};
}

Plan Snippet::plan() const {
  Console nowhere(-1);
  Progress progress(nowhere, "", 0);
  PlanOutcome outcome = make_plan(input, progress);
  for (const ParseFailure& failure : outcome.failures) {
    ADD_FAILURE() << failure.diagnostics;
  }
  return std::move(outcome.plan);
}

Plan plan_of(const std::string& code, const MutationSettings& settings, const std::string& name) {
  return Snippet(code, settings, name).plan();
}

std::vector<std::string> edits_of(const std::string& operator_name, const std::string& code,
                                  const std::string& name) {
  std::vector<std::string> edits;
  for (const PlannedMutant& planned : plan_of(code, {.operators = {operator_name}}, name).mutants) {
    if (const Edit& edit = planned.mutant.edits.at(0); !planned.mutant.is_ignored()) {
      edits.push_back(edit.original + " -> " + edit.replacement);
    }
  }
  return edits;
}

} // namespace assay
