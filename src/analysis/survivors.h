// Why single mutants went undetected.
#pragma once

#include "model/result.h"

namespace assay {

enum class Cause {
  not_reached,  ///< No test runs the code.
  not_infected, ///< Tests run it, but never with a value that makes a difference.
  not_noticed,  ///< It makes a difference, or may, and every test passes.
};

Cause cause_of(const MutantResult& undetected);
std::string name_of(Cause cause);

/// A function that tests run, and whose whole body can go without any of them noticing.
struct UncheckedFunction {
  const FunctionSpan* function;
  const MutantResult* proof; ///< The surviving mutant that takes the body away.
};

std::vector<UncheckedFunction> unchecked_functions(const RunResult& result);

/// Whether its fault is one for a sanitizer and not for an assertion: as seen in a run with
/// sanitizers, or else by the code that it edits.
bool needs_sanitizer(const MutantResult& undetected);

/// The value, if it forces a condition.
std::optional<bool> forced_value(const Mutant& mutant);

} // namespace assay
