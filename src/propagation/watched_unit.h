// Compiles a unit with Clang, so that it notes the values by which a mutant's difference travels.
// No verdict rests on such an object, so it need not come from the project's own compiler.
#pragma once

#include "propagation/places.h"
#include "rewrite/planner.h"

namespace assay {

struct Watch {
  std::uint32_t point = 0;         ///< Of the mutant, whose switch is in the texts.
  std::set<std::string> functions; ///< Those under test, without their scopes.
  fs::path prelude;
};

struct WatchedUnit {
  std::string object; ///< Empty if it does not compile.
  std::string errors;
  NotePlaces places;
};

/// Its places get numbers from `first` on.
WatchedUnit compile_watched(const Unit& unit, const PlanInput& input, const Watch& watch,
                            std::uint32_t first);

} // namespace assay
