// A boundary on a computed value, as in `price * count > 5000`, is at no constant of the code. A
// sweep closes in on one: it varies one number, between two values that take different branches.
#pragma once

#include "witness/script.h"
#include "witness/values.h"

namespace assay::witness {

class Sweep {
public:
  /// Nothing if the script has no number.
  static std::optional<Sweep> of(Script script, const Api& api, Random& random);

  /// The inputs of the next round.
  std::vector<Script> scripts(const Api& api) const;
  /// For each of those, something that stands for the branches which it took; or nothing, if it did
  /// not finish. False when there is no more to learn.
  bool narrow(const std::vector<std::optional<std::size_t>>& paths, Random& random);

private:
  Script script_;
  std::size_t node_ = 0;
  std::vector<Number> values_;
};

} // namespace assay::witness
