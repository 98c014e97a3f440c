#include "engine/rebuild_engine.h"

#include "engine/matrix.h"
#include "support/parallel.h"

#include <algorithm>
#include <atomic>

namespace assay {
namespace {

Verdict run_suite(const std::vector<TrialRunner>& runners, const TestSet& set) {
  // The first group in order decides, however the runners are scheduled.
  std::vector<Verdict> verdicts(set.groups.size());
  std::atomic<std::size_t> first_failed = set.groups.size();
  parallel_for(set.groups.size(), runners.size(), [&](std::size_t group, std::size_t runner) {
    if (group > first_failed) {
      return;
    }
    if (const Trial trial = runners[runner](set.groups[group], {}); !trial.passed()) {
      verdicts[group] = verdict_of(trial, Method::build);
      for (std::size_t known = first_failed;
           group < known && !first_failed.compare_exchange_weak(known, group);) {
      }
    }
  });
  return first_failed < verdicts.size() ? verdicts[first_failed]
                                        : Verdict{Status::survived, Method::build};
}

/// The probe is of the shared build, and `set` may be of a plain one.
std::vector<const TestBatch*> smallest_batches(const Probe& probe, const TestSet& set) {
  const auto holds_the_same = [](const TestBatch& one, const TestBatch& other) {
    return one.tests == other.tests && one.program == other.program;
  };
  if (set.groups.size() != probe.is_split.size() ||
      !std::equal(set.groups.begin(), set.groups.end(), probe.batches.begin(), holds_the_same)) {
    throw refusal("there is no kill matrix, since a plain build lists other tests than an "
                  "instrumented one.\nRun without --matrix.");
  }
  std::vector<const TestBatch*> batches;
  for (std::uint32_t batch = 0; batch < probe.batches.size(); ++batch) {
    if (probe.is_smallest(batch)) {
      batches.push_back(&probe.batches[batch]);
    }
  }
  return batches;
}

} // namespace

Verdict decide_by_rebuild(const Mutant& mutant, MutantBuilder& builder, const TestSet& set,
                          const Probe* for_matrix) {
  if (std::optional<Verdict> settled = builder.build(mutant)) {
    return std::move(*settled);
  }
  Verdict verdict = run_suite(builder.runners(set, set.groups.size()), set);
  if (for_matrix != nullptr && is_detected(verdict.status)) {
    const TrialRunner run = builder.runners(set, 1).at(0);
    add_every_killer(verdict, smallest_batches(*for_matrix, set), set,
                     [&](const TestBatch& batch, bool /*is_merged*/, bool fail_fast) {
                       return run(batch, {.fail_fast = fail_fast});
                     });
  }
  return verdict;
}

} // namespace assay
