// Writes cases as tests, builds them, and keeps those that pass on the original and fail on their
// mutants.
#pragma once

#include "witness/cases.h"
#include "workflows/witness/sanitized_build.h"
#include "workflows/witness/search_inputs.h"

namespace assay {

/// The lines that include one of the project's files under that name.
std::string include_lines(const std::string& file, const std::string& name, const witness::Api& api,
                          const WorkCopy& copy, bool is_for_c = false);

struct TestWork {
  const Built& built;
  Console& console;
  SanitizedBuild& programs;
  const witness::Api& api;
  const TestStyle& style;
  const std::vector<witness::TargetMutant>& targets;
  std::vector<const Mutant*> mutants; ///< Of the targets.
  std::vector<std::string> all_files; ///< Which the harness includes.
  /// Where in the project the file will be, if it will be there.
  std::optional<std::string> folder;
};

struct CheckedTests {
  std::map<std::size_t, Witness> witnesses; ///< For each target of a case: found, or unconfirmed.
  std::size_t count = 0;
  std::string file;
};

CheckedTests write_and_check(const std::vector<witness::Case>& cases, const TestWork& work);

} // namespace assay
