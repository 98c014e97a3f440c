// Scores several sets of tests on the same mutants, from one build.
#pragma once

#include "project/git.h"
#include "runner/campaign.h"

namespace assay {

/// The result of the suites together, with a column for each. One that is refused gets a column
/// that says so; if all are, this throws.
RunResult compare_suites(Campaign& campaign, const std::vector<std::string>& suites, bool proves);

/// The result of the tests as they are, with the columns "before" and "after". The tests as they
/// were at the merge base with `revision` are built against today's code.
RunResult compare_with_earlier_tests(Campaign& campaign, const Git& git,
                                     const std::string& revision, bool proves);

} // namespace assay
