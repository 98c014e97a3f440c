#include "runner/head_start.h"

#include "runner/baseline.h"

#include <algorithm>

namespace assay {

HeadStart::HeadStart(Workers& workers, TestSet set, const Config& config,
                     const std::set<std::string>& slow)
    : set_(std::move(set)), config_(config) {
  for (const Piece& group : set_.groups) {
    for (const TestIndex test : group.tests.size() > 1 ? group.tests : std::vector<TestIndex>()) {
      singles_.push_back({.program = group.program, .tests = {test}});
    }
  }
  std::ranges::stable_partition(
      singles_, [&](const Piece& piece) { return slow.contains(set_.tests[piece.tests[0]].name); });
  for (std::size_t idle = set_.groups.size(); idle < workers.size(); ++idle) {
    runs_.push_back(
        std::async(std::launch::async, &HeadStart::run_on, this, std::ref(*workers[idle])));
  }
}

std::map<TestIndex, Trial> HeadStart::run_on(Worker& worker) {
  std::map<TestIndex, Trial> passed;
  for (std::size_t index = next_++; index < singles_.size() && !is_over_; index = next_++) {
    const Piece& piece = singles_[index];
    if (Trial trial = run_trial(worker, set_, piece, probe_options(set_, piece, config_, true));
        trial.passed()) {
      trial.process.output = std::string();
      passed.emplace(piece.tests[0], std::move(trial));
    }
  }
  return passed;
}

std::map<TestIndex, Trial> HeadStart::finish() {
  is_over_ = true;
  std::map<TestIndex, Trial> passed;
  for (auto& run : runs_) {
    passed.merge(run.get());
  }
  return passed;
}

} // namespace assay
