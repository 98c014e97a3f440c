// If the tests pass with a hunk of a change taken back, they do not test it.
#pragma once

#include "build/planning.h"
#include "project/changes.h"

namespace assay {

/// Adds a mutant for each hunk that alters behaviour. Gives the changed lines of code that have no
/// mutant even then.
LinesByFile add_undone_hunks(Planned& planned, const Changes& changes);

} // namespace assay
