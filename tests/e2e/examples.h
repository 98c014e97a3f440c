// The projects in examples/ take longer to build and score than to check, so all the tests of one
// share its work copy. CTest runs those in one process, and finds them by the start of their names.
#pragma once

#include "tests/scratch.h"

namespace assay {

/// With its files as they are in the repository, and with what earlier tests of this process left
/// in
/// `.assay/` and `build/`. `name` is "retirement", "parser" or "checkout".
const Scratch& example(const std::string& name);

} // namespace assay
