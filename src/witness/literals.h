// Values as C++ source.
#pragma once

#include "witness/api.h"

namespace assay::witness {

/// With `is_exact`, the expression has just that type, as it must where functions are overloaded.
std::string literal_of(const ValueType& type, const Datum& value, bool is_exact = false);

/// A variable of that type and value, without the semicolon.
std::string declaration_of(const ValueType& type, const std::string& name, const Datum& value);

std::string string_literal(std::string_view bytes);

/// For an ordinary or a raw string literal. Escapes by number stay as they are written.
std::optional<std::string> text_of_literal(std::string_view token);

} // namespace assay::witness
