#include "runner/rebuild_engine.h"

#include "runner/matrix.h"
#include "support/parallel.h"

#include <algorithm>
#include <atomic>

namespace assay {

Workers RebuildEngine::workers_for_mutant(std::size_t wanted) {
  return make_workers(
      {.workspace = workspace_, .points = point_count_, .copy = build_.site_of_programs()}, wanted);
}

Verdict RebuildEngine::decide(const Mutant& mutant, const Probe* for_matrix) {
  if (std::optional<Verdict> settled = build_.build(mutant)) {
    return std::move(*settled);
  }
  Verdict verdict = run_suite();
  if (for_matrix != nullptr && is_detected(verdict.status)) {
    complete(verdict, *for_matrix);
  }
  return verdict;
}

void RebuildEngine::complete(Verdict& verdict, const Probe& probe) {
  const auto holds_the_same = [](const Piece& one, const Piece& other) {
    return one.tests == other.tests && one.program == other.program;
  };
  if (set_.groups.size() != probe.is_split.size() ||
      !std::equal(set_.groups.begin(), set_.groups.end(), probe.pieces.begin(), holds_the_same)) {
    throw refusal("there is no kill matrix, since a plain build lists other tests than one with "
                  "assay's probes.\nRun without --matrix.");
  }
  std::vector<const Piece*> pieces;
  for (std::uint32_t piece = 0; piece < probe.pieces.size(); ++piece) {
    if (probe.is_smallest(piece)) {
      pieces.push_back(&probe.pieces[piece]);
    }
  }
  const Workers workers = workers_for_mutant(1);
  add_every_killer(verdict, pieces, set_, [&](const Piece& piece, bool is_batch) {
    return run_with_mutant(*workers[0], set_, piece, workspace_.session().config().limits, {},
                           false,
                           /*fail_fast=*/is_batch || piece.tests.size() == 1);
  });
}

std::optional<std::string> RebuildEngine::compile_error(const Mutant& mutant) {
  const Verdict verdict = build_.build(mutant).value_or(Verdict{Status::survived});
  if (verdict.status == Status::error) {
    throw failure("cannot tell whether '{}' compiles: {}.", mutant.id, verdict.reason);
  }
  return verdict.status == Status::invalid ? std::optional(verdict.reason) : std::nullopt;
}

Verdict RebuildEngine::run_suite() {
  const Workers workers = workers_for_mutant(set_.groups.size());
  // The first group in order decides, however the workers are scheduled.
  std::vector<Verdict> verdicts(set_.groups.size());
  std::atomic<std::size_t> first_failed = set_.groups.size();
  parallel_for(set_.groups.size(), workers.size(), [&](std::size_t group, std::size_t worker) {
    if (group > first_failed) {
      return;
    }
    const Trial trial = run_with_mutant(*workers[worker], set_, set_.groups[group],
                                        workspace_.session().config().limits, {}, false);
    if (!trial.passed()) {
      verdicts[group] = verdict_of(trial, Method::build);
      for (std::size_t known = first_failed;
           group < known && !first_failed.compare_exchange_weak(known, group);) {
      }
    }
  });
  return first_failed < verdicts.size() ? verdicts[first_failed]
                                        : Verdict{Status::survived, Method::build};
}

} // namespace assay
