#pragma once

#include "witness/cases.h"
#include "witness/dialect.h"

namespace assay::witness {

struct TestBody {
  std::string text;            ///< Indented lines.
  std::set<std::string> files; ///< The project's, to include.
};

/// The calls of the case, each with assertions of what the original did.
TestBody body_of(const Case& one, const Api& api, const Dialect& dialect);

/// "late_fee" and "late-fee" give "LateFee".
std::string in_camel_case(std::string_view words);

} // namespace assay::witness
