#pragma once

#include "rewrite/planner.h"
#include "tests/scratch.h"

namespace assay {

/// A project of one file.
struct Snippet {
  Snippet(const std::string& code, const MutationSettings& settings, const std::string& name);
  Plan plan() const;

  Scratch scratch;
  PlanInput input;
};

/// The plan for one file, named code.c or code.cpp.
Plan plan_of(const std::string& code, const MutationSettings& settings = {},
             const std::string& name = "code.cpp");

/// "original -> replacement" for each mutant of that operator that counts.
std::vector<std::string> edits_of(const std::string& operator_name, const std::string& code,
                                  const std::string& name = "code.cpp");

} // namespace assay
