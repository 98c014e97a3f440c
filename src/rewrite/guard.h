// Switches slow down the code that holds them even while they are off. So a function begins with a
// plain copy of its body, which runs unless the active mutant is in that function.
#pragma once

#include "model/plan.h"

#include <optional>

namespace assay {

/// Puts the copy into each guard among the hooks of a file, or removes the guard if a copy would
/// not pay or could differ. `unique` are the places that must not be copied.
void complete_guards(std::vector<Hook>& hooks, const std::string& text,
                     const std::set<std::uint32_t>& unique);

/// A switch that runs `body` in place of the one that the guard is around, if it can be copied
/// there.
std::optional<Hook> second_body(const Hook& guard, const std::string& body);

} // namespace assay
