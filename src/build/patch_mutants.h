// Adds mutants that no operator has made to the plan: entries of the catalog, and undone hunks.
#pragma once

#include "build/planning.h"

namespace assay {

/// Each gets a second body of its function if it can, and is built alone otherwise.
void add_patches(Planned& planned, std::vector<Mutant> patches);

} // namespace assay
