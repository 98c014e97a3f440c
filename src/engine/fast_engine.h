// Decides a mutant by switching it on in the shared build, for only the tests that it infects.
#pragma once

#include "execution/confirmation.h"
#include "execution/probe.h"

namespace assay {

struct Switch {
  Arming arming;
  bool shares_state = false; ///< See `PlannedMutant`.
  bool may_owe = false;      ///< See `Decision`.
};

/// The functions and files that the runs which decided a mutant touched. It says which edits make
/// the verdict stale.
struct Footprint {
  /// The batch that detected it. If there is none, the verdict rests on `Probe::deciding`.
  std::optional<std::uint32_t> killer;
  /// Only those that the same batches do not touch without the mutant.
  std::set<std::uint32_t> entered;
  Reads reads;
  /// It took the whole suite, or depends on what no test looks up.
  bool is_everything = false;
};
ASSAY_SERIALIZABLE(Footprint, killer, entered, reads, is_everything)

/// Without what the probe has seen the same batches touch.
Footprint beyond_the_probe(Footprint footprint, const Probe& probe, std::uint32_t point);

struct Decision {
  Verdict verdict;
  Footprint footprint;
  /// A survivor has passed its cases in these, and stands only once it passes them whole.
  std::vector<std::uint32_t> owed_groups;
};
ASSAY_SERIALIZABLE(Decision, verdict, footprint)

/// What can be spent on each mutant of a project.
struct Effort {
  double grace_period = 0; ///< See `grace_period_for`.
  /// Tests that take less than this run just as the project declares them.
  double affordable_seconds = 0;
  unsigned layouts = 0; ///< See `layouts_for`.
};
ASSAY_SERIALIZABLE(Effort, grace_period, affordable_seconds, layouts)

Effort effort_for(std::size_t mutants);

/// One is used for a run of neighbouring mutants, since what killed one is likely to kill the
/// next. It learns nothing else, so verdicts do not depend on how the workers are scheduled.
class FastEngine {
public:
  FastEngine(TrialRunner runner, const TestSet& set, const Probe& probe, Effort effort,
             TrackRecord& record)
      : runner_(std::move(runner)), set_(set), probe_(probe), effort_(effort), record_(record) {}

  Decision decide(const Switch& mutant);
  /// With every test that detects it.
  Decision decide_for_matrix(const Switch& mutant);
  /// Tells it of a verdict that an earlier run stored, so that a resumed run goes the same way.
  void learn(const Verdict& verdict);

private:
  using Batches = std::vector<std::uint32_t>;

  struct Schedule {
    /// A few single tests of slow groups that must run whole. They go first, to catch an endless
    /// loop on their own small step budget and not on the whole group's.
    Batches scouts;
    Batches singles;          ///< May be merged, to run in one process.
    Batches wholes;           ///< Run as the project declares them.
    Batches owed;             ///< The groups of those singles that have passed.
    bool needs_suite = false; ///< Files pass from an infected test to another.
  };

  Schedule schedule(const Switch& mutant) const;
  void put_likeliest_first(Batches& batches) const;
  Trial try_batch(const TestBatch& batch, const Switch& mutant, bool is_merged,
                  bool fail_fast = true, std::optional<std::uint32_t> group = {});
  TrialRunner runner_with_fallback() const;
  std::optional<Verdict> run(const Batches& batches, const Switch& mutant);
  std::optional<Verdict> run_singles(const Switch& mutant, Schedule& plan);
  std::optional<Verdict> run_together(const Batches& singles, const Switch& mutant, Schedule& plan);
  std::optional<Verdict> run_wholes(const Switch& mutant, Batches groups);
  std::optional<Verdict> find_verdict(const Switch& mutant, Schedule& plan);
  std::optional<Verdict> run_suite(const Switch& mutant);
  void note_leftovers(const Batches& batches, const Trial& trial);
  bool lacks_shared_folder(std::uint32_t batch, const Trial& failed) const;
  void narrow_to_killer(const Verdict& verdict, const Switch& mutant);

  TrialRunner runner_;
  const TestSet& set_;
  const Probe& probe_;
  Effort effort_;
  TrackRecord& record_;
  std::optional<Confirmer> confirmer_; ///< These four are for the mutant at hand.
  bool passes_files_on_ = false;
  Footprint footprint_;              ///< Of the runs that it has passed.
  Footprint killing_;                ///< Of the last batch that failed by itself.
  std::vector<std::string> killers_; ///< The latest last.
};

} // namespace assay
