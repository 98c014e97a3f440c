#pragma once

#include "model/verification.h"
#include "runner/campaign.h"

namespace assay {

struct VerifyOptions {
  std::uint64_t sample = 30;
  std::uint64_t seed = 1;
  /// How many of the sample may lie in headers, each of which can rebuild the whole project.
  std::optional<std::uint64_t> most_in_headers;
  bool prover = false; ///< Also give the prover every mutant that the tests detect.
};

/// Runs the controls, then has both engines decide a sample. The campaign must have been probed.
Verification verify(Campaign& campaign, const VerifyOptions& options);

} // namespace assay
