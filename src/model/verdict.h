#pragma once

#include "support/serializable.h"

#include <string>
#include <vector>

namespace assay {

enum class Status { error, killed, timeout, survived, no_coverage, equivalent, invalid, ignored };

ASSAY_NAMED_ENUM(Status, "error", "killed", "timeout", "survived", "no_coverage", "equivalent",
                 "invalid", "ignored")

bool is_detected(Status status);
/// Survived, or not even reached.
bool is_undetected(Status status);

/// How a verdict was reached.
enum class Method {
  none,
  probe,  ///< No test would see a different value, so none had to run.
  shared, ///< Switched on in the shared build.
  build,  ///< Built on its own.
};

ASSAY_NAMED_ENUM(Method, "none", "probe", "switch", "build")

struct Verdict {
  Status status = Status::error;
  Method method = Method::none;
  std::vector<std::string> killed_by; ///< The first test; for a kill matrix, every one.
  std::string reason;                 ///< How the test failed, why it does not compile, and so on.
  /// For a kill matrix: those of `killed_by` that crashed or hung, and failed no assertion.
  std::vector<std::string> crashed;
  /// It counts as undetected, though a test fails with it now and then.
  bool varies = false;
  std::string flaky_test; ///< One that was seen to fail without any mutant, on the way.
  /// It has survived, though a test prints a failure: that test exits with 0 all the same.
  bool is_unheeded = false;
  std::string failure_sign; ///< For such a one: a word that only that failure has, if any.
};
ASSAY_SERIALIZABLE(Verdict, status, method, killed_by, reason, crashed, varies, flaky_test,
                   is_unheeded, failure_sign)

} // namespace assay
