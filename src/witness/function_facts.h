#pragma once

#include "witness/type_reader.h"

namespace assay::witness {

/// Adds what a definition calls, the constants that it uses, and the classes that it throws.
void note_facts(const clang::FunctionDecl& definition, TypeReader& types, Api& api);

} // namespace assay::witness
