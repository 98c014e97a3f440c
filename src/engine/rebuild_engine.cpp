#include "engine/rebuild_engine.h"

#include "engine/matrix.h"
#include "support/parallel.h"

#include <algorithm>
#include <atomic>

namespace assay {
namespace {

Verdict run_suite(const std::vector<TrialRunner>& runners, const RebuildSetting& setting) {
  // The first batch in order decides, however the runners are scheduled.
  const std::vector<TestBatch>& suite = setting.suite;
  std::vector<Verdict> verdicts(suite.size(), {Status::survived, Method::build});
  std::atomic<std::size_t> first_failed = suite.size();
  const auto run = [&](std::size_t batch, std::size_t runner) {
    if (batch > first_failed) {
      return;
    }
    Confirmer confirmer(setting.record, setting.layouts);
    const Trial trial = confirmer.run(runners[runner], suite[batch],
                                      {.confirms_timeout = setting.confirms_timeout});
    verdicts[batch] =
        confirmer.annotated(trial.passed() ? verdicts[batch] : verdict_of(trial, Method::build));
    for (std::size_t known = first_failed;
         !trial.passed() && batch < known && !first_failed.compare_exchange_weak(known, batch);) {
    }
  };
  // The whole suite takes longest, and is seldom needed.
  const bool ends_with_whole = suite.size() > 1 && !suite.back().parts.empty();
  parallel_for(suite.size() - (ends_with_whole ? 1 : 0), runners.size(), run);
  if (ends_with_whole) {
    run(suite.size() - 1, 0);
  }
  return first_failed < suite.size()
             ? verdicts[first_failed]
             : std::ranges::max(
                   verdicts, {},
                   [](const Verdict& one) {
                     return std::tuple(one.varies, one.is_unheeded, !one.flaky_test.empty());
                   });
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

std::vector<TestBatch> groups_and_whole(const TestSet& set) {
  std::vector<TestBatch> suite = set.groups;
  if (set.whole) {
    std::erase_if(suite, [](const TestBatch& group) {
      return group.is_linked || !group.shared_folders.empty();
    });
    suite.push_back(*set.whole);
  }
  return suite;
}

Verdict decide_by_rebuild(const Mutant& mutant, MutantBuilder& builder,
                          const RebuildSetting& setting) {
  if (std::optional<Verdict> settled = builder.build(mutant)) {
    return std::move(*settled);
  }
  const TestSet& set = setting.set;
  Verdict verdict =
      run_suite(builder.runners(set, std::min(set.groups.size(), setting.suite.size())), setting);
  if (setting.for_matrix != nullptr && is_detected(verdict.status)) {
    const TrialRunner run = builder.runners(set, 1).at(0);
    Confirmer confirmer(setting.record, setting.layouts);
    add_every_killer(verdict, smallest_batches(*setting.for_matrix, set), set,
                     [&](const TestBatch& batch, bool is_merged, bool fail_fast) {
                       const MutantTrial wanted{.fail_fast = fail_fast};
                       return is_merged ? run(batch, wanted) : confirmer.run(run, batch, wanted);
                     });
  }
  return verdict;
}

} // namespace assay
