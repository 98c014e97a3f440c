#pragma once

#include <string>
#include <vector>

namespace assay {

/// A change that can raise the score without any test getting better.
struct Goalpost {
  std::string kind; ///< "code", "suppression", "judgment", "configuration" or "catalog".
  std::string place;
  std::string detail;
};

struct Goalposts {
  std::string reference; ///< A git revision, or "the baseline".
  std::vector<Goalpost> moved;
};

} // namespace assay
