// What the inspection of tests hands on. Nothing of Clang shows through this header.
#pragma once

#include "model/inspection.h"

#include <set>

namespace assay {

/// From one unit, or from many.
struct TestFindings {
  std::vector<InspectedTest> tests;
  /// Every function that a unit defines for other units to call, by its name and its parameters.
  /// One of the test code has its assertions; one of the code under test is blank.
  std::map<std::string, InspectedTest> functions;
  /// The parameters of such functions that are assertions: a failure is reported if one is false.
  std::set<std::string> checkers;
  /// The functions that return null only if memory runs out.
  std::set<std::string> never_null;

  void absorb(TestFindings other);
};
ASSAY_SERIALIZABLE(TestFindings, tests, functions, checkers, never_null)

/// Each test once, in order, with the assertions of the helpers that other units define.
std::vector<InspectedTest> resolve_tests(TestFindings findings);

} // namespace assay
