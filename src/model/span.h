#pragma once

#include "support/serializable.h"

#include <cstdint>
#include <string>
#include <vector>

namespace assay {

/// A range of bytes in a file.
struct Span {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;

  bool contains(Span other) const { return begin <= other.begin && other.end <= end; }
  bool overlaps(Span other) const { return begin < other.end && other.begin < end; }
  auto operator<=>(const Span&) const = default;
};
ASSAY_SERIALIZABLE(Span, begin, end)

/// A function's definition, from its first token to its closing brace.
struct FunctionSpan {
  Span span;
  std::string name; ///< Qualified, without parameters.
  auto operator<=>(const FunctionSpan&) const = default;
};
ASSAY_SERIALIZABLE(FunctionSpan, span, name)

/// The innermost of `functions`, which are in order, that holds `span`. Null if none does.
const FunctionSpan* function_around(const std::vector<FunctionSpan>& functions, Span span);

} // namespace assay
