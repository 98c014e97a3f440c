// Groups the undetected mutants by the test that is missing, and puts the groups in order.
#pragma once

#include "analysis/survivors.h"

namespace assay {

enum class Gap {
  statement,          ///< They are in one statement or condition.
  defect,             ///< An entry of the catalog, which stands alone.
  change_untested,    ///< A hunk can be taken back unnoticed.
  function_not_run,   ///< No test calls it.
  function_unchecked, ///< Its whole body can go unnoticed.
  branch_not_taken,   ///< A condition always goes the other way.
  branch_unchecked,   ///< It runs, and can be skipped unnoticed.
  branch_redundant,   ///< Its result is checked, and is the same without it, as for a fast path.
  lines_not_run,
  // Each of these is one finding for the whole project.
  failure_ignored, ///< A test notices them, and exits with 0 all the same.
  sanitizer_catches,
  sanitizer_may_catch,
  failed_allocation,
};
ASSAY_NAMED_ENUM(Gap, "statement", "defect", "change_untested", "function_not_run",
                 "function_unchecked", "branch_not_taken", "branch_unchecked", "branch_redundant",
                 "lines_not_run", "failure_ignored", "sanitizer_catches", "sanitizer_may_catch",
                 "failed_allocation")

struct Finding {
  Gap gap = Gap::statement;
  std::vector<const MutantResult*> mutants; ///< The one to show comes first.

  const MutantResult& lead() const { return *mutants.at(0); }
  /// Of its mutants. Those that optimise to the same code count once.
  std::size_t count_distinct() const;
  /// The first that has a witness, or null.
  const MutantResult* witnessed() const;
  bool is_about_memory() const { return gap >= Gap::sanitizer_catches; }
};

/// Each undetected mutant is in one. The most valuable come first.
std::vector<Finding> findings_of(const RunResult& result);

/// The undetected mutants: the lead of each finding, and then the others.
std::vector<const MutantResult*> ranked_survivors(const std::vector<Finding>& findings);

} // namespace assay
