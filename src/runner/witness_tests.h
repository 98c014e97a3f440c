// Writes cases as tests, builds them, and keeps those that pass on the original and fail on their
// mutants.
#pragma once

#include "runner/witness_bench.h"
#include "runner/witness_inputs.h"
#include "witness/cases.h"

namespace assay {

/// The lines that include one of the project's files under that name, as C++ needs them.
std::string include_lines(const std::string& file, const std::string& name, const witness::Api& api,
                          const WorkCopy& copy);

struct TestWork {
  Campaign& campaign;
  WitnessBench& bench;
  const witness::Api& api;
  const TestStyle& style;
  const std::vector<witness::Quarry>& quarries;
  std::vector<const Mutant*> mutants; ///< Of the quarries.
  std::vector<std::string> all_files; ///< Which the harness includes.
  /// Where in the project the file will be, if it will be there.
  std::optional<std::string> folder;
};

struct CheckedTests {
  std::map<std::size_t, Witness> witnesses; ///< For each quarry of a case: found, or unconfirmed.
  std::size_t count = 0;
  std::string file;
};

CheckedTests write_and_check(const std::vector<witness::Case>& cases, const TestWork& work);

} // namespace assay
