#pragma once

#include "model/unit.h"

namespace assay {

/// The command line on which Clang parses the unit. Only the flags that change the meaning of the
/// code are passed on, so a flag that only GCC knows does no harm.
std::vector<std::string> parser_command(const Unit& unit, const CompilerIdentity& compiler);

} // namespace assay
