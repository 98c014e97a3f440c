// Counts the cases in a set of rows. That no value comes twice in a permutation would make a
// diagram huge, so it is seen to here: values that the diagram does not tell apart count as one
// kind.
#pragma once

#include "scenario/layout.h"

#include <gmpxx.h>

#include <map>

namespace assay::scenario {

using Count = mpz_class;

/// "1,204", or "about 3.2e45" past 20 digits.
std::string to_text(const Count& count);

class Counter {
public:
  /// `count` accepts only these sets, and the nodes below them.
  Counter(const Layout& layout, const Diagram& diagram, const std::vector<Node>& sets);

  /// The ways to decide `variable`, the first of a slot, and all after it.
  Count count(Node node, std::uint32_t variable = 0);
  /// The same once `variable` has this value, which it writes into the row. The row must hold the
  /// earlier steps of the same slot.
  Count count_after(Row& row, Node node, std::uint32_t variable, std::uint32_t value);

private:
  Count count_from(Row& row, Node node, std::uint32_t variable);

  const Layout& layout_;
  const Diagram& diagram_;
  std::vector<std::vector<std::uint32_t>> kinds_; ///< For each value of each permutation.
  std::map<Row, Count> known_; ///< By variable, node, and the kinds that are taken.
};

} // namespace assay::scenario
