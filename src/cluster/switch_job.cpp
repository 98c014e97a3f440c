#include "cluster/switch_job.h"

#include "support/mapped.h"

#include <algorithm>

namespace assay {
namespace {

/// It costs the microseconds that it takes if each mutant survives.
Task task_for(const SwitchRun& run, const Probe& probe) {
  Task task{run};
  for (const SwitchTask& one : run) {
    if (one.known) {
      continue;
    }
    task.mutants.push_back(one.mutant);
    for (const std::uint32_t batch : probe.deciding(probe.points[one.point])) {
      task.cost += static_cast<std::uint64_t>(probe.batches[batch].needs.seconds * 1e6);
    }
  }
  return task;
}

std::vector<SwitchRun> runs_in(const ShardWork& work) {
  return mapped(work.tasks, [&](const Json& task) {
    auto run = task.get<SwitchRun>();
    for (SwitchTask& one : run) {
      if (const auto answer = work.answers.find(one.mutant); answer != work.answers.end()) {
        one.known = answer->second.get<Decision>().verdict;
      }
    }
    return run;
  });
}

} // namespace

void spread_switches(Cluster& cluster, const LockedProject& project, const WorkerSite& site,
                     const SwitchSetting& setting, const std::vector<SwitchRun>& runs,
                     const DecisionSink& sink) {
  const Job job{JobKind::switches,
                {{"helper", project.tools.helper().native()},
                 {"tests", ship_tests(project, site, setting.set, setting.probe)},
                 {"effort", setting.effort},
                 {"matrix", setting.matrix}}};
  cluster.run(
      job, mapped(runs, [&](const SwitchRun& run) { return task_for(run, setting.probe); }),
      [&](std::size_t mutant, const Json& answer) { sink(mutant, answer.get<Decision>()); });
}

void work_on_switches(const Node& node) {
  const Json& job = node.job.data;
  const Sandbox sandbox = Sandbox::detect(job.at("helper").get<std::string>());
  const ShippedTests tests = node.tests(sandbox);
  const std::vector<SwitchRun> runs = runs_in(node.work);
  Workers workers;
  while (workers.size() < std::min<std::size_t>(node.processors, runs.size())) {
    workers.push_back(std::make_unique<Worker>(
        tests.site, sandbox, node.local_folder() / std::to_string(workers.size())));
  }
  const SwitchSetting setting{tests.set,
                              tests.probe,
                              tests.limits,
                              job.at("effort").get<Effort>(),
                              job.at("matrix").get<bool>(),
                              /*may_revise=*/false};
  decide_switches(workers, setting, runs, [&](std::size_t mutant, const Decision& decision) {
    node.answer(mutant, decision);
  });
}

} // namespace assay
