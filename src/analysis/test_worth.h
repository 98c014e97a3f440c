// What each test is worth, from a run with a kill matrix.
#pragma once

#include "analysis/score.h"

namespace assay {

struct TestWorth {
  std::size_t kills = 0;
  std::size_t unique_kills = 0;
  std::size_t crash_kills = 0;           ///< Those in which it failed no assertion.
  std::optional<TestIndex> duplicate_of; ///< The first test that kills just the same mutants.

  bool only_detects_crashes() const { return kills > 0 && crash_kills == kills; }
};

struct MatrixFigures {
  std::vector<TestWorth> tests; ///< One for each of the result's.
  /// These kill all that the whole suite does. None of them can go, though a smaller set may exist.
  std::vector<TestIndex> subset;
  /// Detected mutants count only if no other is harder to kill, and only one of those with the
  /// same killers. Tests cannot tell undetected mutants apart, so each of them counts.
  Ratio subsuming;
  std::size_t unattributed = 0; ///< Mutants that fail a program or the build, but no one test.
};

MatrixFigures matrix_figures_of(const RunResult& result);

} // namespace assay
