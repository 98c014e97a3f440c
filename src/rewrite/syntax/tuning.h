// Recognises values that could be other than they are without making a program wrong.
#pragma once

#include "rewrite/syntax/site.h"

namespace assay {

/// "growth factor", "hash mixing" or "message wording", if that is all that `node` at `site` is.
/// Otherwise empty.
std::string_view free_choice_at(const Site& site, const clang::Stmt& node);

} // namespace assay
