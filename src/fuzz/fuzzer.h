// A campaign from end to end: the ledger's inputs, new ones, and then the shrinking.
#pragma once

#include "fuzz/ledger.h"
#include "fuzz/target.h"
#include "model/fuzz_result.h"
#include "support/console.h"

namespace assay {

struct FuzzOptions {
  bool only_replays = false; ///< No input is generated.
  unsigned jobs = 1;
  /// Where the campaign's steps are kept, and from which it goes on. The caller removes it once the
  /// result is safe. Empty for none.
  fs::path checkpoint;
  std::vector<fs::path> ledgers; ///< Of all campaigns that resume together, this one too.
};

/// The result is the same for any number of jobs, and after any interruption.
FuzzResult fuzz(const FuzzSettings& settings, const FuzzPlace& place, Ledger& ledger,
                const FuzzOptions& options, Console& console);

/// For a campaign that is a suite: what the first failure is. Empty if there is none.
std::string first_failure(const FuzzSettings& settings, const FuzzPlace& place);

} // namespace assay
