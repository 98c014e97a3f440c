// The versions of the project's code, as finely as the hooks can tell which test ran it.
//
// A function that has a hook at its entry, and the body of a test case, each have a version. All
// else in a source file counts towards the functions of that file, if there is no other way to get
// at it; or towards a test program, if it is that program's test code; or else towards everything.
#pragma once

#include "execution/point_table.h"
#include "execution/test_set.h"
#include "model/fingerprint.h"
#include "model/parse_result.h"
#include "project/work_copy.h"

namespace assay {

struct CodeVersions {
  Version common = 0;                       ///< Of the code that any test may depend on.
  Version whole = 0;                        ///< Of all code.
  std::map<std::uint32_t, Version> entries; ///< Of functions, by the point at their entry.
  std::vector<Version> tests;               ///< Of each test's own body.
  std::map<std::string, Version> programs;  ///< By the path of the program.
};

/// The absolute path of the program that the command starts.
std::string program_path(const TestCommand& command);

CodeVersions code_versions(const WorkCopy& copy, const ParseResult& parsed,
                           const PointTable& points, const TestSet& set);

} // namespace assay
