#include "reports/mutation/review.h"

#include "analysis/survivors.h"

#include <algorithm>
#include <array>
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

std::span<const Format> all_formats() {
  static constexpr std::array all{
      Format{"terminal", render_terminal},
      Format{"json", render_json},
      Format{"html", render_html},
      Format{"markdown", render_markdown},
      Format{"sarif", render_sarif},
      Format{"stryker", render_stryker},
      Format{"lcov", render_lcov},
      Format{"junit", render_junit},
      Format{"compiler", render_compiler_lines},
      Format{"github", render_github},
      Format{"agent", render_agent},
  };
  return all;
}

} // namespace assay
