// Tells a mutant's doing from chance. A test detects a mutant only if it fails every time with it,
// and passes without it.
#pragma once

#include "execution/trial.h"
#include "support/stopwatch.h"

#include <mutex>

namespace assay {

constexpr unsigned passes_of_a_well_known_test = 30;

/// How each test has behaved so far. All workers share one.
class TrackRecord {
public:
  explicit TrackRecord(const TestSet& set);

  void note_pass(const TestBatch& batch);
  void note_flaky(const TestBatch& batch);
  bool is_flaky(const TestBatch& batch) const;
  /// Whether to see it pass without a mutant: it has seldom done so, or not just now.
  bool needs_control(const TestBatch& batch) const;
  /// How often a failure must come again. That falls as the test's passes add up.
  unsigned repeats_for(const TestBatch& batch) const;

private:
  struct Entry {
    unsigned passes = 0;
    double last_pass = 0; ///< By `clock_`.
    bool is_flaky = false;
  };
  /// The worst of its tests, in each respect.
  Entry entry_for(const TestBatch& batch) const;

  Stopwatch clock_;
  std::vector<Entry> tests_;
  mutable std::mutex mutex_;
};

/// How many runs of a short test each of that many mutants may spend on other layouts of memory.
unsigned layouts_for(std::size_t mutants);

/// The layouts that this batch gets for that.
unsigned layouts_of(const TestBatch& batch, unsigned layouts);

bool is_out_of_steps(const Trial& trial);

/// For the runs of one mutant.
class Confirmer {
public:
  Confirmer(TrackRecord& record, unsigned layouts) : record_(record), layouts_(layouts) {}

  /// A batch comes back as passed if it fails only now and then, or in a way that goes unheeded.
  Trial run(const TrialRunner& runner, const TestBatch& batch, MutantTrial wanted);

  /// Adds what the runs have shown of such failures.
  Verdict annotated(Verdict verdict) const;

private:
  Trial confirm_failure(const TrialRunner& runner, const TestBatch& batch, MutantTrial wanted,
                        Trial failed);
  /// False if it fails.
  bool run_control(const TrialRunner& runner, const TestBatch& batch, MutantTrial wanted);
  void explain_variation(const TrialRunner& runner, const TestBatch& batch,
                         const MutantTrial& wanted, const Trial& failed);

  TrackRecord& record_;
  unsigned layouts_;
  bool has_passed_ = false;
  std::string variation_;
  std::string failure_sign_;
  std::string unheeded_;
  std::string flaky_test_;
};

} // namespace assay
