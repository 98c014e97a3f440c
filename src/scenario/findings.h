// What a run's record shows: its failures in groups, and the cases that are best by its goals.
#pragma once

#include "scenario/record.h"

namespace assay::scenario {

/// Something that a group's cases have more often than the cases that passed. It is not a cause.
struct Lead {
  std::string text; ///< "MODE=fast", "OPS has retry", "OPS has pay before retry".
  std::size_t failing = 0;
  std::size_t passing = 0;
};

/// The cases that failed one check, or that ended alike without one. A case may be in several.
struct Group {
  Verdict verdict = Verdict::domain_fail;
  std::string cause; ///< The check's name, or how the adapter ended.
  std::vector<const CaseRun*> runs;
  const CaseRun* smallest = nullptr; ///< With the fewest values. It need not be minimal.
  std::string message;               ///< Of that case: its check's message, or its output.
  std::vector<Lead> leads;
};

/// A case that passed and reported every metric that has a goal.
struct Point {
  const CaseRun* run = nullptr;
  std::vector<double> values; ///< For each goal.
  bool is_on_front = false;   ///< No other is as good in all, and better in one.
};

/// Refers to the record.
struct Findings {
  explicit Findings(const Record& whole);

  const Record& record;
  std::vector<Group> groups; ///< Violations first, and the larger first.
  std::vector<const CaseRun*> unstable;
  std::vector<Point> points; ///< The best by the first goal first.
};

} // namespace assay::scenario
