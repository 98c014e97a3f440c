// A mutation run from end to end: plan, build, probe, and then decide mutants with either engine.
#pragma once

#include "runner/footings.h"
#include "runner/rebuild_engine.h"
#include "runner/switching.h"

namespace assay {

enum class Engine { fast, rebuild };

struct CampaignOptions {
  TestChoice tests;
  std::vector<std::string> allow_skipped;
  bool with_catalog = true;
  bool fresh = false;      ///< Use nothing that the store remembers.
  bool matrix = false;     ///< Find every test that detects a mutant.
  SwitchExecutor executor; ///< If set, it runs the mutants that have switches.
};

/// Positions in the plan, with their verdicts.
using Verdicts = std::map<std::size_t, Verdict>;

class Campaign {
public:
  /// Finds the mutants, and builds nothing unless that takes a build.
  Campaign(Session& session, CampaignOptions options);

  Session& session() const { return session_; }
  const CampaignOptions& options() const { return options_; }
  Workspace& workspace() { return shared_; }
  const Survey& survey() const { return survey_; }
  const PointTable& points() const { return points_; }

  std::vector<std::size_t> all_mutants() const;
  /// The mutants that are not ignored. Refuses if there are none.
  std::vector<std::size_t> counted_mutants() const;

  std::vector<std::size_t> counted_among(std::vector<std::size_t> mutants) const;

  /// In place of the options' choice. The campaign must then be probed again; and for stand-ins, it
  /// must have been built before.
  void choose_tests(TestChoice choice);
  /// The declarations of the chosen tests.
  const std::vector<InspectedTest>& declared_tests() const {
    return options_.tests.stand_ins.empty() ? survey_.plan.tests : stand_in_tests_;
  }

  /// With every hook.
  void build();
  /// Builds, and runs the tests without a mutant. Needed for all that follows.
  /// See `ProbeInput` for `is_brief`.
  void probe(bool is_brief = false);
  const TestSet& tests() const { return tests_; }
  const Probe& observations() const { return probe_; }
  /// Null for a mutant without a switch.
  const PointExposure* exposure_of(std::size_t mutant) const;

  /// For a mutant without a switch: the pieces that run a statement which it edits. Nothing if
  /// coverage cannot tell, as outside a function.
  std::optional<std::vector<std::uint32_t>> pieces_reaching(const Mutant& mutant) const;

  /// Builds with the mutant, and runs nothing. Needs no probe.
  std::optional<std::string> compile_error(const Mutant& mutant);

  /// Verdicts are stored as they arrive, and those that are stored already are not sought again.
  Verdicts decide(Engine engine, const std::vector<std::size_t>& mutants);

  /// For controls, which are not in the plan and are not stored.
  Verdict decide_switch(const Switch& control);
  Verdict decide_edit(const Mutant& control);

private:
  /// The plain workspace, with its own list of the tests.
  struct Reference;
  using Recorder = std::function<void(std::size_t mutant, const Verdict&, const Footing&)>;

  void build_stand_ins();
  [[noreturn]] void blame_failure(const FailingTests& failure);
  Reference& reference();
  RebuildEngine& reference_engine();
  Verdicts still_standing(const std::string& basis, const std::vector<std::size_t>& mutants);
  std::vector<SwitchRun> runs_for(const std::vector<std::size_t>& switched,
                                  const Verdicts& known) const;
  /// Returns those that still need a build of their own.
  std::vector<std::size_t> switch_mutants(const std::vector<std::size_t>& mutants,
                                          const Verdicts& known, const Recorder& record);
  void build_mutants(RebuildEngine& engine, const std::vector<std::size_t>& mutants,
                     const Recorder& record);

  Session& session_;
  CampaignOptions options_;
  Workspace shared_;
  Survey survey_;
  PointTable points_;
  std::map<std::string, std::string> instrumented_;
  bool is_built_ = false;
  TestSet tests_;
  Probe probe_;
  std::optional<Footings> footings_;
  std::set<std::string> cleared_bases_; ///< For `fresh`.
  std::shared_ptr<Reference> reference_;
  std::vector<InspectedTest> stand_in_tests_;
};

} // namespace assay
