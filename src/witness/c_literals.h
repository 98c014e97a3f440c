// Values as C source. A string or a vector of the search stands for an array there.
#pragma once

#include "witness/api.h"

namespace assay::witness {

/// For a type that is no array.
std::string c_spelling_of(const ValueType& type);

std::string c_literal_of(const ValueType& type, const Datum& value);

/// A variable of that type and value, without the semicolon.
std::string c_declaration_of(const ValueType& type, const std::string& name, const Datum& value);

} // namespace assay::witness
