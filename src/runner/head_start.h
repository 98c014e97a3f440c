#pragma once

#include "runner/trial.h"

#include <atomic>
#include <future>

namespace assay {

/// A project with one test program leaves all workers but one idle during its baseline. While this
/// lives, they begin the probe's runs of single tests.
class HeadStart {
public:
  /// Takes the workers that the baseline has no group for. The tests that were `slow` last time
  /// go first, so that none of them is left to run alone at the end.
  HeadStart(Workers& workers, TestSet set, const Config& config, const std::set<std::string>& slow);
  HeadStart(const HeadStart&) = delete;
  HeadStart& operator=(const HeadStart&) = delete;
  ~HeadStart() { is_over_ = true; }

  /// Stops, and gives the trials that passed. A failure means nothing until the baseline is known.
  std::map<TestIndex, Trial> finish();

private:
  std::map<TestIndex, Trial> run_on(Worker& worker);

  const TestSet set_; ///< A copy, since the baseline changes its own.
  const Config& config_;
  std::vector<Piece> singles_;
  std::atomic<std::size_t> next_ = 0;
  std::atomic<bool> is_over_ = false;
  std::vector<std::future<std::map<TestIndex, Trial>>> runs_; ///< Last: its destructor waits.
};

} // namespace assay
