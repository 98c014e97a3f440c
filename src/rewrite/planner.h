// The rewriter's front door. Nothing of Clang shows through it.
#pragma once

#include "model/plan.h"
#include "model/settings.h"
#include "model/unit.h"
#include "support/files.h"
#include "support/progress.h"

#include <functional>

namespace assay {

struct PlanInput {
  std::vector<Unit> units;
  std::map<std::string, CompilerIdentity> compilers; ///< By `identity_key`.
  fs::path root;                                     ///< Of the copy that the units compile.
  /// The original text of each file to mutate, and of any other whose copy has been changed.
  std::map<std::string, std::string> texts;
  std::set<std::string> selected;   ///< The files to mutate.
  std::set<std::string> test_files; ///< Whose functions are helpers, and not code under test.
  std::set<std::string> vendored_files;
  MutationSettings settings;
  unsigned jobs = 1;
  /// If set, these keep what was found in a unit between runs with the same settings.
  std::function<std::optional<Json>(const std::string& slot)> recall;
  std::function<void(const std::string& slot, const Json&)> keep;

  /// The project's name for a file of the copy. Empty for any other file.
  std::string name_of(const fs::path& path) const;
  /// Of its original text.
  std::string hash_of_file(const fs::path& path) const;
};

/// A unit that Clang could not make sense of.
struct ParseFailure {
  Unit unit;
  std::string diagnostics;
  /// The selected files that no other unit shows. If there are none, only what this unit
  /// instantiates is unknown.
  std::vector<std::string> lost_files;
};

struct PlanOutcome {
  Plan plan;
  std::vector<ParseFailure> failures;
};

/// Parses every unit, and finds the mutants and the probes of the selected files.
PlanOutcome make_plan(const PlanInput& input, Progress& progress);

std::vector<std::string> operator_names();

/// Throws for a pattern whose matcher cannot be used.
void check_patterns(const std::vector<Pattern>& patterns);

std::string parser_version();
/// Where the headers that come with Clang must be.
fs::path parser_headers();

/// The command line that makes the unit's compiler print its predefined macros. Units for which
/// it is the same share one `CompilerIdentity`.
std::vector<std::string> identity_command(const Unit& unit);
std::string identity_key(const Unit& unit);

} // namespace assay
