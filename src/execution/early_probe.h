// A project with one test program leaves all workers but one idle during its baseline. Those begin
// the probe's runs of single tests.
#pragma once

#include "execution/trial.h"

#include <atomic>
#include <future>

namespace assay {

/// The workers run while this lives.
class EarlyProbe {
public:
  /// Takes the workers that the baseline has no group for. The tests that were `slow` last time
  /// go first, so that none of them is left to run alone at the end.
  EarlyProbe(const Workers& workers, TestSet set, const LimitConfig& limits,
             const std::set<std::string>& slow);
  EarlyProbe(const EarlyProbe&) = delete;
  EarlyProbe& operator=(const EarlyProbe&) = delete;
  ~EarlyProbe() { is_over_ = true; }

  /// Stops, and gives the trials that passed. A failure means nothing until the baseline is known.
  std::map<TestIndex, Trial> finish();

private:
  std::map<TestIndex, Trial> run_on(Worker& worker);

  const TestSet set_; ///< A copy, since the baseline changes its own.
  const LimitConfig& limits_;
  std::vector<TestBatch> singles_;
  std::atomic<std::size_t> next_ = 0;
  std::atomic<bool> is_over_ = false;
  std::vector<std::future<std::map<TestIndex, Trial>>> runs_; ///< Last: its destructor waits.
};

} // namespace assay
