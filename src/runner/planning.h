#pragma once

#include "rewrite/planner.h"
#include "runner/workspace.h"

namespace assay {

struct Survey {
  Plan plan;
  PlanInput input; ///< Not complete: see `parser_input`.
  std::string key; ///< Differs if the plan may.
  std::map<std::string, std::string>
      texts; ///< The original of each file that has hooks or mutants.
  std::map<std::string, std::string> left_out; ///< C and C++ files that are not mutated, and why.
};

/// Chooses the files to mutate and parses the project, or takes the plan from the store.
Survey survey_project(Workspace& workspace, bool fresh);

/// Those of `Plan::inputs` that are not the project's own files: generated, or from elsewhere.
std::map<std::string, std::string> foreign_inputs(const Survey& survey, const Inventory& inventory);

/// All that it takes to compile the surveyed units again with Clang.
PlanInput parser_input(Workspace& workspace, const Survey& survey);

/// The project's tests, if these test files had those texts.
std::vector<InspectedTest> inspect_with(const std::map<std::string, std::string>& texts,
                                        Workspace& workspace, const Survey& survey);

/// After a build: warns of files that declare tests and are part of no program.
void warn_of_unbuilt_tests(Workspace& workspace, const Plan& plan);

} // namespace assay
