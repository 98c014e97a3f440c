// Finds the mutants that a project's own build would reject, because it turns warnings into errors.
// assay's builds cannot show that: hooks draw warnings too, so they are off there.
#pragma once

#include "build/planning.h"

namespace assay {

/// False, at no cost, if no file that holds the mutant is compiled with `-Werror` or the like.
bool may_be_rejected(const Planned& planned, std::size_t mutant);

/// Those of `mutants` that do not compile, each with its first error.
std::map<std::size_t, std::string>
rejected_for_warnings(const Planned& planned, const std::vector<std::size_t>& mutants, RunLog& log);

} // namespace assay
