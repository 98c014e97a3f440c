#include "engine/switching.h"

#include "engine/joint_runs.h"
#include "engine/shared_starts.h"
#include "support/mapped.h"
#include "support/parallel.h"

#include <algorithm>
#include <mutex>

namespace assay {
namespace {

class Switcher {
public:
  Switcher(const Workers& workers, const SwitchSetting& setting, const DecisionSink& sink)
      : workers_(workers), setting_(setting), sink_(sink), record_(setting.set),
        signs_(setting.set, setting.may_revise) {
    for (const auto& worker : workers) {
      starts_.emplace_back(*worker, setting, record_, signs_);
    }
  }

  void decide_all(const std::vector<SwitchRun>& runs) {
    decide(runs, /*may_owe=*/true);
    run_jointly(likely_survivors_, setting_,
                mapped(workers_,
                       [&](const auto& worker) {
                         return runner_on(*worker, setting_.set, setting_.limits);
                       }),
                sink_);
    std::vector<SwitchRun> again;
    for (const LikelySurvivor& one : likely_survivors_) {
      if (!one.decision.owed_groups.empty()) {
        again.push_back({one.task});
      }
    }
    do {
      decide(again, /*may_owe=*/false);
      again = doubted_among(runs);
    } while (!again.empty());
  }

private:
  void decide(const std::vector<SwitchRun>& runs, bool may_owe) {
    parallel_for(runs.size(), workers_.size(), [&](std::size_t run, std::size_t worker) {
      decide_neighbours(runs[run], starts_[worker], may_owe);
    });
    std::ranges::sort(likely_survivors_, {}, [](const auto& one) { return one.task.mutant; });
  }

  void decide_neighbours(const SwitchRun& run, SharedStarts& starts, bool may_owe) {
    starts.expect(run);
    FastEngine engine(std::bind_front(&SharedStarts::run, &starts), setting_.set, setting_.probe,
                      setting_.effort, record_);
    for (const SwitchTask& task : run) {
      if (task.known) {
        engine.learn(*task.known);
        continue;
      }
      const Switch mutant{{Arming::Mode::mutant, task.point}, task.shares_state, may_owe};
      Decision decision =
          setting_.matrix ? engine.decide_for_matrix(mutant) : engine.decide(mutant);
      const std::scoped_lock lock(mutex_);
      if (decision.owed_groups.empty()) {
        sink_(task.mutant, decision);
      } else {
        likely_survivors_.push_back({task, std::move(decision), run.front().mutant});
      }
    }
  }

  std::vector<SwitchRun> doubted_among(std::vector<SwitchRun> runs) {
    const std::set<std::uint32_t> points = signs_.take_doubted_points();
    for (SwitchRun& run : runs) {
      std::erase_if(run, [&](const SwitchTask& task) { return !points.contains(task.point); });
    }
    std::erase_if(runs, [](const SwitchRun& run) { return run.empty(); });
    return runs;
  }

  const Workers& workers_;
  const SwitchSetting& setting_;
  const DecisionSink& sink_;
  TrackRecord record_;
  FailureSigns signs_;
  std::deque<SharedStarts> starts_;
  std::vector<LikelySurvivor> likely_survivors_;
  std::mutex mutex_;
};

} // namespace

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
  Switcher(workers, setting, sink).decide_all(runs);
}

} // namespace assay
