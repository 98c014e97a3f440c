// One run of an adapter on one case, and the one place that gives it a verdict.
#pragma once

#include "process/command.h"

namespace assay::scenario {

enum class Verdict { pass, domain_fail, broken, timeout, infra_fail };

/// In the order of `Verdict`: "PASS", "DOMAIN_FAIL" and so on.
const std::vector<std::string>& verdict_names();
const std::string& name_of(Verdict verdict);

struct Check {
  std::string name;
  bool passed = false;
  std::string message;
};
ASSAY_SERIALIZABLE(Check, name, passed, message)

struct Attempt {
  Verdict verdict = Verdict::pass;
  std::string reason; ///< "failed charged-once", "crashed (Aborted)". Empty for a pass.
  std::vector<Check> checks;
  std::map<std::string, double> metrics;
  std::string output; ///< The end of all else that it printed, unless it passed.
};
ASSAY_SERIALIZABLE(Attempt, verdict, reason, checks, metrics, output)

Attempt attempt_of(const ProcessResult& result);

} // namespace assay::scenario
