// Splits a run among machines that share nothing, each of which builds and probes for itself.
#pragma once

#include "engine/dispatch.h"

namespace assay {

/// Those of `mutants` that fall to the shard, in order. Only the plan decides, since what a probe
/// measures can differ between machines.
std::vector<std::size_t> share_of(const Plan& plan, const std::vector<std::size_t>& mutants,
                                  Shard shard);

} // namespace assay
