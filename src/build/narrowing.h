// Leaves out of the shared build what a run does not ask for, so that its cost follows its mutants.
#pragma once

#include "build/planning.h"

namespace assay {

enum class CoverageScope {
  all,
  of_their_files, ///< The other files keep only the hooks at entries and the counters of steps.
};

/// Afterwards only these mutants have switches, and no other may be decided. A work copy that has
/// been built with all of them stays as it is, since that is cheaper than to build it again.
void narrow_build(Planned& planned, const std::vector<std::size_t>& mutants, CoverageScope coverage,
                  std::set<std::string> more_files = {});

/// After a build.
void note_whole_build(const Planned& planned);

} // namespace assay
