#include "witness/target_mutant.h"

namespace assay::witness {

bool tells_apart(const Outcome& original, const Outcome& mutant) {
  return original.is_finished() &&
         (mutant.is_fatal() || (mutant.is_finished() && differ(original, mutant)));
}

Job trial_of(const TargetMutant& target, const Script& script, const Outcome& original) {
  return {&script, target.point, (10 * original.steps) + 10'000};
}

Confirmation confirm(const TargetMutant& target, const Script& script, const HarnessRunner& runner,
                     std::size_t thread) {
  // A mutant that is only slow must not be taken for one that hangs.
  constexpr std::uint64_t patient_budget = 3'000'000;
  const Job with_mutant{&script, target.point, patient_budget};
  std::optional<Kill> first;
  for (const unsigned care : {1U, 2U}) {
    Batch batch{.care = care, .jobs = {{&script}, with_mutant}};
    batch.jobs.resize(target.program.empty() ? 2 : 1);
    std::vector<Outcome> outcomes = runner.run(batch, thread);
    if (!target.program.empty()) {
      outcomes.push_back(
          runner.run({.program = target.program, .care = care, .jobs = {with_mutant}}, thread)
              .at(0));
    }
    const Kill kill{script, outcomes[0], outcomes[1]};
    if (!tells_apart(kill.original, kill.mutant)) {
      return {std::nullopt,
              kill.original.is_finished() ? kill.mutant.ending : kill.original.ending};
    }
    if (first && (differ(first->original, kill.original) || differ(first->mutant, kill.mutant))) {
      return {std::nullopt, RunEnding::unsteady};
    }
    first = kill;
  }
  return {first};
}

} // namespace assay::witness
