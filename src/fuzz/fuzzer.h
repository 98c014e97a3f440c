// A campaign from end to end: the ledger's inputs, new ones, and then the shrinking.
#pragma once

#include "fuzz/ledger.h"
#include "fuzz/target.h"
#include "model/fuzz_result.h"
#include "support/console.h"

namespace assay {

/// With `only_replays`, no input is generated. The result is the same for any number of jobs.
FuzzResult fuzz(const FuzzSettings& settings, const FuzzPlace& place, Ledger& ledger,
                bool only_replays, unsigned jobs, Console& console);

/// For a campaign that is a suite: what the first failure is. Empty if there is none.
std::string first_failure(const FuzzSettings& settings, const FuzzPlace& place);

} // namespace assay
