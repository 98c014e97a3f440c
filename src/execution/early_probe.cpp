#include "execution/early_probe.h"

#include <algorithm>

namespace assay {

EarlyProbe::EarlyProbe(const Workers& workers, TestSet set, const LimitConfig& limits,
                       const std::set<std::string>& slow)
    : set_(std::move(set)), limits_(limits) {
  for (const TestBatch& group : set_.groups) {
    for (const TestIndex test : group.tests.size() > 1 ? group.tests : std::vector<TestIndex>()) {
      singles_.push_back({.program = group.program, .tests = {test}});
    }
  }
  std::ranges::stable_partition(singles_, [&](const TestBatch& batch) {
    return slow.contains(set_.tests[batch.tests[0]].name);
  });
  for (std::size_t idle = set_.groups.size(); idle < workers.size(); ++idle) {
    runs_.push_back(
        std::async(std::launch::async, &EarlyProbe::run_on, this, std::ref(*workers[idle])));
  }
}

std::map<TestIndex, Trial> EarlyProbe::run_on(Worker& worker) {
  std::map<TestIndex, Trial> passed;
  for (std::size_t index = next_++; index < singles_.size() && !is_over_; index = next_++) {
    const TestBatch& batch = singles_[index];
    if (Trial trial = run_probing(worker, set_, batch, limits_, /*fork=*/true); trial.passed()) {
      trial.process.output = std::string();
      passed.emplace(batch.tests[0], std::move(trial));
    }
  }
  return passed;
}

std::map<TestIndex, Trial> EarlyProbe::finish() {
  is_over_ = true;
  std::map<TestIndex, Trial> passed;
  for (auto& run : runs_) {
    passed.merge(run.get());
  }
  return passed;
}

} // namespace assay
