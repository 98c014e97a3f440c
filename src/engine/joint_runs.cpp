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

std::vector<JointRun> joint_runs_for(std::vector<LikelySurvivor>& survivors) {
  constexpr std::size_t largest = 32;
  std::map<std::pair<std::uint32_t, std::size_t>, std::size_t> ranks;
  std::map<std::pair<std::uint32_t, std::size_t>, Company> by_rank;
  for (LikelySurvivor& one : survivors) {
    for (const std::uint32_t group : one.decision.owed_groups) {
      by_rank[{group, ranks[{group, one.neighbours}]++}].push_back(&one);
    }
  }
  std::vector<JointRun> runs;
  for (const auto& [key, company] : by_rank) {
    for (std::size_t index = 0; index < company.size(); ++index) {
      if (index % largest == 0) {
        runs.push_back({key.first});
      }
      runs.back().company.push_back(company[index]);
    }
  }
  return runs;
}

class JointRunner {
public:
  explicit JointRunner(const SwitchSetting& setting) : setting_(setting) {}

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
  }

  const SwitchSetting& setting_;
  std::mutex mutex_;
};

} // namespace

void run_jointly(std::vector<LikelySurvivor>& survivors, const SwitchSetting& setting,
                 const std::vector<TrialRunner>& runners) {
  const std::vector<JointRun> runs = joint_runs_for(survivors);
  JointRunner joint(setting);
  parallel_for(runs.size(), runners.size(), [&](std::size_t index, std::size_t worker) {
    joint.run(runners[worker], runs[index].group, runs[index].company);
  });
}

} // namespace assay
