#pragma once

#include <string>
#include <vector>

namespace assay {

/// A change that can raise the score without any test getting better.
struct ScoringChange {
  std::string kind; ///< As docs/generated-tests.md lists them.
  std::string place;
  std::string detail;
};

struct ScoringChanges {
  std::string reference; ///< A git revision, or "the baseline".
  std::vector<ScoringChange> changes;
};

} // namespace assay
