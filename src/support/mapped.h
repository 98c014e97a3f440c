#pragma once

#include <functional>
#include <iterator>
#include <type_traits>
#include <vector>

namespace assay {

/// What `convert` gives for each item, in order. It may be a pointer to a member.
template <typename Range, typename Convert>
auto mapped(Range&& items, Convert convert) {
  std::vector<std::remove_cvref_t<decltype(std::invoke(convert, *std::begin(items)))>> results;
  results.reserve(std::size(items));
  for (auto&& item : items) {
    results.push_back(std::invoke(convert, item));
  }
  return results;
}

} // namespace assay
