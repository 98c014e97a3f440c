// `assay compare`: scores several sets of tests on the same mutants, from one build.
#pragma once

#include "workflows/decider.h"

namespace assay {

/// The result of the chosen suites together, with a column for each. One that is refused gets a
/// column that says so; if all are, this throws.
RunResult compare_suites(Session& session, const TestChoice& tests, const Scoring& scoring);

/// The result of the tests as they are, with the columns "before" and "after". The tests as they
/// were at the merge base with `revision` are built against today's code.
RunResult compare_with_base_tests(Session& session, const TestChoice& tests,
                                  const std::string& revision, const Scoring& scoring);

} // namespace assay
