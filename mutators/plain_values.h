#pragma once

#include "mutators/mutator.h"

namespace assay {

/// What the site's function could return whatever its arguments are: `true` and `false`, zero,
/// null or an empty object. Nothing, where no such value is sure to compile.
std::vector<std::string> plain_return_values(const Site& site);

} // namespace assay
