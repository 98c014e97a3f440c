// Makes an input smaller while it keeps what matters about it.
#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <vector>

namespace assay {

template <typename Input>
struct Shrinker {
  /// The candidates of one pass, the smallest first. Nothing after the last pass.
  std::function<std::optional<std::vector<Input>>(const Input&, std::size_t pass)> smaller;
  /// The position of the first candidate that still does what the input did.
  std::function<std::optional<std::size_t>(const std::vector<Input>&)> first_that_keeps;

  /// Ends when no pass finds anything, which `first_that_keeps` can bring about when it has had
  /// enough.
  Input shrink(Input input) const {
    for (bool has_shrunk = true; has_shrunk;) {
      has_shrunk = false;
      for (std::size_t pass = 0; auto candidates = smaller(input, pass);) {
        const auto kept = candidates->empty() ? std::nullopt : first_that_keeps(*candidates);
        if (kept) {
          input = std::move((*candidates)[*kept]);
          has_shrunk = true;
        } else {
          ++pass;
        }
      }
    }
    return input;
  }
};

/// The sequence without `count` items, from every `stride`-th position.
template <typename Item>
std::vector<std::vector<Item>> without_runs(const std::vector<Item>& items, std::size_t count,
                                            std::size_t stride) {
  std::vector<std::vector<Item>> shorter;
  for (std::size_t first = 0; count > 0 && first + count <= items.size(); first += stride) {
    const auto begin = shorter.emplace_back(items).begin() + static_cast<std::ptrdiff_t>(first);
    shorter.back().erase(begin, begin + static_cast<std::ptrdiff_t>(count));
  }
  return shorter;
}

} // namespace assay
