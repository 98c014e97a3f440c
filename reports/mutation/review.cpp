#include "reports/mutation/review.h"

#include "analysis/survivors.h"

#include <algorithm>
#include <set>

namespace assay {

std::vector<const MutantResult*> Review::survivors_to_show() const {
  std::vector<const MutantResult*> ranked = ranked_survivors(result);
  if (since) {
    const std::set<const MutantResult*> fresh(since->newly_surviving.begin(),
                                              since->newly_surviving.end());
    std::ranges::stable_partition(ranked, [&](const MutantResult* one) {
      return one->mutant.evidence == "empirical" || fresh.contains(one);
    });
  }
  return most_survivors ? choose_survivors(ranked, *most_survivors) : ranked;
}

bool Review::has_nothing_to_score() const {
  return !result.scope.empty() && result.tests.empty();
}

} // namespace assay
