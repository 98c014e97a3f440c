#include "engine/joint_runs.h"

#include "execution/timeouts.h"
#include "support/mapped.h"
#include "support/parallel.h"

#include <algorithm>
#include <mutex>

namespace assay {
namespace {

using Company = std::vector<LikelySurvivor*>;

struct JointRun {
  std::uint32_t group = 0;
  Company company;
};

/// Neighbours are next to each other, so dealing them out in turn parts them.
std::vector<JointRun> joint_runs_for(std::vector<LikelySurvivor>& survivors) {
  std::map<std::uint32_t, Company> by_group;
  for (LikelySurvivor& one : survivors) {
    for (const std::uint32_t group : one.decision.owed_groups) {
      by_group[group].push_back(&one);
    }
  }
  std::vector<JointRun> runs;
  for (const auto& [group, all] : by_group) {
    std::size_t count = (all.size() + most_in_a_joint_run - 1) / most_in_a_joint_run;
    std::map<std::size_t, std::size_t> neighbours;
    for (const LikelySurvivor* one : all) {
      count = std::max(count, ++neighbours[one->neighbours]);
    }
    const std::size_t first = runs.size();
    runs.resize(first + count, {group});
    for (std::size_t index = 0; index < all.size(); ++index) {
      runs[first + (index % count)].company.push_back(all[index]);
    }
  }
  return runs;
}

class JointRunner {
public:
  JointRunner(const SwitchSetting& setting, const DecisionSink& sink)
      : setting_(setting), sink_(sink) {}

  void run(const TrialRunner& runner, std::uint32_t group, const Company& company) {
    const TestBatch& batch = setting_.probe.batches[group];
    const Trial trial = runner(batch, trial_for(batch, company));
    const bool is_clean = trial.passed() && std::ranges::includes(batch.leftovers, trial.leftovers);
    Company rest;
    for (LikelySurvivor* one : company) {
      if (is_clean && !std::ranges::binary_search(trial.waiting, one->task.point)) {
        settle(*one, group, trial);
      } else {
        rest.push_back(one);
      }
    }
    if (!rest.empty() && rest.size() < company.size()) {
      run(runner, group, rest);
    } else if (rest.size() > 1) {
      const auto middle = rest.begin() + (std::ssize(rest) / 2);
      run(runner, group, {rest.begin(), middle});
      run(runner, group, {middle, rest.end()});
    }
  }

private:
  MutantTrial trial_for(const TestBatch& batch, const Company& company) const {
    Arming arming{.mode = Arming::Mode::joint,
                  .points = mapped(company, [](const auto* one) { return one->task.point; })};
    std::ranges::sort(arming.points);
    const bool forks = std::ranges::none_of(arming.points, [&](std::uint32_t point) {
      return setting_.probe.before_main[batch.program].contains(point);
    });
    return {with_step_budget(std::move(arming), batch, /*is_merged=*/true, 0), forks};
  }

  void settle(LikelySurvivor& one, std::uint32_t group, const Trial& passed) {
    Footprint added = beyond_the_probe(
        {.entered = {passed.entered.begin(), passed.entered.end()}, .reads = passed.reads},
        setting_.probe, one.task.point);
    const std::scoped_lock lock(mutex_);
    one.decision.footprint.entered.merge(added.entered);
    one.decision.footprint.reads.merge(added.reads);
    std::erase(one.decision.owed_groups, group);
    if (one.decision.owed_groups.empty()) {
      sink_(one.task.mutant, one.decision);
    }
  }

  const SwitchSetting& setting_;
  const DecisionSink& sink_;
  std::mutex mutex_;
};

} // namespace

void run_jointly(std::vector<LikelySurvivor>& survivors, const SwitchSetting& setting,
                 const std::vector<TrialRunner>& runners, const DecisionSink& sink) {
  const std::vector<JointRun> runs = joint_runs_for(survivors);
  JointRunner joint(setting, sink);
  parallel_for(runs.size(), runners.size(), [&](std::size_t index, std::size_t worker) {
    joint.run(runners[worker], runs[index].group, runs[index].company);
  });
}

} // namespace assay
