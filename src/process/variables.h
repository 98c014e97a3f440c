// Which variables of the environment builds and tests get, and which a result depends on.
#pragma once

#include "support/environment.h"

#include <set>
#include <string_view>
#include <vector>

namespace assay {

/// The user's environment, less what would make a test framework select or report differently.
Environment neutral_environment();

/// The names in it that are new in each terminal and in each job of a CI service.
std::vector<std::string> passing_variables();

/// Those of `names` that `text` holds as words.
std::set<std::string> variables_named_in(std::string_view text,
                                         const std::vector<std::string>& names);

/// Nothing shows which variables a program reads, so a result depends on all of them; except on the
/// passing ones that are not `named` by the project.
Environment lasting_environment(const std::set<std::string>& named);

/// What that leaves out of the user's environment if none is named.
Environment variables_that_do_not_last();

} // namespace assay
