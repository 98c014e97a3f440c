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

void add_to(Trace& trace, const Trial& trial) {
  trace.entered.insert(trial.entered.begin(), trial.entered.end());
  trace.reads.insert(trial.reads.begin(), trial.reads.end());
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

Trial FastEngine::try_piece(const Piece& piece, const Switch& mutant, bool is_batch,
                            bool fail_fast) {
  const Arming arming = with_budget(mutant.arming, piece, is_batch, overdraft_);
  const bool fork = !probe_.before_main[piece.program].contains(mutant.arming.point);
  Trial trial = run_with_mutant(worker_, set_, piece, limits_, arming, fork, fail_fast);
  if (!trial.passed() && trial.header.mutant_ran == 0) {
    trial = run_with_mutant(worker_, set_, piece, limits_, arming, false, fail_fast);
  }
  return trial;
}

/// In one process. Nothing if they pass.
std::optional<Verdict> FastEngine::run(const Pieces& pieces, const Switch& mutant) {
  const bool is_batch = pieces.size() > 1;
  const Trial trial =
      try_piece(is_batch ? merge_pieces(probe_.pieces_at(pieces)) : probe_.pieces[pieces[0]],
                mutant, is_batch);
  if (trial.passed() || is_batch) {
    add_to(trace_, trial);
  } else {
    killing_ = {.killer = pieces[0]};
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

/// The order within a batch is one that the suite never runs, so only a test that fails by itself
/// counts. If none does, the groups decide.
std::optional<Verdict> FastEngine::run_batch(const Pieces& batch, const Switch& mutant,
                                             Schedule& plan) {
  auto verdict = run(batch, mutant);
  if (!verdict || batch.size() == 1) {
    return verdict;
  }
  Pieces suspects = batch;
  std::ranges::stable_partition(suspects, [&](std::uint32_t index) {
    return verdict->killed_by == std::vector{set_.tests[probe_.pieces[index].tests[0]].name};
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

/// A whole group runs much that has nothing to do with the mutant, and an edit to any of that would
/// undo the verdict. So where its infected cases can stand for it, the trace is theirs.
std::optional<Verdict> FastEngine::run_wholes(const Switch& mutant, Schedule& plan) {
  put_likeliest_first(plan.wholes);
  plan.wholes.erase(std::ranges::unique(plan.wholes).begin(), plan.wholes.end());
  std::map<std::uint32_t, Pieces> cases;
  for (const std::uint32_t piece : plan.wholes.empty() ? Pieces() : deciding(mutant)) {
    if (!probe_.is_group(piece)) {
      cases[probe_.group_of[piece]].push_back(piece);
    }
  }
  for (const std::uint32_t group : plan.wholes) {
    Trace before = trace_;
    if (auto verdict = run({group}, mutant)) {
      narrow_to_killer(*verdict, cases[group], mutant);
      return verdict;
    }
    if (!cases[group].empty()) {
      trace_ = std::move(before);
    }
  }
  for (const auto& [group, pieces] : cases) {
    if (!pieces.empty() && is_small(probe_.pieces[group])) { // The others have run in batches.
      add_to(trace_, try_piece(merge_pieces(probe_.pieces_at(pieces)), mutant, false, false));
    }
  }
  return std::nullopt;
}

void FastEngine::narrow_to_killer(const Verdict& verdict, const Pieces& cases,
                                  const Switch& mutant) {
  const auto killer = std::ranges::find_if(cases, [&](std::uint32_t piece) {
    return verdict.killed_by == std::vector{set_.tests[probe_.pieces[piece].tests[0]].name};
  });
  // An endless loop is too dear to run twice.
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
  const std::optional<Verdict> verdict = run_in_batches(mutant, plan);
  return verdict ? verdict : run_wholes(mutant, plan);
}

FastEngine::Pieces FastEngine::deciding(const Switch& mutant) const {
  return probe_.deciding(probe_.points[mutant.arming.point], mutant.shares_state);
}

Trace FastEngine::beyond_the_probe(Trace trace, const Switch& mutant) const {
  const Pieces pieces = trace.killer ? Pieces{*trace.killer} : deciding(mutant);
  std::erase_if(trace.entered, [&](std::uint32_t point) {
    return std::ranges::any_of(pieces, [&](std::uint32_t piece) {
      return std::ranges::binary_search(probe_.points[point].reached, piece);
    });
  });
  std::erase_if(trace.reads, [&](const std::string& path) {
    return std::ranges::any_of(
        pieces, [&](std::uint32_t piece) { return probe_.pieces[piece].reads.contains(path); });
  });
  return trace;
}

Decision FastEngine::decide(const Switch& mutant) {
  const PointExposure& exposure = probe_.points[mutant.arming.point];
  if (exposure.infected.empty()) {
    return {{exposure.reached.empty() ? Status::no_coverage : Status::survived, Method::probe}};
  }
  trace_ = {};
  const std::optional<Verdict> verdict = find_verdict(mutant);
  if (!verdict) {
    return {{Status::survived, Method::shared}, beyond_the_probe(trace_, mutant)};
  }
  learn(*verdict);
  return {*verdict, beyond_the_probe(killing_, mutant)};
}

Decision FastEngine::decide_for_matrix(const Switch& mutant) {
  Decision decision = decide(mutant);
  if (!is_detected(decision.verdict.status)) {
    return decision;
  }
  Pieces infected = probe_.points[mutant.arming.point].infected;
  std::erase_if(infected, [&](std::uint32_t piece) { return !probe_.is_smallest(piece); });
  Trace trace{.entered = killing_.entered, .reads = killing_.reads};
  add_every_killer(decision.verdict, probe_.pieces_at(infected), set_,
                   [&](const Piece& piece, bool is_batch) {
                     Trial trial = try_piece(piece, mutant, is_batch,
                                             /*fail_fast=*/is_batch || piece.tests.size() == 1);
                     add_to(trace, trial);
                     return trial;
                   });
  return {std::move(decision.verdict), beyond_the_probe(std::move(trace), mutant)};
}

} // namespace assay
