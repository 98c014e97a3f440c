#include "scenario/covering/diagram.h"

#include "support/error.h"

#include <optional>

namespace assay::scenario {
namespace {

constexpr std::size_t most_edges = 40'000'000;
constexpr std::size_t most_combinations = 4'000'000;

} // namespace

Diagram::Diagram(std::vector<std::uint32_t> sizes)
    : sizes_(std::move(sizes)), nodes_(2, {static_cast<std::uint32_t>(sizes_.size())}) {}

Node Diagram::branch(std::uint32_t variable, const std::function<Node(std::uint32_t)>& child) {
  std::vector<Node> children(sizes_[variable]);
  std::uint64_t hash = variable;
  bool all_alike = true;
  for (std::uint32_t value = 0; value < children.size(); ++value) {
    children[value] = child(value);
    all_alike = all_alike && children[value] == children[0];
    hash = (hash ^ children[value] ^ (hash >> 29)) * 0x9E37'79B9'7F4A'7C15 + 1;
  }
  if (all_alike) {
    return children[0];
  }
  for (auto [known, end] = by_hash_.equal_range(hash); known != end; ++known) {
    if (variable_of(known->second) == variable && nodes_[known->second].children == children) {
      return known->second;
    }
  }
  edges_ += children.size();
  nodes_.push_back({variable, std::move(children)});
  return by_hash_.emplace(hash, nodes_.size() - 1)->second;
}

Node Diagram::where(std::uint32_t variable, std::uint32_t value) {
  return branch(variable, [&](std::uint32_t one) { return one == value ? always : never; });
}

Node Diagram::combine(Operation operation, Node left, Node right) {
  if (operation == Operation::without) {
    if (left == never || right <= always || left == right) {
      return right == never ? left : never;
    }
  } else if (left > right) {
    return combine(operation, right, left);
  } else if (left <= always || left == right) {
    return (left == always) == (operation == Operation::both) ? right : left;
  }
  const std::uint64_t key =
      (static_cast<std::uint64_t>(operation) << 62) | (std::uint64_t{left} << 31) | right;
  if (const auto known = combined_.find(key); known != combined_.end()) {
    return known->second;
  }
  if (edges_ > most_edges || combined_.size() > most_combinations) {
    throw refusal("the constraints tie too many slots together to be worked out.\nSplit the model, "
                  "or give the slots that they compare fewer values.");
  }
  const std::uint32_t variable = std::min(variable_of(left), variable_of(right));
  const Node node = branch(variable, [&](std::uint32_t value) {
    return combine(operation, follow(left, variable, value), follow(right, variable, value));
  });
  return combined_[key] = node;
}

Node Diagram::import(const Diagram& other, Node node, const std::vector<std::uint32_t>& variables,
                     const std::function<bool(Node)>& is_possible) {
  std::vector<std::optional<Node>> copies(other.node_count());
  const std::function<Node(Node)> copy = [&](Node theirs) {
    const std::uint32_t variable = other.variable_of(theirs);
    if (!copies[theirs] && variable >= variables.size()) {
      copies[theirs] = is_possible(theirs) ? always : never;
    } else if (!copies[theirs]) {
      copies[theirs] = branch(variables[variable], [&](std::uint32_t value) {
        return copy(other.follow(theirs, variable, value));
      });
    }
    return *copies[theirs];
  };
  return copy(node);
}

/// It tries the values in `found` first, and leaves there those of its path.
bool Diagram::search(Node node, const Row& partial, Row* found) {
  if (node <= always || dead_in_[node] == searches_) {
    return node == always;
  }
  const Branch& here = nodes_[node];
  if (partial[here.variable] != unset) {
    if (search(here.children[partial[here.variable]], partial, found)) {
      return true;
    }
  } else {
    const std::uint32_t size = sizes_[here.variable];
    std::uint32_t value = found != nullptr ? (*found)[here.variable] : 0;
    for (std::uint32_t tried = 0; tried < size; ++tried, value = value + 1 < size ? value + 1 : 0) {
      if (!search(here.children[value], partial, found)) {
        continue;
      }
      if (found != nullptr) {
        (*found)[here.variable] = value;
      }
      return true;
    }
  }
  dead_in_[node] = searches_;
  return false;
}

bool Diagram::allows(Node node, const Row& partial) {
  ++searches_;
  dead_in_.resize(nodes_.size());
  return search(node, partial, nullptr);
}

Row Diagram::completion(Node node, const Row& partial, Row liked) {
  for (std::size_t variable = 0; variable < partial.size(); ++variable) {
    liked[variable] = partial[variable] != unset ? partial[variable] : liked[variable];
  }
  ++searches_;
  dead_in_.resize(nodes_.size());
  search(node, partial, &liked);
  return liked;
}

} // namespace assay::scenario
