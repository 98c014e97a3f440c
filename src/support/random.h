#pragma once

#include <cstdint>
#include <utility>
#include <vector>

namespace assay {

/// SplitMix64. The standard library's distributions differ from one vendor to the next, and a seed
/// must give the same inputs everywhere. So that the order of draws is fixed too, no expression may
/// hold two of them.
class Random {
public:
  /// Each stream of a seed is a sequence of its own, so that no input depends on those before it.
  Random(std::uint64_t seed, std::uint64_t stream) : state_(seed) {
    state_ = next() ^ stream;
    state_ = next();
  }

  std::uint64_t next() {
    std::uint64_t mixed = state_ += 0x9E37'79B9'7F4A'7C15;
    mixed = (mixed ^ (mixed >> 30)) * 0xBF58'476D'1CE4'E5B9;
    mixed = (mixed ^ (mixed >> 27)) * 0x94D0'49BB'1331'11EB;
    return mixed ^ (mixed >> 31);
  }

  std::size_t below(std::size_t count) { return next() % count; }
  /// Both ends included.
  std::size_t between(std::size_t least, std::size_t most) {
    return least + below(most - least + 1);
  }
  bool one_in(std::size_t count) { return below(count) == 0; }

  template <typename Item>
  const Item& choose(const std::vector<Item>& items) {
    return items[below(items.size())];
  }

  template <typename Item>
  void shuffle(std::vector<Item>& items) {
    for (std::size_t left = items.size(); left > 1; --left) {
      std::swap(items[left - 1], items[below(left)]);
    }
  }

private:
  std::uint64_t state_;
};

} // namespace assay
