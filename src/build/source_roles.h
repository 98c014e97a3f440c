// Sorts a work copy's C and C++ files into code to mutate, tests and the rest.
#pragma once

#include "project/file_roles.h"
#include "workspace/workspace.h"

namespace assay {

/// Warns of patterns in `sources` and `exclude` that match no file.
FileRoles assign_roles(Workspace& workspace, RunLog& log);

/// After a build: warns of files that declare tests and are part of no program.
void warn_of_unbuilt_tests(Workspace& workspace, const Plan& plan, RunLog& log);

} // namespace assay
