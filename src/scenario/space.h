// All the cases of a model, and those that its constraints leave.
#pragma once

#include "scenario/conditions.h"
#include "scenario/counter.h"
#include "scenario/model/reading.h"

namespace assay::scenario {

struct Exclusion {
  std::string rule;
  std::string place; ///< Empty for the rule about negative values.
  Count cases;       ///< That no earlier rule excludes.
};

/// Its parts refer to each other, so it cannot move.
class Space {
public:
  /// Adds its warnings to the draft, which must outlive it. Throws if no case is left.
  explicit Space(Draft& draft);
  Space(const Space&) = delete;
  Space& operator=(const Space&) = delete;

  const Layout layout;
  Diagram diagram;
  Conditions conditions;
  Node valid = always;
  Count generated;
  Count allowed;
  std::vector<Exclusion> exclusions;

  /// Of the context's variables alone: the rows that are part of a valid case.
  Diagram context;
  Node valid_context = always;
  Node positive_context = always; ///< Those without a negative value.

private:
  void apply_rules(Draft& draft);
  void warn_of_unreachable(Draft& draft, std::size_t slot);
  Count count(Node node) const { return Counter(layout, diagram, {node}).count(node); }
};

} // namespace assay::scenario
