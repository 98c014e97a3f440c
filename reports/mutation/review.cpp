#include "reports/mutation/review.h"

#include "reports/mutation/finding_wording.h"

#include <algorithm>
#include <set>

namespace assay {
namespace {

std::vector<Finding> one_for_each_mutant(const std::vector<Finding>& grouped) {
  std::vector<Finding> findings;
  for (const MutantResult* one : ranked_survivors(grouped)) {
    findings.push_back({Gap::statement, {one}});
  }
  return findings;
}

/// One that has joined an older finding is shown by itself, or it would go unseen.
std::vector<Finding> with_newly_surviving_first(std::vector<Finding> findings,
                                                const SinceEarlier& since) {
  const std::set<const MutantResult*> fresh(since.newly_surviving.begin(),
                                            since.newly_surviving.end());
  std::vector<Finding> split;
  for (Finding& finding : findings) {
    if (!fresh.contains(&finding.lead())) {
      for (const MutantResult* one : std::vector(finding.mutants)) {
        if (fresh.contains(one)) {
          split.push_back({Gap::statement, {one}});
          std::erase(finding.mutants, one);
        }
      }
    }
    split.push_back(std::move(finding));
  }
  std::ranges::stable_partition(split, [&](const Finding& finding) {
    return finding.lead().mutant.evidence == "empirical" || fresh.contains(&finding.lead());
  });
  return split;
}

} // namespace

std::vector<Finding> Review::findings_to_show() const {
  if (!most_survivors) {
    return every_survivor();
  }
  std::vector<Finding> shown = every_finding();
  shown.resize(std::min(shown.size(), *most_survivors));
  return shown;
}

std::vector<Finding> Review::every_finding() const {
  return since ? with_newly_surviving_first(findings, *since) : findings;
}

std::vector<Finding> Review::every_survivor() const {
  std::vector<Finding> all = one_for_each_mutant(findings);
  return since ? with_newly_surviving_first(std::move(all), *since) : all;
}

std::vector<std::string> Review::memory_lines() const {
  std::vector<std::string> lines;
  for (const Finding& finding : findings) {
    if (finding.is_about_memory()) {
      lines.push_back(describe_gap(finding));
    }
  }
  return lines;
}

bool Review::has_nothing_to_score() const {
  return !result.scope.empty() && result.tests.empty();
}

} // namespace assay
