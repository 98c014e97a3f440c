// The stage that gives mutants their verdicts: from the store if they still stand, or by an engine.
#pragma once

#include "build/mutant_build.h"
#include "engine/dispatch.h"
#include "incremental/fingerprints.h"
#include "workflows/stages.h"

namespace assay {

enum class Engine { fast, rebuild };
ASSAY_NAMED_ENUM(Engine, "fast", "rebuild")

struct Scoring {
  Engine engine = Engine::fast;
  bool matrix = false;     ///< Find every test that detects a mutant.
  bool proves = true;      ///< If the configuration agrees.
  SwitchExecutor executor; ///< If set, it runs the mutants that have switches.
};

class Decider {
public:
  Decider(Session& session, const Probed& probed, Scoring scoring);

  /// Leaves out the ignored ones. Verdicts are stored as they arrive.
  Verdicts decide(const Mutants& mutants) { return decide(mutants, scoring_.engine); }
  Verdicts decide(const Mutants& mutants, Engine engine);

  /// For controls, which are not in the plan and are not stored.
  Verdict decide_switch(const Switch& control);
  Verdict decide_edit(const Mutant& control);

private:
  void run_switches(const std::vector<SwitchRun>& runs, const DecisionSink& sink) const;
  void run_builds(const Mutants& mutants, MutantBuild& builder, const TestSet& tests,
                  const DecisionSink& sink);
  /// Builds the plain work copy at the first call.
  MutantBuild& plain_builder();

  Session& session_;
  const Probed& probed_;
  const Built& built_;
  Scoring scoring_;
  Fingerprints fingerprints_;
  std::optional<PlainBuild> plain_;
  std::optional<MutantBuild> plain_builder_;
};

} // namespace assay
