#pragma once

#include "support/json.h"

#include <string>
#include <vector>

namespace assay {

enum class Status { error, killed, timeout, survived, no_coverage, equivalent, invalid, ignored };

// Stored by name, so that the order above is free to change.
NLOHMANN_JSON_SERIALIZE_ENUM(Status, {{Status::error, "error"},
                                      {Status::killed, "killed"},
                                      {Status::timeout, "timeout"},
                                      {Status::survived, "survived"},
                                      {Status::no_coverage, "no_coverage"},
                                      {Status::equivalent, "equivalent"},
                                      {Status::invalid, "invalid"},
                                      {Status::ignored, "ignored"}})

std::string name_of(Status status);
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

NLOHMANN_JSON_SERIALIZE_ENUM(Method, {{Method::none, "none"},
                                      {Method::probe, "probe"},
                                      {Method::shared, "switch"},
                                      {Method::build, "build"}})

std::string name_of(Method method);

struct Verdict {
  Status status = Status::error;
  Method method = Method::none;
  std::vector<std::string> killed_by; ///< The first test; for a kill matrix, every one.
  std::string reason;                 ///< How the test failed, why it does not compile, and so on.
  /// For a kill matrix: those of `killed_by` that crashed or hung, and failed no assertion.
  std::vector<std::string> crashed;
};
ASSAY_SERIALIZABLE(Verdict, status, method, killed_by, reason, crashed)

} // namespace assay
