#include "model/span.h"

#include <algorithm>

namespace assay {

const FunctionSpan* function_around(const std::vector<FunctionSpan>& functions, Span span) {
  auto next = std::ranges::upper_bound(functions, span.begin, {},
                                       [](const FunctionSpan& one) { return one.span.begin; });
  while (next != functions.begin()) {
    if ((--next)->span.contains(span)) {
      return &*next;
    }
  }
  return nullptr;
}

} // namespace assay
