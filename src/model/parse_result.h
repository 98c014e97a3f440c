// What goes into the parse of a project, and what comes out of it.
#pragma once

#include "model/plan.h"
#include "model/settings.h"
#include "model/unit.h"
#include "support/files.h"

#include <functional>

namespace assay {

/// Texts of files, by their names in the project.
using Texts = std::map<std::string, std::string>;

struct PlanInput {
  std::vector<Unit> units;
  std::map<std::string, CompilerIdentity> compilers; ///< By `identity_key`.
  fs::path root;                                     ///< Of the copy that the units compile.
  /// The original text of each file to mutate, and of any other whose copy has been changed.
  std::map<std::string, std::string> texts;
  /// What to parse in place of each generated file that holds a copy of one of those, by its path.
  std::map<std::string, std::string> copies;
  std::set<std::string> selected;   ///< The files to mutate.
  std::set<std::string> test_files; ///< Whose functions are helpers, and not code under test.
  std::set<std::string> vendored_files;
  MutationSettings settings;
  unsigned jobs = 1;
  /// Changes with the environment, and with the compilers and headers of the machine.
  std::string surroundings;
  /// If set, it gives what the unit's own compiler prints for `preprocessor_command`, or nothing.
  std::function<std::optional<std::string>(const Unit& unit)> preprocess;
  /// If set, these keep what was found in a unit between runs with the same settings.
  std::function<std::optional<std::string>(const std::string& slot)> recall;
  std::function<void(const std::string& slot, const std::string& bytes)> keep;

  /// The project's name for a file of the copy. Empty for any other file.
  std::string name_of(const fs::path& path) const;
  /// Null for a file that is parsed as it is on the disk.
  const std::string* text_of(const fs::path& path) const;
  /// Of the text that is parsed.
  std::string hash_of_file(const fs::path& path) const;
};

struct ParseResult {
  Plan plan;
  PlanInput input;     ///< Without its texts and compilers: see `parser_input`.
  std::string version; ///< Changes whenever the plan may have changed.
  Texts texts;         ///< The original of each file that has hooks or mutants.
  std::map<std::string, std::string> left_out; ///< C and C++ files that are not mutated, and why.
};

} // namespace assay
