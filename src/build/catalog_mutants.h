// The entries of the project's catalog as mutants of the plan.
#pragma once

#include "build/planning.h"
#include "defects/resolve.h"
#include "model/result.h"

namespace assay {

CodeIndex code_of(const Planned& planned);

/// Those that do not match go to `Planned::broken_entries`, with a warning.
void add_catalog(Planned& planned, const Catalog& catalog, RunLog& log);

/// Adds them to its broken entries and its warnings.
void note_entries_that_do_not_compile(RunResult& result, const Catalog& catalog);

} // namespace assay
