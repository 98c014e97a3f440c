// Parts a file into its functions and the rest, so that an edit can be traced to what it changes.
#pragma once

#include "model/fingerprint.h"
#include "model/span.h"

#include <set>

namespace assay {

struct OutlineRequest {
  std::vector<FunctionSpan> functions; ///< Those to set apart, in order.
  /// The offsets of those that also count towards `Outline::rest`, such as `constexpr` ones.
  std::set<std::uint32_t> in_the_rest;
  std::set<std::uint32_t> line_numbers; ///< See `Plan`.
};

struct OutlinedFunction {
  Span span;
  std::uint32_t body = 0; ///< Just after its opening brace. 0 if that cannot be found.
  Version version = 0;    ///< Of its tokens, and of its place among the rest.
  /// A new overload changes what its callers do, though their text stays the same. These are what
  /// it takes to tell: its unqualified name, its text up to the body, and the words that it uses.
  Version name = 0;
  Version head = 0;
  std::vector<Version> words;
};

struct Outline {
  std::vector<OutlinedFunction> functions; ///< The outermost of those requested.
  /// Covers the text outside them, and any part of one that can affect code which never calls it.
  Version rest = 0;
};

/// Comments, indentation and line breaks make no difference, unless they move a `__LINE__`.
Outline outline_of(const std::string& text, const OutlineRequest& request);

} // namespace assay
