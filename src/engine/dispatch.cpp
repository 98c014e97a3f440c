#include "engine/dispatch.h"

#include "support/progress.h"
#include "support/text.h"

#include <algorithm>

namespace assay {
namespace {

/// A run keeps its known verdicts, since they tell the engine which tests to try first.
std::vector<SwitchRun> open_runs(const Mutants& switched, const Verdicts& known,
                                 const Exposures& exposures) {
  std::vector<SwitchRun> runs;
  for (const Mutants& neighbours : neighbourhoods(exposures.plan, switched)) {
    SwitchRun run;
    for (const std::size_t index : neighbours) {
      const auto stored = known.find(index);
      run.push_back({index, exposures.points.point_of_mutant(index),
                     exposures.plan.mutants[index].shares_state,
                     stored != known.end() ? std::optional(stored->second) : std::nullopt});
    }
    if (!std::ranges::all_of(run, [](const SwitchTask& task) { return task.known.has_value(); })) {
      runs.push_back(std::move(run));
    }
  }
  return runs;
}

} // namespace

Mutants decide_with_switches(const Mutants& mutants, const Verdicts& known,
                             const Exposures& exposures, const SwitchDecider& decide, RunLog& log,
                             const DecisionSink& sink) {
  Mutants switched;
  Mutants to_build;
  std::size_t open = 0;
  for (const std::size_t index : mutants) {
    if (exposures.of_switch(index) != nullptr) {
      switched.push_back(index);
      open += known.contains(index) ? 0 : 1;
    } else if (!known.contains(index)) {
      to_build.push_back(index);
    }
  }
  if (open == 0) {
    return to_build;
  }
  const Phase phase(log, "mutants");
  Progress progress(log.console, "Running " + count_of(open, "mutant"), open);
  decide(open_runs(switched, known, exposures), [&](std::size_t index, const Decision& decision) {
    if (exposures.acts_beyond_its_switch(index) && is_undetected(decision.verdict.status)) {
      to_build.push_back(index);
    } else {
      sink(index, decision);
    }
    progress.advance();
  });
  std::ranges::sort(to_build);
  return to_build;
}

void decide_with_builds(const Mutants& mutants, const Exposures& exposures,
                        const std::function<Verdict(const Mutant&)>& decide, RunLog& log,
                        const DecisionSink& sink) {
  const Phase phase(log, "mutants");
  Progress progress(log.console,
                    fmt::format("Building {} one by one", count_of(mutants.size(), "mutant")),
                    mutants.size());
  for (const std::size_t index : mutants) {
    const PlannedMutant& planned = exposures.plan.mutants[index];
    Verdict verdict = decide(planned.mutant);
    const auto reached = exposures.batches_reaching(index);
    if (verdict.status == Status::survived && reached && reached->empty() &&
        !planned.runs_at_compile_time) {
      verdict.status = Status::no_coverage;
    }
    sink(index, {std::move(verdict)});
    progress.advance();
  }
}

} // namespace assay
