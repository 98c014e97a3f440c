// The figures of an inspection.
#pragma once

#include "analysis/score.h"

namespace assay {

constexpr const char* mostly_unread = "most of the tests or assertions cannot be read";

struct Fidelity {
  std::map<Grade, std::size_t> assertions; ///< Of the tests that run.
  std::map<TestVerdict, std::size_t> tests;

  /// Whether most of the tests that run, or of their assertions, are opaque. The rest are then no
  /// fair sample.
  bool is_mostly_unread() const;
  /// strict ÷ (strict + blurry + weak + vacuous). 0 ÷ 0 if it is mostly unread.
  Ratio ratio() const;
};

Fidelity fidelity_of(const std::vector<InspectedTest>& tests);

/// Whether an assertion of this grade is worth a reader's look.
bool is_finding(Grade grade);

/// The tests that have a finding or no verdict of `ok`: the empty and the vacuous first.
std::vector<const InspectedTest*> tests_to_look_at(const std::vector<InspectedTest>& tests);

} // namespace assay
