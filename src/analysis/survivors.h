// Why mutants went undetected, and which of them to look at first.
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

/// The undetected mutants, most valuable first: real defects, the rest of the catalog, and then
/// survivors before the unreached, taking each function's best in turn, from the function with the
/// most survivors down.
std::vector<const MutantResult*> ranked_survivors(const RunResult& result);

/// The first `most` of `ranked`, with only a few from any one line.
std::vector<const MutantResult*> choose_survivors(const std::vector<const MutantResult*>& ranked,
                                                  std::size_t most);

} // namespace assay
