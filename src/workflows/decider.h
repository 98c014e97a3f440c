// The stage that gives mutants their verdicts: from the store if they still stand, or by an engine.
#pragma once

#include "build/mutant_build.h"
#include "engine/dispatch.h"
#include "incremental/fingerprints.h"
#include "incremental/verdict_reuse.h"
#include "workflows/stages.h"

namespace assay {

class Cluster;

enum class Engine { fast, rebuild };
ASSAY_NAMED_ENUM(Engine, "fast", "rebuild")

struct Scoring {
  Engine engine = Engine::fast;
  bool matrix = false;              ///< Find every test that detects a mutant.
  bool proves = true;               ///< If the configuration agrees.
  std::shared_ptr<Cluster> cluster; ///< If set, its nodes decide the mutants and seek the proofs.
};

class Decider {
public:
  Decider(Session& session, const Probed& probed, Scoring scoring);

  /// Leaves out the ignored ones. Verdicts are stored as they arrive. The first call also makes the
  /// checks of spot_checks.h, and does without each shortcut that fails its check.
  Verdicts decide(const Mutants& mutants);

  /// Makes the next call of `decide` a first one again, since it has more verdicts to check.
  void check_again();

  /// Roughly the seconds that `decide` would take.
  double forecast(const Mutants& mutants);

  /// For a control, which is not in the plan and is not stored.
  Verdict decide_switch(const Switch& control);

private:
  /// Those that are in the store, or that this object has found.
  Verdicts known_among(const Mutants& counted);
  Verdicts decide_unchecked(const Mutants& mutants);
  /// Whether a check has shown that only a build can be believed for it.
  bool is_in_doubt(std::size_t index, const Verdict& verdict) const;
  WorkerSite shared_site() const;
  void run_switches(const std::vector<SwitchRun>& runs, const DecisionSink& sink) const;
  void run_builds(const Mutants& mutants, const DecisionSink& sink);
  /// Builds a sample of the undetected ones, and learns to doubt those that are like a detected
  /// one. False if none is.
  bool finds_fault_by_edits(const Verdicts& verdicts);
  /// Makes those undetected mutants `invalid` that the project's own flags would not let compile.
  void apply_own_warnings(Verdicts& verdicts) const;
  void warn_of_failures_that_do_not_kill(const Verdicts& verdicts) const;

  Session& session_;
  const Probed& probed_;
  const Built& built_;
  Scoring scoring_;
  Effort effort_;
  Fingerprints fingerprints_;
  VerdictReuse reuse_;
  Verdicts known_;
  std::set<std::size_t> looked_up_; ///< In the store.
  std::optional<PlainBuild> plain_; ///< For the rebuild engine, once it is needed.
  bool has_checked_ = false;
  bool trusts_probe_ = true;
  /// By file and name: those in which an edit has done more than its switch, such as to leave an
  /// object out of the link.
  std::set<std::pair<std::string, std::string>> doubted_functions_;
  /// These two take over if some tests must run in another way.
  std::optional<Probed> probed_again_;
  std::unique_ptr<Decider> successor_;
};

} // namespace assay
