// How far the difference that a survivor makes gets in one test.
#pragma once

#include "support/serializable.h"

#include <cstdint>
#include <optional>
#include <string>

namespace assay {

struct Difference {
  std::string what; ///< As in "the result", "`p->size`" or "a call of `free`".
  std::string file;
  std::uint32_t line = 0;
  std::string original; ///< These two are empty where there is no value to give.
  std::string mutated;
};
ASSAY_SERIALIZABLE(Difference, what, file, line, original, mutated)

struct Trail {
  std::string test;
  /// The first of each kind, if there is any.
  std::optional<Difference> effect;  ///< A call or a write that the mutant's function makes.
  std::optional<Difference> leaving; ///< What that function returns, or leaves in its arguments.
  std::optional<Difference> output;
  std::optional<Difference> held; ///< A value of the test's own.
  bool is_cut_short = false;      ///< The test was too long to follow to its end.
};
ASSAY_SERIALIZABLE(Trail, test, effect, leaving, output, held, is_cut_short)

} // namespace assay
