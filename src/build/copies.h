// Finds the project's files that are compiled as a copy, which the build makes alone or joins with
// others. The mutant is the edit to the user's file, and the build carries it into the copy.
#pragma once

#include "model/parse_result.h"
#include "workspace/workspace.h"

namespace assay {

/// It is kept in the work copy, whose generated files hold hooks from the first build on.
struct Copies {
  std::map<std::string, std::string> texts; ///< See `PlanInput::copies`.
  std::set<std::string> originals;
  /// Those of them whose lines the build changes, as for another type. It might change a switch
  /// too.
  std::set<std::string> rewritten;
  /// For the originals that the build alters as it copies them, and that are parsed by themselves.
  std::vector<Unit> units;

  void add_to(PlanInput& input) const;
};

Copies known_copies(const WorkCopy& copy);

/// Among the generated files that this plan has read. They are known from now on.
Copies find_copies(const Workspace& workspace, const PlanInput& input, const Plan& plan);

} // namespace assay
