// Follows the difference that a survivor makes, from its function to the test.
#pragma once

#include "model/trail.h"
#include "workflows/session.h"

namespace assay {

/// Whether the last run leaves open how far its difference gets.
bool is_worth_following(const MutantResult& mutant);

/// In the test where it gets farthest, of a few short ones. Throws a refusal that says why, if it
/// cannot be followed.
Trail follow(Session& session, const std::string& id, const std::vector<std::string>& suites);

} // namespace assay
