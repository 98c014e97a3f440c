#pragma once

#include "defects/catalog.h"
#include "defects/code_index.h"

namespace assay {

/// Turns `edits`, which are by offset and do not overlap, into a catalog's form: whole lines, and
/// as few as it takes to match only once in their function.
std::vector<DefectEdit> entry_edits_for(std::vector<Edit> edits, CodeIndex& code);

} // namespace assay
