#pragma once

#include "cli/command.h"
#include "scenario/plan.h"

namespace assay {

/// The flags that say which cases of which model.
struct ScenarioFlags {
  ScenarioSettings settings;

  /// The model, then `own`, then the rest.
  std::vector<Option> options(const std::vector<Option>& own);
  /// Reads the model, chooses its cases if asked to, and says the warnings.
  std::unique_ptr<scenario::Plan> plan(const Invocation& invocation, bool selects = true) const;
};

} // namespace assay
