// The rows of which something is true, as nodes of a diagram.
#pragma once

#include "scenario/layout.h"

namespace assay::scenario {

class Conditions {
public:
  Conditions(const Layout& layout, Diagram& diagram) : layout_(layout), diagram_(diagram) {}

  /// The rows that encode a case. It does not rule out a value that comes twice in a permutation.
  Node well_formed();
  Node of(const Predicate& predicate);
  /// With at most `most` negative values.
  Node few_negatives(std::size_t most);
  /// These values stand in the slot in this order, perhaps with others between them.
  Node has_in_order(std::size_t slot, const Chosen& values);

private:
  using Test = std::function<bool(const std::string&)>;
  using Step = std::function<std::size_t(std::size_t state, std::uint32_t value)>;

  Node where(std::uint32_t variable, const std::function<bool(std::uint32_t)>& holds);
  /// The rows for which a machine that reads the slot's values, from state 0, ends in a good state.
  Node scan(std::size_t slot, const Step& step, const std::function<bool(std::size_t)>& is_good);
  Node reads(const Operand& operand, const Test& test);
  Node reads_joined(std::size_t slot, const Test& test);
  Node reads_struck_step(std::size_t slot, const Test& test);
  Node compares(const Predicate& term);
  Node orders(const Predicate& term);
  Node is_negative(std::size_t slot);
  Node has_moment_that_fits(std::size_t slot);
  Node ends_once(std::size_t slot);
  bool is_related(const Predicate& term, const std::string& left, const std::string& right) const;

  const Layout& layout_;
  Diagram& diagram_;
};

} // namespace assay::scenario
