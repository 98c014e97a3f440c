#include "engine/dispatch.h"

#include "support/mapped.h"
#include "support/progress.h"
#include "support/text.h"

#include <algorithm>

namespace assay {
namespace {

std::optional<std::uint32_t> body_of(const Mutant& mutant, const Plan& plan) {
  const auto functions = plan.functions.find(mutant.file);
  if (functions == plan.functions.end() || mutant.edits.empty() || mutant.is_patch()) {
    return std::nullopt;
  }
  const std::uint32_t offset = mutant.edits[0].offset;
  const FunctionSpan* around = function_around(functions->second, {offset, offset});
  return around != nullptr ? std::optional(around->span.begin) : std::nullopt;
}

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
                     stored != known.end() ? std::optional(stored->second) : std::nullopt,
                     body_of(exposures.plan.mutants[index].mutant, exposures.plan)});
    }
    if (!std::ranges::all_of(run, [](const SwitchTask& task) { return task.known.has_value(); })) {
      runs.push_back(std::move(run));
    }
  }
  return runs;
}

/// For a mutant that runs whether or not a test reaches its lines.
Decision with_coverage(Decision decision, std::size_t index, const Exposures& exposures) {
  if (decision.verdict.status == Status::survived &&
      !exposures.plan.mutants[index].runs_at_compile_time) {
    if (const auto reached = exposures.batches_reaching(index); reached && reached->empty()) {
      decision.verdict.status = Status::no_coverage;
    }
  }
  return decision;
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
  std::set<std::size_t> decided;
  decide(open_runs(switched, known, exposures), [&](std::size_t index, const Decision& decision) {
    if (exposures.acts_beyond_its_switch(index) && is_undetected(decision.verdict.status)) {
      to_build.push_back(index);
    } else {
      sink(index, exposures.plan.mutants[index].mutant.is_patch()
                      ? with_coverage(decision, index, exposures)
                      : decision);
    }
    progress.advance(decided.insert(index).second ? 1 : 0);
  });
  std::ranges::sort(to_build);
  return to_build;
}

void decide_with_builds(const Mutants& mutants, const Exposures& exposures,
                        const BuildDecider& decide, RunLog& log, const DecisionSink& sink) {
  const Phase phase(log, "mutants");
  Progress progress(log.console,
                    fmt::format("Building {} one by one", count_of(mutants.size(), "mutant")),
                    mutants.size());
  const MutantsToBuild to_build = mapped(mutants, [&](std::size_t index) {
    return std::pair(index, exposures.plan.mutants[index].mutant);
  });
  decide(to_build, [&](std::size_t index, const Decision& decision) {
    sink(index, with_coverage(decision, index, exposures));
    progress.advance();
  });
}

} // namespace assay
