// Chooses, of all that a fix changed, the edits that bring its bug back.
#pragma once

#include "workflows/catalog_editor.h"

namespace assay {

struct ReducedFix {
  std::vector<DefectEdit> edits; ///< None, if there is an obstacle.
  std::string obstacle;
  bool does_not_build = false; ///< That is the obstacle.
  std::string caught_by;       ///< A test that fails with the edits, if any does.
  std::size_t dropped = 0;     ///< The parts of the fix that are not among the edits.
  bool is_transplant = false;
};

/// A part that no longer applies, or no longer builds, is dropped only if a test shows that the
/// bug is back without it. A part with which every test passes is dropped if the rest fails the
/// same test. If that leaves nothing, it tries the transplants.
ReducedFix reduce_fix(const UndoneFix& undone, CatalogEditor& editor);

} // namespace assay
