#include "runner/fast_engine.h"

#include "runner/matrix.h"

#include <algorithm>

namespace assay {
namespace {

/// Running such a group whole costs little more than starting it, and is exactly what a user's own
/// run of the suite would do.
bool is_small(const Piece& group) {
  return group.steps <= 100'000 && group.tests.size() <= 100 && group.needs.seconds < 0.25;
}

/// A test can be failed by what a mutant did to an earlier one. Where looking is cheap, look.
bool is_worth_confirming(const Piece& group) {
  return group.needs.seconds < 0.25;
}

/// Fewer tests than this, each declared as a process of its own, are run just so.
constexpr std::size_t fewest_to_merge = 32;

/// A batch is held short, since whatever stops it is tried again by itself.
Arming with_budget(Arming arming, const Piece& piece, bool is_batch, double overdraft) {
  arming.step_budget = 10'000 + ((is_batch ? 3 : 10) * piece.steps);
  arming.cpu_seconds = is_batch ? 0 : overdraft + (3 * piece.needs.seconds);
  return arming;
}

} // namespace

double overdraft_for(std::size_t mutants) {
  return std::clamp(300.0 / static_cast<double>(mutants), 0.05, 0.3);
}

void FastEngine::learn(const Verdict& verdict) {
  if (!verdict.killed_by.empty()) {
    std::erase(killers_, verdict.killed_by.front());
    killers_.push_back(verdict.killed_by.front());
  }
}

void FastEngine::put_likeliest_first(Pieces& pieces) const {
  const auto rank = [&](std::uint32_t index) {
    const Piece& piece = probe_.pieces[index];
    const auto killer = std::ranges::find(killers_, set_.tests[piece.tests[0]].name);
    const auto recency = killer == killers_.end() ? 0 : 1 + (killer - killers_.begin());
    return std::tuple(-recency, piece.steps, index);
  };
  std::vector<decltype(rank(0))> ranks;
  std::ranges::transform(pieces, std::back_inserter(ranks), rank);
  std::ranges::sort(ranks);
  std::ranges::transform(ranks, pieces.begin(), [](const auto& one) { return std::get<2>(one); });
}

FastEngine::Schedule FastEngine::schedule(const Switch& mutant) const {
  std::map<std::uint32_t, Pieces> by_group;
  for (const std::uint32_t piece : probe_.points[mutant.arming.point].infected) {
    Pieces& singles = by_group[probe_.group_of[piece]];
    if (!probe_.is_group(piece)) {
      singles.push_back(piece);
    }
  }
  Schedule plan;
  for (const auto& [group, singles] : by_group) {
    const Piece& whole = probe_.pieces[group];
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

std::optional<Verdict> FastEngine::run(const Piece& piece, const Switch& mutant, bool is_batch) {
  const Arming arming = with_budget(mutant.arming, piece, is_batch, overdraft_);
  const bool fork = !probe_.before_main[piece.program].contains(mutant.arming.point);
  Trial trial = run_with_mutant(worker_, set_, piece, config_, arming, fork);
  if (!trial.passed() && trial.header.mutant_ran == 0) {
    trial = run_with_mutant(worker_, set_, piece, config_, arming, false);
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

/// The order within a batch is one that the suite never runs, so only a test that fails by itself
/// counts. If none does, the groups decide.
std::optional<Verdict> FastEngine::run_batch(const Pieces& batch, const Switch& mutant,
                                             Schedule& plan) {
  auto verdict = run(merge_pieces(probe_.pieces_at(batch)), mutant, batch.size() > 1);
  if (!verdict || batch.size() == 1) {
    return verdict;
  }
  Pieces suspects = batch;
  std::ranges::stable_partition(suspects, [&](std::uint32_t index) {
    return verdict->killed_by == std::vector{set_.tests[probe_.pieces[index].tests[0]].name};
  });
  for (const std::uint32_t index : suspects) {
    if (auto alone = run(probe_.pieces[index], mutant)) {
      return alone;
    }
    if (!probe_.is_group(index)) {
      plan.wholes.push_back(probe_.group_of[index]);
    }
  }
  return std::nullopt;
}

std::optional<Verdict> FastEngine::run_in_batches(const Switch& mutant, Schedule& plan) {
  constexpr std::size_t growth = 4;
  for (std::size_t start = 0, size = 1; start < plan.singles.size();
       start += size, size *= growth) {
    std::map<std::size_t, Pieces> by_program;
    for (std::size_t i = start; i < std::min(start + size, plan.singles.size()); ++i) {
      by_program[probe_.pieces[plan.singles[i]].program].push_back(plan.singles[i]);
    }
    for (const auto& [program, batch] : by_program) {
      if (auto verdict = run_batch(batch, mutant, plan)) {
        return verdict;
      }
    }
  }
  for (const std::uint32_t piece : plan.singles) {
    if (!probe_.is_group(piece) && is_worth_confirming(probe_.pieces[probe_.group_of[piece]])) {
      plan.wholes.push_back(probe_.group_of[piece]);
    }
  }
  return std::nullopt;
}

Verdict FastEngine::decide(const Switch& mutant) {
  const PointExposure& exposure = probe_.points[mutant.arming.point];
  if (exposure.infected.empty()) {
    return {exposure.reached.empty() ? Status::no_coverage : Status::survived, Method::probe};
  }
  Schedule plan = schedule(mutant);
  for (const std::uint32_t scout : plan.scouts) {
    if (const auto found = run(probe_.pieces[scout], mutant);
        found && found->status == Status::timeout) {
      return *found;
    }
  }
  std::optional<Verdict> verdict = run_in_batches(mutant, plan);
  put_likeliest_first(plan.wholes);
  plan.wholes.erase(std::ranges::unique(plan.wholes).begin(), plan.wholes.end());
  for (auto group = plan.wholes.begin(); !verdict && group != plan.wholes.end(); ++group) {
    verdict = run(probe_.pieces[*group], mutant);
  }
  if (verdict) {
    learn(*verdict);
  }
  return verdict.value_or(Verdict{Status::survived, Method::shared});
}

Verdict FastEngine::decide_for_matrix(const Switch& mutant) {
  Verdict verdict = decide(mutant);
  if (!is_detected(verdict.status)) {
    return verdict;
  }
  Pieces infected = probe_.points[mutant.arming.point].infected;
  std::erase_if(infected, [&](std::uint32_t piece) { return !probe_.is_smallest(piece); });
  add_every_killer(
      verdict, probe_.pieces_at(infected), set_, [&](const Piece& piece, bool is_batch) {
        return run_with_mutant(worker_, set_, piece, config_,
                               with_budget(mutant.arming, piece, is_batch, overdraft_),
                               !probe_.before_main[piece.program].contains(mutant.arming.point),
                               /*fail_fast=*/is_batch || piece.tests.size() == 1);
      });
  return verdict;
}

} // namespace assay
