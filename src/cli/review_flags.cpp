#include "cli/review_flags.h"

#include "support/text.h"

#include <cmath>

namespace assay {

std::vector<Option> ReviewFlags::options(std::vector<Option> own) {
  own.insert(own.end(),
             {{"--min-score", "PERCENT", "Exit with 1 if the score is lower", &gates_.min_score},
              {"--require-killed", "LEVEL",
               "Exit with 1 if a mutant with this evidence, or stronger, goes undetected",
               &gates_.require_killed, evidence_levels()}});
  return own;
}

void ReviewFlags::check() const {
  const std::optional<double>& value = gates_.min_score;
  if (value && (std::isnan(*value) || *value < 0 || *value > 100)) {
    throw bad_input("--min-score must be a percentage from 0 to 100, such as 80.");
  }
}

ExitCode ReviewFlags::exit_code(const RunResult& result, Console& console) const {
  if (const std::size_t errors = figures_of(result).score.count(Status::error); errors > 0) {
    console.error(fmt::format(
        "{} could not be decided, and the score leaves them out. The next run tries them again.",
        count_of(errors, "mutant")));
    return ExitCode::failed;
  }
  ExitCode code = ExitCode::done;
  for (const GateResult& gate : check_gates(gates_, result)) {
    if (!gate.passed) {
      console.error(fmt::format("{} is not met: {}.", gate.gate, gate.detail));
      code = ExitCode::gate_failed;
    }
  }
  return code;
}

} // namespace assay
