// Tests that no build file registers: a script that runs them, or programs made from test code.
#pragma once

#include "execution/worker.h"
#include "workspace/workspace.h"

namespace assay {

/// Tries each in the shared build, and gives a suite for each that runs the project's code.
std::vector<SuiteConfig> find_tests(Workspace& workspace, Worker& worker, RunLog& log);

} // namespace assay
