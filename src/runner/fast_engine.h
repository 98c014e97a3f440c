// Decides a mutant by switching it on in the shared build, for only the tests that it infects.
#pragma once

#include "runner/probe.h"

namespace assay {

struct Switch {
  Arming arming;
  bool shares_state = false; ///< See `PlannedMutant`.
};

/// What the runs that decided a mutant touched. `Footings` turns it into versions.
struct Trace {
  /// The piece that detected it. If there is none, the verdict rests on `Probe::deciding`.
  std::optional<std::uint32_t> killer;
  /// The functions and the files that those pieces leave alone without the mutant.
  std::set<std::uint32_t> entered;
  std::set<std::string> reads;
};
ASSAY_SERIALIZABLE(Trace, killer, entered, reads)

struct Decision {
  Verdict verdict;
  Trace trace;
};
ASSAY_SERIALIZABLE(Decision, verdict, trace)

/// The CPU seconds for which a test may go on past its step budget. That lets a mutant do far more
/// than a tiny test did, as when it turns off a cache. Every endless loop spends all of it, so a
/// project with many mutants gets less.
double overdraft_for(std::size_t mutants);

/// One is used for a run of neighbouring mutants, since what killed one is likely to kill the
/// next. It learns nothing else, so verdicts do not depend on how the workers are scheduled.
class FastEngine {
public:
  FastEngine(Worker& worker, const TestSet& set, const Probe& probe, const LimitConfig& limits,
             double overdraft)
      : worker_(worker), set_(set), probe_(probe), limits_(limits), overdraft_(overdraft) {}

  Decision decide(const Switch& mutant);
  /// With every test that detects it.
  Decision decide_for_matrix(const Switch& mutant);
  /// Tells it of a verdict that an earlier run stored, so that a resumed run goes the same way.
  void learn(const Verdict& verdict);

private:
  using Pieces = std::vector<std::uint32_t>;

  struct Schedule {
    /// Of groups that must run whole. They only look for an endless loop, which would otherwise
    /// use up the budget of the whole group.
    Pieces scouts;
    Pieces singles; ///< May be merged into batches.
    Pieces wholes;  ///< Run as the project declares them.
  };

  Schedule schedule(const Switch& mutant) const;
  void put_likeliest_first(Pieces& pieces) const;
  Trial try_piece(const Piece& piece, const Switch& mutant, bool is_batch, bool fail_fast = true);
  std::optional<Verdict> run(const Pieces& pieces, const Switch& mutant);
  std::optional<Verdict> run_in_batches(const Switch& mutant, Schedule& plan);
  std::optional<Verdict> run_batch(const Pieces& batch, const Switch& mutant, Schedule& plan);
  std::optional<Verdict> run_wholes(const Switch& mutant, Schedule& plan);
  std::optional<Verdict> find_verdict(const Switch& mutant);
  void narrow_to_killer(const Verdict& verdict, const Pieces& cases, const Switch& mutant);
  Pieces deciding(const Switch& mutant) const;
  Trace beyond_the_probe(Trace trace, const Switch& mutant) const;

  Worker& worker_;
  const TestSet& set_;
  const Probe& probe_;
  const LimitConfig& limits_;
  double overdraft_;
  Trace trace_;                      ///< Of the runs that the mutant at hand has passed.
  Trace killing_;                    ///< Of the last piece that failed by itself.
  std::vector<std::string> killers_; ///< The latest last.
};

} // namespace assay
