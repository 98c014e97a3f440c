// The second stage: one build that holds every mutant, each behind a switch.
#pragma once

#include "build/planning.h"

namespace assay {

/// A hook that did not compile is gone from `points`, and its mutant is marked as one to build
/// alone.
struct Built : Planned {
  Texts instrumented;
  Texts base_tests; ///< The test files that were built as the base revision has them, if any.
  std::vector<InspectedTest> declared_tests; ///< In the test files as they were built.
};

Built build_shared(Planned planned, Cache& cache, RunLog& log);

/// For tests that pass plainly and fail in the shared build. Finds the functions whose hooks are to
/// blame, and leaves their mutants to be built alone. False if the tests fail without any hook.
bool unhook_faulty_functions(Built& built, const std::function<bool()>& tests_pass, Cache& cache,
                             RunLog& log);

/// The same code, with these texts in place of the test files'.
Built with_base_tests(Built built, const Texts& base_tests, RunLog& log);

} // namespace assay
