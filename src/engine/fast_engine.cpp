#include "engine/fast_engine.h"

#include "engine/matrix.h"
#include "execution/file_links.h"
#include "execution/timeouts.h"
#include "support/mapped.h"

#include <algorithm>
#include <utility>

namespace assay {
namespace {

/// Running such a group whole costs little more than starting it, and is exactly what a user's own
/// run of the suite would do.
bool is_small(const TestBatch& group) {
  return group.steps <= 100'000 && group.tests.size() <= 100 && group.needs.seconds < 0.25;
}

/// Tests that are each declared as a process of their own are merged only if there are this many.
constexpr std::size_t fewest_to_merge = 32;

void add_to(Footprint& footprint, const Trial& trial) {
  footprint.entered.insert(trial.entered.begin(), trial.entered.end());
  footprint.reads.insert(trial.reads.begin(), trial.reads.end());
}

Verdict verdict_of_switch(const Trial& failed) {
  Verdict verdict = verdict_of(failed, Method::shared);
  if (failed.header.mutant_ran == 0 && verdict.status != Status::error) {
    return {Status::error,
            Method::shared,
            {},
            verdict.reason + ", before the mutant had run; the test may be flaky"};
  }
  return verdict;
}

} // namespace

Effort effort_for(std::size_t mutants) {
  return {grace_period_for(mutants), 120.0 / static_cast<double>(std::max<std::size_t>(mutants, 1)),
          layouts_for(mutants)};
}

void FastEngine::learn(const Verdict& verdict) {
  if (!verdict.killed_by.empty()) {
    std::erase(killers_, verdict.killed_by.front());
    killers_.push_back(verdict.killed_by.front());
  }
}

void FastEngine::put_likeliest_first(Batches& batches) const {
  const auto rank = [&](std::uint32_t index) {
    const TestBatch& batch = probe_.batches[index];
    const auto killer = std::ranges::find(killers_, set_.tests[batch.tests[0]].name);
    const auto recency = killer == killers_.end() ? 0 : 1 + (killer - killers_.begin());
    return std::tuple(-recency, batch.steps, index);
  };
  std::vector<decltype(rank(0))> ranks = mapped(batches, rank);
  std::ranges::sort(ranks);
  std::ranges::transform(ranks, batches.begin(), [](const auto& one) { return std::get<2>(one); });
}

FastEngine::Schedule FastEngine::schedule(const Switch& mutant) const {
  const auto by_group = probe_.infected_by_group(mutant.arming.point);
  double seconds = 0;
  for (const auto& [group, singles] : by_group) {
    seconds += probe_.batches[group].needs.seconds;
  }
  const bool is_affordable = seconds < effort_.affordable_seconds;
  Schedule plan;
  for (const auto& [group, singles] : by_group) {
    const TestBatch& whole = probe_.batches[group];
    const bool is_one_case =
        whole.tests.size() == 1 && set_.programs[whole.program].framework != nullptr;
    if (set_.whole && set_.groups[group].is_linked) {
      plan.needs_suite = true;
    } else if (!mutant.shares_state && !is_affordable && is_one_case &&
               by_group.size() >= fewest_to_merge) {
      plan.singles.push_back(group);
    } else if (mutant.shares_state || is_affordable || singles.empty() || is_small(whole)) {
      plan.wholes.push_back(group);
      if (!is_small(whole)) {
        plan.scouts.insert(plan.scouts.end(), singles.begin(), singles.end());
      }
    } else {
      plan.singles.insert(plan.singles.end(), singles.begin(), singles.end());
    }
  }
  constexpr std::size_t most_scouts = 4;
  put_likeliest_first(plan.scouts);
  plan.scouts.resize(std::min(plan.scouts.size(), most_scouts));
  put_likeliest_first(plan.singles);
  return plan;
}

TrialRunner FastEngine::runner_with_fallback() const {
  return [this](const TestBatch& batch, MutantTrial wanted) {
    Trial trial = runner_(batch, wanted);
    if (trial.passed() || trial.header.mutant_ran != 0 || wanted.is_control) {
      return trial;
    }
    wanted.fork = false; // The fork may be to blame.
    return runner_(batch, wanted);
  };
}

/// A merged batch that fails is run again in parts, so only those need to be confirmed.
Trial FastEngine::try_batch(const TestBatch& batch, const Switch& mutant, bool is_merged,
                            bool fail_fast, std::optional<std::uint32_t> group) {
  const MutantTrial wanted{
      .arming = with_step_budget(mutant.arming, batch, is_merged, effort_.grace_period),
      .fork = !probe_.before_main[batch.program].contains(mutant.arming.point),
      .fail_fast = fail_fast,
      .group = group};
  return is_merged ? runner_with_fallback()(batch, wanted)
                   : confirmer_->run(runner_with_fallback(), batch, wanted);
}

/// What the mutant leaves behind may reach a later test, be it one that is written only later.
void FastEngine::note_leftovers(const Batches& batches, const Trial& trial) {
  std::set<std::string> unusual = trial.leftovers;
  std::uint32_t first = UINT32_MAX;
  for (const std::uint32_t batch : batches) {
    first = std::min(first, probe_.group_of[batch]);
    std::erase_if(unusual, [&](const std::string& file) {
      return set_.groups[probe_.group_of[batch]].leftovers.contains(file);
    });
  }
  if (!unusual.empty()) {
    footprint_.is_everything = true;
    passes_files_on_ = passes_files_on_ || passes_files_on(set_, first, unusual);
  }
}

/// The test may have failed for want of a folder that it would find in the whole suite.
bool FastEngine::lacks_shared_folder(std::uint32_t batch, const Trial& failed) const {
  return set_.whole && !std::ranges::includes(failed.leftovers,
                                              set_.groups[probe_.group_of[batch]].shared_folders);
}

/// In one process. Nothing if they pass, or if the whole suite is to decide.
std::optional<Verdict> FastEngine::run(const Batches& batches, const Switch& mutant) {
  const bool is_merged = batches.size() > 1;
  const Trial trial =
      is_merged ? try_batch(merge_batches(probe_.batches_at(batches)), mutant, is_merged)
                : try_batch(probe_.batches[batches[0]], mutant, is_merged, /*fail_fast=*/true,
                            probe_.is_group(batches[0]) ? std::optional(batches[0]) : std::nullopt);
  if (!trial.passed() && !is_merged && lacks_shared_folder(batches[0], trial)) {
    passes_files_on_ = true;
    return std::nullopt;
  }
  if (trial.passed() || is_merged) {
    add_to(footprint_, trial);
  } else {
    killing_ = {.killer = batches[0]};
    add_to(killing_, trial);
  }
  if (trial.passed()) {
    note_leftovers(batches, trial);
    return std::nullopt;
  }
  return verdict_of_switch(trial);
}

std::optional<Verdict> FastEngine::run_suite(const Switch& mutant) {
  const Trial trial = try_batch(*set_.whole, mutant, /*is_merged=*/false);
  killing_ = {.is_everything = true};
  footprint_.is_everything = true;
  add_to(trial.passed() ? footprint_ : killing_, trial);
  return trial.passed() ? std::nullopt : std::optional(verdict_of_switch(trial));
}

/// The suite never runs these tests in this order, so only a test that fails by itself
/// counts. If none does, the groups decide.
std::optional<Verdict> FastEngine::run_together(const Batches& singles, const Switch& mutant,
                                                Schedule& plan) {
  auto verdict = run(singles, mutant);
  if (!verdict || singles.size() == 1) {
    return verdict;
  }
  Batches suspects = singles;
  std::ranges::stable_partition(suspects, [&](std::uint32_t index) {
    return verdict->killed_by == std::vector{set_.tests[probe_.batches[index].tests[0]].name};
  });
  for (const std::uint32_t index : suspects) {
    if (auto alone = run({index}, mutant)) {
      return alone;
    }
    if (!probe_.is_group(index)) {
      plan.wholes.push_back(probe_.group_of[index]);
    }
  }
  return std::nullopt;
}

std::optional<Verdict> FastEngine::run_singles(const Switch& mutant, Schedule& plan) {
  constexpr std::size_t growth = 4;
  for (std::size_t start = 0, size = 1; start < plan.singles.size();
       start += size, size *= growth) {
    std::map<std::size_t, Batches> by_program;
    for (std::size_t i = start; i < std::min(start + size, plan.singles.size()); ++i) {
      by_program[probe_.batches[plan.singles[i]].program].push_back(plan.singles[i]);
    }
    for (const auto& [program, singles] : by_program) {
      if (auto verdict = run_together(singles, mutant, plan)) {
        return verdict;
      }
    }
  }
  // What a mutant does during one case can fail a later one.
  for (const std::uint32_t batch : plan.singles) {
    const std::uint32_t group = probe_.group_of[batch];
    if (batch != group && std::ranges::count(plan.owed, group) == 0 &&
        std::ranges::count(plan.wholes, group) == 0) {
      plan.owed.push_back(group);
    }
  }
  return std::nullopt;
}

std::optional<Verdict> FastEngine::run_wholes(const Switch& mutant, Batches groups) {
  put_likeliest_first(groups);
  groups.erase(std::ranges::unique(groups).begin(), groups.end());
  for (const std::uint32_t group : groups) {
    if (auto verdict = run({group}, mutant)) {
      narrow_to_killer(*verdict, mutant);
      return verdict;
    }
  }
  return std::nullopt;
}

/// A whole group runs much that has nothing to do with the mutant, and an edit to any of that would
/// make the verdict stale. So a kill rests on its one case, if that also fails alone.
void FastEngine::narrow_to_killer(const Verdict& verdict, const Switch& mutant) {
  const Batches& infected = probe_.points[mutant.arming.point].infected;
  const auto killer = std::ranges::find_if(infected, [&](std::uint32_t batch) {
    return !probe_.is_group(batch) && probe_.group_of[batch] == killing_.killer &&
           verdict.killed_by == std::vector{set_.tests[probe_.batches[batch].tests[0]].name};
  });
  // A timeout is not run again, since that would cost its whole budget once more.
  if (killer == infected.end() || verdict.status != Status::killed || mutant.shares_state) {
    return;
  }
  if (const Trial alone = try_batch(probe_.batches[*killer], mutant, /*is_merged=*/true);
      alone.outcome.status == TestStatus::failed) {
    killing_ = {.killer = *killer};
    add_to(killing_, alone);
  }
}

std::optional<Verdict> FastEngine::find_verdict(const Switch& mutant, Schedule& plan) {
  for (const std::uint32_t scout : plan.scouts) {
    if (auto found = run({scout}, mutant); found && found->status == Status::timeout) {
      return found;
    }
  }
  std::optional<Verdict> verdict = run_singles(mutant, plan);
  verdict = verdict ? verdict : run_wholes(mutant, plan.wholes);
  if (!verdict && (!mutant.may_owe || plan.needs_suite || passes_files_on_)) {
    verdict = run_wholes(mutant, std::exchange(plan.owed, {}));
  }
  return !verdict && set_.whole && (plan.needs_suite || passes_files_on_) ? run_suite(mutant)
                                                                          : verdict;
}

Footprint beyond_the_probe(Footprint footprint, const Probe& probe, std::uint32_t point) {
  const std::vector<std::uint32_t> batches =
      footprint.killer ? std::vector{*footprint.killer} : probe.deciding(probe.points[point]);
  std::erase_if(footprint.entered, [&](std::uint32_t entry) {
    return std::ranges::any_of(batches, [&](std::uint32_t batch) {
      return std::ranges::binary_search(probe.points[entry].reached, batch);
    });
  });
  std::erase_if(footprint.reads, [&](const std::string& path) {
    return std::ranges::any_of(
        batches, [&](std::uint32_t batch) { return probe.batches[batch].reads.contains(path); });
  });
  return footprint;
}

Decision FastEngine::decide(const Switch& mutant) {
  const PointExposure& exposure = probe_.points[mutant.arming.point];
  if (exposure.infected.empty()) {
    return {{exposure.reached.empty() ? Status::no_coverage : Status::survived, Method::probe}};
  }
  footprint_ = {};
  passes_files_on_ = false;
  confirmer_.emplace(record_, effort_.layouts);
  Schedule plan = schedule(mutant);
  const std::optional<Verdict> verdict = find_verdict(mutant, plan);
  if (!verdict) {
    return {confirmer_->annotated({Status::survived, Method::shared}),
            beyond_the_probe(footprint_, probe_, mutant.arming.point), std::move(plan.owed)};
  }
  learn(*verdict);
  return {confirmer_->annotated(*verdict), beyond_the_probe(killing_, probe_, mutant.arming.point)};
}

Decision FastEngine::decide_for_matrix(const Switch& mutant) {
  Decision decision = decide(mutant);
  if (!is_detected(decision.verdict.status)) {
    return decision;
  }
  Batches infected = probe_.points[mutant.arming.point].infected;
  std::erase_if(infected, [&](std::uint32_t batch) { return !probe_.is_smallest(batch); });
  Footprint footprint{.entered = killing_.entered,
                      .reads = killing_.reads,
                      .is_everything = killing_.is_everything};
  add_every_killer(decision.verdict, probe_.batches_at(infected), set_,
                   [&](const TestBatch& batch, bool is_merged, bool fail_fast) {
                     Trial trial = try_batch(batch, mutant, is_merged, fail_fast);
                     add_to(footprint, trial);
                     return trial;
                   });
  return {std::move(decision.verdict),
          beyond_the_probe(std::move(footprint), probe_, mutant.arming.point)};
}

} // namespace assay
