// Undoes a fix in the code as it is now, which may have been reformatted or moved since.
#pragma once

#include "defects/code_index.h"
#include "project/patch.h"

namespace assay {

struct Reversal {
  std::vector<Edit> edits; ///< None, if the fix changed only comments and layout.
  std::string obstacle;    ///< Why the fix cannot be undone, if it cannot.
};

/// `files` are where to look for the code, if its own file is gone or no longer holds it.
Reversal reverse_fix(const FilePatch& fix, CodeIndex& code, const std::vector<std::string>& files);

} // namespace assay
