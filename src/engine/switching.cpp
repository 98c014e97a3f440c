#include "engine/switching.h"

#include "support/parallel.h"

#include <mutex>

namespace assay {

std::vector<std::vector<std::size_t>> neighbourhoods(const Plan& plan,
                                                     const std::vector<std::size_t>& mutants) {
  constexpr std::size_t longest = 32;
  std::vector<std::size_t> first_of_run(plan.mutants.size());
  for (std::size_t index = 1; index < plan.mutants.size(); ++index) {
    const std::size_t first = first_of_run[index - 1];
    const Mutant& leader = plan.mutants[first].mutant;
    const Mutant& mutant = plan.mutants[index].mutant;
    const bool follows =
        leader.file == mutant.file && leader.function == mutant.function && index - first < longest;
    first_of_run[index] = follows ? first : index;
  }
  std::vector<std::vector<std::size_t>> runs;
  for (const std::size_t index : mutants) {
    if (runs.empty() || first_of_run[runs.back().back()] != first_of_run[index]) {
      runs.emplace_back();
    }
    runs.back().push_back(index);
  }
  return runs;
}

void decide_switches(const Workers& workers, const SwitchSetting& setting,
                     const std::vector<SwitchRun>& runs, const DecisionSink& sink) {
  TrackRecord record(setting.set);
  std::mutex mutex;
  parallel_for(runs.size(), workers.size(), [&](std::size_t run, std::size_t worker) {
    FastEngine engine(runner_on(*workers[worker], setting.set, setting.limits), setting.set,
                      setting.probe, setting.effort, record);
    for (const SwitchTask& task : runs[run]) {
      if (task.known) {
        engine.learn(*task.known);
        continue;
      }
      const Switch mutant{{Arming::Mode::mutant, task.point}, task.shares_state};
      const Decision decision =
          setting.matrix ? engine.decide_for_matrix(mutant) : engine.decide(mutant);
      const std::scoped_lock lock(mutex);
      sink(task.mutant, decision);
    }
  });
}

} // namespace assay
