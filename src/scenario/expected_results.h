// A parameter whose name begins with $ is an expected result: the constraints give its value.
#pragma once

#include "scenario/space.h"

namespace assay::scenario {

/// Throws if the other slots of some case leave a result more than one value.
void require_decided_results(Space& space, const NamedText& source);

} // namespace assay::scenario
