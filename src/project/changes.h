// The lines that a change has added or altered.
#pragma once

#include "project/inventory.h"
#include "project/patch.h"

#include <set>

namespace assay {

using LinesByFile = std::map<std::string, std::set<std::uint32_t>>;

struct Changes {
  std::string origin; ///< "since main", or "in fix.patch".
  LinesByFile lines;  ///< As they are numbered now.
  /// Where lines were taken out with none in their place: the line that now follows.
  LinesByFile removals;
  Patch patch;
};

/// Of the files that the project has. Throws if C or C++ code is not as the patch leaves it.
Changes changes_in(const Patch& patch, const Inventory& inventory, std::string origin);

} // namespace assay
