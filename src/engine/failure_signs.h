// Learns by which lines a program says that it is going to fail, so that a run can stop there.
//
// A line is such a sign if a run that began its failures with that very line has failed, and the
// line's form is trusted. A form is trusted if no run has passed with it, and some run has exited
// with a failure that only a single line of that form accounts for.
#pragma once

#include "execution/trial.h"

#include <mutex>

namespace assay {

/// All workers share one.
class FailureSigns {
public:
  /// It `may_stop` runs only for a caller that heeds `take_doubted_points`.
  FailureSigns(const TestSet& set, bool may_stop)
      : set_(set), may_stop_(may_stop), programs_(set.programs.size()) {}

  /// A trial's outcome is the same whether or not it was stopped.
  Trial run(const TrialRunner& runner, const TestBatch& batch, MutantTrial wanted);

  /// The mutants that have been stopped at a form which is no longer trusted.
  std::set<std::uint32_t> take_doubted_points();

private:
  using Forms = std::set<std::string>;

  struct Evidence {
    unsigned exits = 0; ///< With a failure, after a line about one.
    Forms harmless;
    Forms firsts; ///< Those that a run's failures began with. Others, as in a summary, only follow.
    std::set<std::pair<std::string, Forms>> runs; ///< Their single first form, and all forms.
    std::map<std::string, std::set<std::uint64_t>> lines;
    std::map<std::string, std::set<std::uint32_t>> stopped_points;

    bool trusts(const std::string& form) const;
  };

  std::vector<std::uint64_t> signs_of(std::size_t program);
  void learn(Evidence& evidence, const Trial& trial, const std::vector<FailureLine>& lines,
             const MutantTrial& wanted);

  const TestSet& set_;
  bool may_stop_;
  std::vector<Evidence> programs_;
  std::mutex mutex_;
};

} // namespace assay
