// The entries of the project's catalog as mutants of the plan.
#pragma once

#include "build/planning.h"
#include "defects/resolve.h"
#include "engine/dispatch.h"

namespace assay {

CodeIndex code_of(const Planned& planned);

/// Throws, naming them all, if some entries do not match.
void add_catalog(Planned& planned, const Catalog& catalog, RunLog& log);

/// Throws if an entry turned out not to compile, since it would otherwise drop out of the score.
void require_catalog_to_compile(const Verdicts& verdicts, const Plan& plan, const Catalog& catalog);

} // namespace assay
