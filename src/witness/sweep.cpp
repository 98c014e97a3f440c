#include "witness/sweep.h"

#include <algorithm>
#include <cmath>

namespace assay::witness {

std::optional<Sweep> Sweep::of(Script script, const Api& api, Random& random) {
  const std::vector<Node> nodes = nodes_of(script, api);
  std::vector<std::size_t> numbers;
  for (std::size_t index = 0; index < nodes.size(); ++index) {
    if (nodes[index].type->kind == Kind::integer || nodes[index].type->kind == Kind::floating) {
      numbers.push_back(index);
    }
  }
  if (numbers.empty()) {
    return std::nullopt;
  }
  Sweep sweep;
  sweep.node_ = random.choose(numbers);
  sweep.script_ = std::move(script);
  sweep.values_ = {-1e6, -1e3, -10, 0, 10, 100, 1e3, 1e4, 1e5, 1e6, 1e9};
  return sweep;
}

std::vector<Script> Sweep::scripts(const Api& api) const {
  std::vector<Script> scripts;
  for (const Number value : values_) {
    const Node node = nodes_of(scripts.emplace_back(script_), api)[node_];
    *node.datum = number_for(*node.type, value);
  }
  return scripts;
}

bool Sweep::narrow(const std::vector<std::optional<std::size_t>>& paths, Random& random) {
  constexpr int parts = 10;
  std::vector<std::size_t> gaps;
  for (std::size_t i = 1; i < paths.size(); ++i) {
    if (paths[i - 1] && paths[i] && paths[i - 1] != paths[i] && values_[i] - values_[i - 1] > 1) {
      gaps.push_back(i);
    }
  }
  if (gaps.empty()) {
    return false;
  }
  const std::size_t gap = random.choose(gaps);
  const Number low = values_[gap - 1];
  const Number high = values_[gap];
  values_.clear();
  for (int part = 0; part <= parts; ++part) {
    values_.push_back(low + std::round((high - low) * part / parts));
  }
  values_.erase(std::unique(values_.begin(), values_.end()), values_.end());
  return true;
}

} // namespace assay::witness
