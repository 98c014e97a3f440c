// Finds the compilations in which a warning is an error, by a flag or by a pragma.
#pragma once

#include "build/planning.h"

namespace assay {

/// Those that read one file: a few of each kind, since a header may have hundreds that say the
/// same.
struct StrictUnits {
  std::vector<const Unit*> units;
  /// Each error that they can give lies in one expression, whatever else the function does or
  /// leaves unused.
  bool has_only_local_errors = true;
};

/// By the name of each file that has any.
using StrictUnitsByFile = std::map<std::string, StrictUnits>;

StrictUnitsByFile find_strict_units(const Planned& planned);

} // namespace assay
