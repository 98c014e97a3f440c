#include "engine/fast_engine.h"

#include "engine/matrix.h"
#include "execution/timeouts.h"
#include "support/mapped.h"

#include <algorithm>

namespace assay {
namespace {

/// Running such a group whole costs little more than starting it, and is exactly what a user's own
/// run of the suite would do.
bool is_small(const TestBatch& group) {
  return group.steps <= 100'000 && group.tests.size() <= 100 && group.needs.seconds < 0.25;
}

/// What a mutant does during one test can fail a later one, so a quick group also runs whole.
bool is_worth_confirming(const TestBatch& group) {
  return group.needs.seconds < 0.25;
}

/// Tests that are each declared as a process of their own are merged only if there are this many.
constexpr std::size_t fewest_to_merge = 32;

void add_to(Footprint& footprint, const Trial& trial) {
  footprint.entered.insert(trial.entered.begin(), trial.entered.end());
  footprint.reads.insert(trial.reads.begin(), trial.reads.end());
}

} // namespace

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
  std::map<std::uint32_t, Batches> by_group;
  for (const std::uint32_t batch : probe_.points[mutant.arming.point].infected) {
    Batches& singles = by_group[probe_.group_of[batch]];
    if (!probe_.is_group(batch)) {
      singles.push_back(batch);
    }
  }
  Schedule plan;
  for (const auto& [group, singles] : by_group) {
    const TestBatch& whole = probe_.batches[group];
    const bool is_one_case =
        whole.tests.size() == 1 && set_.programs[whole.program].framework != nullptr;
    if (!mutant.shares_state && is_one_case && by_group.size() >= fewest_to_merge) {
      plan.singles.push_back(group);
    } else if (mutant.shares_state || singles.empty() || is_small(whole)) {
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

Trial FastEngine::try_batch(const TestBatch& batch, const Switch& mutant, bool is_merged,
                            bool fail_fast) {
  const Arming arming = with_step_budget(mutant.arming, batch, is_merged, grace_period_);
  const bool fork = !probe_.before_main[batch.program].contains(mutant.arming.point);
  Trial trial = runner_(batch, {arming, fork, fail_fast});
  if (!trial.passed() && trial.header.mutant_ran == 0) { // The fork may be to blame.
    trial = runner_(batch, {arming, /*fork=*/false, fail_fast});
  }
  return trial;
}

/// In one process. Nothing if they pass.
std::optional<Verdict> FastEngine::run(const Batches& batches, const Switch& mutant) {
  const bool is_merged = batches.size() > 1;
  const Trial trial =
      try_batch(is_merged ? merge_batches(probe_.batches_at(batches)) : probe_.batches[batches[0]],
                mutant, is_merged);
  if (trial.passed() || is_merged) {
    add_to(footprint_, trial);
  } else {
    killing_ = {.killer = batches[0]};
    add_to(killing_, trial);
  }
  if (trial.passed()) {
    return std::nullopt;
  }
  Verdict verdict = verdict_of(trial, Method::shared);
  if (trial.header.mutant_ran == 0 && verdict.status != Status::error) {
    return Verdict{Status::error,
                   Method::shared,
                   {},
                   verdict.reason + ", before the mutant had run; the test may be flaky"};
  }
  return verdict;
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
  for (const std::uint32_t batch : plan.singles) {
    if (!probe_.is_group(batch) && is_worth_confirming(probe_.batches[probe_.group_of[batch]])) {
      plan.wholes.push_back(probe_.group_of[batch]);
    }
  }
  return std::nullopt;
}

/// A whole group runs much that has nothing to do with the mutant, and an edit to any of that would
/// make the verdict stale. So the footprint is that of its infected cases, if it has any.
std::optional<Verdict> FastEngine::run_wholes(const Switch& mutant, Schedule& plan) {
  put_likeliest_first(plan.wholes);
  plan.wholes.erase(std::ranges::unique(plan.wholes).begin(), plan.wholes.end());
  std::map<std::uint32_t, Batches> cases;
  for (const std::uint32_t batch : plan.wholes.empty() ? Batches() : deciding(mutant)) {
    if (!probe_.is_group(batch)) {
      cases[probe_.group_of[batch]].push_back(batch);
    }
  }
  for (const std::uint32_t group : plan.wholes) {
    Footprint before = footprint_;
    if (auto verdict = run({group}, mutant)) {
      narrow_to_killer(*verdict, cases[group], mutant);
      return verdict;
    }
    if (!cases[group].empty()) {
      footprint_ = std::move(before);
    }
  }
  for (const auto& [group, batches] : cases) {
    if (!batches.empty() && is_small(probe_.batches[group])) { // The others have run in batches.
      add_to(footprint_,
             try_batch(merge_batches(probe_.batches_at(batches)), mutant, false, false));
    }
  }
  return std::nullopt;
}

void FastEngine::narrow_to_killer(const Verdict& verdict, const Batches& cases,
                                  const Switch& mutant) {
  const auto killer = std::ranges::find_if(cases, [&](std::uint32_t batch) {
    return verdict.killed_by == std::vector{set_.tests[probe_.batches[batch].tests[0]].name};
  });
  // A timeout is not run again, since that would cost its whole budget once more.
  if (killer != cases.end() && verdict.status == Status::killed) {
    run({*killer}, mutant);
  }
}

std::optional<Verdict> FastEngine::find_verdict(const Switch& mutant) {
  Schedule plan = schedule(mutant);
  for (const std::uint32_t scout : plan.scouts) {
    if (auto found = run({scout}, mutant); found && found->status == Status::timeout) {
      return found;
    }
  }
  const std::optional<Verdict> verdict = run_singles(mutant, plan);
  return verdict ? verdict : run_wholes(mutant, plan);
}

FastEngine::Batches FastEngine::deciding(const Switch& mutant) const {
  return probe_.deciding(probe_.points[mutant.arming.point], mutant.shares_state);
}

Footprint FastEngine::beyond_the_probe(Footprint footprint, const Switch& mutant) const {
  const Batches batches = footprint.killer ? Batches{*footprint.killer} : deciding(mutant);
  std::erase_if(footprint.entered, [&](std::uint32_t point) {
    return std::ranges::any_of(batches, [&](std::uint32_t batch) {
      return std::ranges::binary_search(probe_.points[point].reached, batch);
    });
  });
  std::erase_if(footprint.reads, [&](const std::string& path) {
    return std::ranges::any_of(
        batches, [&](std::uint32_t batch) { return probe_.batches[batch].reads.contains(path); });
  });
  return footprint;
}

Decision FastEngine::decide(const Switch& mutant) {
  const PointExposure& exposure = probe_.points[mutant.arming.point];
  if (exposure.infected.empty()) {
    return {{exposure.reached.empty() ? Status::no_coverage : Status::survived, Method::probe}};
  }
  footprint_ = {};
  const std::optional<Verdict> verdict = find_verdict(mutant);
  if (!verdict) {
    return {{Status::survived, Method::shared}, beyond_the_probe(footprint_, mutant)};
  }
  learn(*verdict);
  return {*verdict, beyond_the_probe(killing_, mutant)};
}

Decision FastEngine::decide_for_matrix(const Switch& mutant) {
  Decision decision = decide(mutant);
  if (!is_detected(decision.verdict.status)) {
    return decision;
  }
  Batches infected = probe_.points[mutant.arming.point].infected;
  std::erase_if(infected, [&](std::uint32_t batch) { return !probe_.is_smallest(batch); });
  Footprint footprint{.entered = killing_.entered, .reads = killing_.reads};
  add_every_killer(decision.verdict, probe_.batches_at(infected), set_,
                   [&](const TestBatch& batch, bool is_merged, bool fail_fast) {
                     Trial trial = try_batch(batch, mutant, is_merged, fail_fast);
                     add_to(footprint, trial);
                     return trial;
                   });
  return {std::move(decision.verdict), beyond_the_probe(std::move(footprint), mutant)};
}

} // namespace assay
