// Sets of rows as decision diagrams, so that a huge set can be counted and searched without being
// listed. Variables have many values here, which the libraries for binary diagrams do not offer.
#pragma once

#include <cstdint>
#include <functional>
#include <unordered_map>
#include <vector>

namespace assay::scenario {

/// A value for each variable.
using Row = std::vector<std::uint32_t>;
constexpr std::uint32_t unset = UINT32_MAX;

/// A node stands for a set, and equal sets have the same node.
using Node = std::uint32_t;
constexpr Node never = 0;
constexpr Node always = 1;

class Diagram {
public:
  /// The number of values of each variable, in the order in which nodes test them.
  explicit Diagram(std::vector<std::uint32_t> sizes);

  const std::vector<std::uint32_t>& sizes() const { return sizes_; }
  std::size_t node_count() const { return nodes_.size(); }
  /// For `never` and `always`, the one after the last.
  std::uint32_t variable_of(Node node) const { return nodes_[node].variable; }
  /// What is left of the set once the variable, and all before it, are decided.
  Node follow(Node node, std::uint32_t variable, std::uint32_t value) const {
    return variable_of(node) == variable ? nodes_[node].children[value] : node;
  }

  /// The children test only later variables.
  Node branch(std::uint32_t variable, const std::function<Node(std::uint32_t value)>& child);
  Node where(std::uint32_t variable, std::uint32_t value);
  Node both(Node left, Node right) { return combine(Operation::both, left, right); }
  Node either(Node left, Node right) { return combine(Operation::either, left, right); }
  Node without(Node left, Node right) { return combine(Operation::without, left, right); }
  /// Frees what `both` and its like have remembered. The nodes stay.
  void forget_combinations() { combined_ = {}; }

  /// A set of another diagram, whose first variables are `variables` here, in rising order. A node
  /// past those becomes `always` if `is_possible` says so, and otherwise `never`.
  Node import(const Diagram& other, Node node, const std::vector<std::uint32_t>& variables,
              const std::function<bool(Node)>& is_possible);

  /// Whether the set has a row that agrees with this one wherever it is not `unset`.
  bool allows(Node node, const Row& partial);
  /// Such a row, as like `liked` as a greedy walk can make it. There must be one.
  Row completion(Node node, const Row& partial, Row liked);

private:
  enum class Operation : std::uint64_t { both, either, without };
  struct Branch {
    std::uint32_t variable = 0;
    std::vector<Node> children;
  };

  Node combine(Operation operation, Node left, Node right);
  bool search(Node node, const Row& partial, Row* found);

  std::vector<std::uint32_t> sizes_;
  std::vector<Branch> nodes_;
  std::size_t edges_ = 0;
  std::unordered_multimap<std::uint64_t, Node> by_hash_;
  std::unordered_map<std::uint64_t, Node> combined_;
  std::vector<std::uint64_t> dead_in_; ///< For each node, the last search in which it led nowhere.
  std::uint64_t searches_ = 0;
};

} // namespace assay::scenario
