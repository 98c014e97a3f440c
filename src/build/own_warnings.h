// Finds the mutants that a project's own build would reject, because it turns warnings into errors.
// assay's builds cannot show that: hooks draw warnings too, so they are off there.
#pragma once

#include "build/strict_units.h"

namespace assay {

bool may_be_rejected(const Mutant& mutant, const StrictUnitsByFile& strict);

/// Those of `mutants` that do not compile, each with its first error.
std::map<std::size_t, std::string> rejected_for_warnings(const Planned& planned,
                                                         const StrictUnitsByFile& strict,
                                                         const std::vector<std::size_t>& mutants,
                                                         RunLog& log);

} // namespace assay
