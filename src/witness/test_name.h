// Names a test after what it shows.
#pragma once

#include "witness/cases.h"

namespace assay::witness {

/// From the first call at which a mutant differs: "Gives22500For49", or "ThrowsForEmptyText". It
/// begins with that call's name, unless that is `function`.
std::string behaviour_in(const Case& one, const Api& api, const std::string& function);

} // namespace assay::witness
