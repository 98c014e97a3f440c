// Crosses rows of the context with the sequences and the events that the constraints allow them.
#pragma once

#include "scenario/space.h"

namespace assay::scenario {

class Crossing {
public:
  /// False to stop.
  using Visit = std::function<bool(const Row&)>;

  Crossing(Space& space, std::uint64_t seed)
      : space_(space), seed_(seed), counter_(space.layout, space.diagram, {space.valid}) {}

  // `start` has the values of the whole context, or none, which stands for every row.
  Count count(const Row& start);
  bool each(Row start, const Visit& visit);

private:
  Node follow(Node node, std::uint32_t variable, const Row& values) const;
  const std::vector<Row>& sequences_at(Node node, std::uint32_t variable);
  Count count_from(Node node, std::uint32_t variable);
  bool each_from(Row& row, Node node, std::uint32_t variable, const Visit& visit);

  Space& space_;
  std::uint64_t seed_;
  Counter counter_;
  std::map<std::pair<Node, std::uint32_t>, std::vector<Row>> sequences_;
  std::map<std::pair<Node, std::uint32_t>, Count> counts_;
};

} // namespace assay::scenario
