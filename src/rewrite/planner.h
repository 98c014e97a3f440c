// The rewriter's front door. Nothing of Clang shows through it.
#pragma once

#include "model/parse_result.h"
#include "support/progress.h"

namespace assay {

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

/// Parses every unit, and finds the mutants and the coverage hooks of the selected files.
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

/// The unit's own compilation, with no file written.
std::vector<std::string> checking_command(const Unit& unit);

/// The command line that makes the unit's compiler show which lines it compiles.
std::vector<std::string> preprocessor_command(const Unit& unit);

} // namespace assay
