#pragma once

#include "reports/mutation/diff.h"

namespace assay {

/// A unified diff that `git apply` and `patch -p1` take in the project's folder. It keeps every
/// byte of the source.
std::string render_patch(const Mutant& mutant, const TextOfFile& text_of);

} // namespace assay
