#pragma once

#include "model/unit.h"

namespace assay {

/// The command line on which Clang parses the unit. Only the flags that change the meaning of the
/// code are passed on, so a flag that only GCC knows does no harm.
std::vector<std::string> parser_command(const Unit& unit, const CompilerIdentity& compiler);

/// Whether it is for another processor than this machine's, and one that Clang can parse for.
bool is_foreign_target(const std::string& triple);
/// Makes the unit's compiler print where it looks for headers.
std::vector<std::string> search_path_command(const Unit& unit);

} // namespace assay
