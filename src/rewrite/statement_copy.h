#pragma once

#include "rewrite/syntax/site.h"

namespace assay {

/// Offers any edit at or around `node`, even one that changes a type or a declaration. Its switch
/// runs an edited copy of the smallest statement, block or body that holds all of its effects.
void offer_in_statement_copy(Site& site, const clang::Stmt& node, Range edited,
                             std::string replacement);

/// The guard for a function's body, as yet without its code. Nothing if a copy could differ.
std::optional<Hook> guard_for(const Site& site, const clang::CompoundStmt& body);

} // namespace assay
