// `assay verify`: checks assay itself on a project.
#pragma once

#include "model/verification.h"
#include "workflows/stages.h"

namespace assay {

struct VerifyOptions {
  std::uint64_t sample = 30;
  std::uint64_t seed = 1;
  /// How many of the sample may lie in headers, each of which can rebuild the whole project.
  std::optional<std::uint64_t> most_in_headers;
  bool prover = false; ///< Also give the prover every mutant that the tests detect.
};

/// Runs the controls, then has both engines decide a sample.
Verification verify(Session& session, const TestChoice& tests, const VerifyOptions& options);

} // namespace assay
