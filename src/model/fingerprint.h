#pragma once

#include "model/verdict.h"

#include <cstdint>
#include <map>

namespace assay {

/// A hash of some code or data, which differs if that does.
using Version = std::uint64_t;

/// The versions of all that a verdict depends on. The verdict is reused while none changes.
struct DependencyFingerprint {
  Version mutant = 0;
  Version tests = 0; ///< Of the test that detected the mutant; or else of all that it infects.
  /// What those tests ran and read only because of the mutant.
  std::vector<Version> functions;
  std::map<std::string, Version> files;
  bool rests_on_one_test = false;
  bool rests_on_everything = false; ///< Then `tests` is of all the code and all the tests.
};
ASSAY_SERIALIZABLE(DependencyFingerprint, mutant, tests, functions, files, rests_on_one_test,
                   rests_on_everything)

struct StoredVerdict {
  Verdict verdict;
  DependencyFingerprint fingerprint;
};

} // namespace assay
