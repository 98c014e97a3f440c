// Finds where the notes of a test's run with a mutant first differ from those without it.
#pragma once

#include "model/trail.h"
#include "propagation/places.h"

namespace assay {

struct NotedRun {
  std::string notes; ///< The file of runtime/notes.h.
  std::string output;
};

/// False if the mutant's function has noted nothing, as when the linker took another copy of it.
bool has_watched_function(const NotedRun& original, const NotedRun& mutated,
                          const NotePlaces& places);

/// What differs between the two runs without the mutant, as a time does, is not the mutant's doing.
Trail compare_runs(const NotedRun& original, const NotedRun& again, const NotedRun& mutated,
                   const NotePlaces& places);

} // namespace assay
