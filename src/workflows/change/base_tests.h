// The tests of the base revision, for `compare --tests-since`.
#pragma once

#include "project/git.h"
#include "workflows/stages.h"

namespace assay {

struct BaseTests {
  Texts texts;       ///< What the changed test files held.
  TestChoice choice; ///< A new file stays in the build, and this leaves its tests out.
};

BaseTests base_tests_of(const Probed& now, const Git& git, const std::string& revision,
                        RunLog& log);

} // namespace assay
