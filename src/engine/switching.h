// Decides many switched mutants on some workers, here or on another machine.
#pragma once

#include "engine/fast_engine.h"
#include "model/plan.h"

namespace assay {

struct SwitchTask {
  std::size_t mutant = 0; ///< A position in the plan.
  std::uint32_t point = 0;
  bool shares_state = false;
  /// If set, it is not run, and only tells the engine what killed it.
  std::optional<Verdict> known;
  std::optional<std::uint32_t> body; ///< Where its function begins, if it is in one.
};
ASSAY_SERIALIZABLE(SwitchTask, mutant, point, shares_state, known, body)

/// Neighbours, which one engine decides in order.
using SwitchRun = std::vector<SwitchTask>;

/// What the runs have in common.
struct SwitchSetting {
  const TestSet& set;
  const Probe& probe;
  LimitConfig limits;
  Effort effort;
  bool matrix = false;
  bool may_revise = true; ///< Whether the sink takes a second decision for a mutant.
};

/// Is called by one thread at a time.
using DecisionSink = std::function<void(std::size_t mutant, const Decision&)>;

/// Splits `mutants`, which are in order, into runs that lie in one function and are short enough to
/// keep all workers busy to the end. The cuts depend only on the plan, not on which mutants are
/// given.
std::vector<std::vector<std::size_t>> neighbourhoods(const Plan& plan,
                                                     const std::vector<std::size_t>& mutants);

void decide_switches(const Workers& workers, const SwitchSetting& setting,
                     const std::vector<SwitchRun>& runs, const DecisionSink& sink);

} // namespace assay
