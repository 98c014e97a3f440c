// Undoes a fix in the code as it is now, which may have been reformatted, moved or edited since.
#pragma once

#include "defects/code_index.h"
#include "project/patch.h"

namespace assay {

struct Reversal {
  std::vector<Edit> edits;            ///< None, if the fix changed only comments and layout.
  std::vector<std::string> obstacles; ///< For each part of the fix that cannot be undone, why.
};

/// `files` are where to look for the code, if its own file is gone or no longer holds it.
Reversal reverse_fix(const FilePatch& fix, CodeIndex& code, const std::vector<std::string>& files);

} // namespace assay
