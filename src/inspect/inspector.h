// What the inspection of tests hands on. Nothing of Clang shows through this header.
#pragma once

#include "model/inspection.h"

namespace assay {

/// From one unit, or from many.
struct TestFindings {
  std::vector<InspectedTest> tests;
  /// Every function that a unit defines for other units to call, by its name and its parameters.
  /// One of the test code has its assertions; one of the code under test is blank.
  std::map<std::string, InspectedTest> functions;

  void absorb(TestFindings other);
};
ASSAY_SERIALIZABLE(TestFindings, tests, functions)

/// Each test once, in order, with the assertions of the helpers that other units define.
std::vector<InspectedTest> resolve_tests(TestFindings findings);

} // namespace assay
