#include "cli/scenario_flags.h"

namespace assay {

std::vector<Option> ScenarioFlags::options(const std::vector<Option>& own) {
  std::vector<Option> all{{"MODEL", "", "A model, in JSON or in PICT's format", &settings.model}};
  all.insert(all.end(), own.begin(), own.end());
  all.insert(
      all.end(),
      {{"--strength", "T",
        "Cover each combination of T values of the context; 0 takes every row (default: the "
        "model's, or else 0 for JSON and 2 for PICT)",
        &settings.strength},
       {"--sequence-strength", "T", "Cover each order of T steps, in place of every sequence",
        &settings.sequence_strength},
       {"--budget", "N", "Take the highest strength that has at most N cases", &settings.budget},
       {"--config", "FILE", "Read the strength and the budget from a .properties file",
        &settings.config},
       {"--seed", "N", "Which covering array (default: 1)", &settings.seed},
       {"--seed-rows", "FILE", "Begin with these rows, in TSV", &settings.seed_rows},
       {"--value-separator", "TEXT", "For PICT's format (default: ,)", &settings.value_separator},
       {"--alias-separator", "TEXT", "For PICT's format (default: |)", &settings.alias_separator},
       {"--negative-prefix", "TEXT", "For PICT's format (default: ~)", &settings.negative_prefix},
       {"--case-sensitive", "", "Tell names and values apart by their case",
        &settings.is_case_sensitive}});
  return all;
}

std::unique_ptr<scenario::Plan> ScenarioFlags::plan(const Invocation& invocation,
                                                    bool selects) const {
  auto plan = std::make_unique<scenario::Plan>(settings, invocation.directory());
  if (selects) {
    plan->select();
  }
  for (const std::string& warning : plan->warnings()) {
    invocation.console().warn(warning);
  }
  return plan;
}

} // namespace assay
