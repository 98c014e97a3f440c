// What every format of a mutation report is made from.
#pragma once

#include "analysis/earlier_result.h"
#include "analysis/findings.h"
#include "analysis/gates.h"
#include "support/console.h"
#include "support/files.h"

namespace assay {

constexpr std::size_t usual_survivors = 20;
/// About 3,000 tokens.
constexpr std::size_t usual_bytes = 12'000;

struct Review {
  const RunResult& result;
  fs::path project;
  std::optional<SinceEarlier> since;
  std::vector<GateResult> gates;
  /// The number of findings to show. Nothing for every mutant by itself.
  std::optional<std::size_t> most_survivors = usual_survivors;
  Style style;
  /// The project's folder within a CI service's checkout, with a final slash; or empty.
  std::string path_in_checkout;
  std::optional<ScoringChanges>
      scoring_changes;                  ///< If there is a reference to set the run against.
  std::size_t most_bytes = usual_bytes; ///< Of a report for an agent.
  std::vector<Finding> findings = findings_of(result);

  /// For formats that people read. With an earlier result, the newly surviving come first.
  std::vector<Finding> findings_to_show() const;
  /// In the same order, with no limit.
  std::vector<Finding> every_finding() const;
  /// In the same order, each undetected mutant by itself.
  std::vector<Finding> every_survivor() const;
  /// A sentence for each finding that takes a sanitizer, or an allocation that fails.
  std::vector<std::string> memory_lines() const;
  /// Whether it is of a change that had no mutant, so that no test was run.
  bool has_nothing_to_score() const;
};

} // namespace assay
