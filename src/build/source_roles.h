// Sorts a work copy's C and C++ files into code to mutate, tests and the rest.
#pragma once

#include "execution/test_set.h"
#include "project/file_roles.h"
#include "workspace/workspace.h"

namespace assay {

/// Warns of patterns in `sources` and `exclude` that match no file.
FileRoles assign_roles(Workspace& workspace, RunLog& log);

/// After the probe: warns of files that declare tests, and that neither the build nor a test
/// compiles.
void warn_of_unbuilt_tests(Workspace& workspace, const Plan& plan, const TestSet& tests,
                           RunLog& log);

} // namespace assay
