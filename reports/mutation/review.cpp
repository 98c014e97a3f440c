#include "reports/mutation/review.h"

#include <algorithm>
#include <set>

namespace assay {
namespace {

std::vector<Finding> one_for_each_mutant(const RunResult& result) {
  std::vector<Finding> findings;
  for (const MutantResult* one : ranked_survivors(result)) {
    findings.push_back({Gap::statement, {one}, 1});
  }
  return findings;
}

/// One that has joined an older finding is shown by itself, or it would go unseen.
void put_newly_surviving_first(std::vector<Finding>& findings, const SinceEarlier& since) {
  const std::set<const MutantResult*> fresh(since.newly_surviving.begin(),
                                            since.newly_surviving.end());
  std::vector<Finding> split;
  for (Finding& finding : findings) {
    if (!fresh.contains(&finding.lead())) {
      for (const MutantResult* one : std::vector(finding.mutants)) {
        if (fresh.contains(one)) {
          split.push_back({Gap::statement, {one}, 1});
          std::erase(finding.mutants, one);
        }
      }
      finding.distinct = std::min(finding.distinct, finding.mutants.size());
    }
    split.push_back(std::move(finding));
  }
  std::ranges::stable_partition(split, [&](const Finding& finding) {
    return finding.lead().mutant.evidence == "empirical" || fresh.contains(&finding.lead());
  });
  findings = std::move(split);
}

} // namespace

std::vector<Finding> Review::findings_to_show() const {
  std::vector<Finding> findings =
      most_survivors ? findings_of(result) : one_for_each_mutant(result);
  if (since) {
    put_newly_surviving_first(findings, *since);
  }
  findings.resize(std::min(findings.size(), most_survivors.value_or(SIZE_MAX)));
  return findings;
}

bool Review::has_nothing_to_score() const {
  return !result.scope.empty() && result.tests.empty();
}

} // namespace assay
