// Runs a long test for the mutants of a function at once, by a leader (see leader.h), as soon as
// the first of them needs it. The others find their trials ready when their turn comes.
#pragma once

#include "engine/failure_signs.h"
#include "engine/switching.h"
#include "execution/leader.h"

#include <deque>
#include <span>

namespace assay {

/// One for each worker.
class SharedStarts {
public:
  SharedStarts(Worker& worker, const SwitchSetting& setting, TrackRecord& record,
               FailureSigns& signs)
      : worker_(worker), setting_(setting), record_(record), signs_(signs) {}

  /// These are the mutants to come, in order. It forgets those before.
  void expect(const SwitchRun& run);

  /// A `TrialRunner`.
  Trial run(const TestBatch& batch, const MutantTrial& wanted);

private:
  using Key = std::pair<std::uint32_t, std::uint32_t>; ///< A point and a group.

  bool is_likely_to_need(std::uint32_t point, std::uint32_t group) const;
  std::vector<std::uint32_t> companions_of(std::uint32_t point, std::uint32_t group) const;
  void prepare(const TestBatch& batch, const MutantTrial& wanted, std::uint32_t group);
  std::vector<Trial> trials_at_stop(const TrialRunner& fork, const TestBatch& batch,
                                    MutantTrial wanted);

  Worker& worker_;
  const SwitchSetting& setting_;
  TrackRecord& record_;
  FailureSigns& signs_;
  std::span<const SwitchTask> tasks_;
  std::map<Key, std::deque<Trial>> ready_; ///< An empty one is not to be prepared again.
  std::set<std::uint32_t> detected_;       ///< By a trial that is ready.
  std::map<std::uint32_t, int> balance_;   ///< For each group: it falls as leaders come to nothing.
};

} // namespace assay
