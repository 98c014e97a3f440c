#include "analysis/gates.h"

#include "analysis/fidelity.h"
#include "analysis/findings.h"
#include "support/mapped.h"
#include "support/text.h"

#include <fmt/format.h>

#include <cmath>

namespace assay {
namespace {

/// With nothing to measure, a run on a change passes, but a run on a whole project fails.
GateResult check_minimum(const char* flag, double least, const char* figure, Ratio ratio,
                         bool is_change) {
  const std::optional<double> percent = ratio.rounded_percent();
  const std::string gate = fmt::format("{} {}", flag, least);
  if (!percent) {
    return {gate, is_change || least == 0, fmt::format("there is no {} to compare", figure)};
  }
  return {gate, *percent >= least, fmt::format("the {} is {:.1f}%", figure, *percent)};
}

/// Undone hunks must reach it by themselves too, or many easy mutants would hide an untested
/// change. So must the others, which a detected hunk says nothing about.
GateResult check_score(double least, const RunResult& result, const Score& score) {
  GateResult gate = check_minimum("--min-score", least, result.sample ? "estimated score" : "score",
                                  score.ratio(), !result.scope.empty());
  Score of_hunks;
  Score of_others;
  for (const MutantResult& one : result.mutants) {
    (one.mutant.is_undone_hunk() ? of_hunks : of_others).add(one);
  }
  const auto require = [&](Ratio part, const char* noun) {
    if (part.rounded_percent().value_or(least) < least) {
      gate.detail += fmt::format(", {} the tests notice {} of {}", gate.passed ? "but" : "and",
                                 part.part, count_of(part.total, noun));
      gate.passed = false;
    }
  };
  require(of_hunks.ratio(), "undone hunk");
  if (gate.passed) {
    require(of_others.ratio(), "ordinary mutant");
  }
  return gate;
}

GateResult check_fidelity(double least, const RunResult& result) {
  // Rounded, since 100 × 0.07 is a little more than 7.
  const double percent = least <= 1 ? std::round(least * 1e6) / 1e4 : least;
  const Fidelity fidelity = fidelity_of(result.inspected);
  GateResult gate = check_minimum("", percent, "fidelity", fidelity.ratio(),
                                  !result.scope.empty() && !fidelity.is_mostly_unread());
  gate.detail += fidelity.is_mostly_unread() ? fmt::format(", since {}", mostly_unread) : "";
  gate.gate = fmt::format("--min-fidelity {}", least);
  return gate;
}

GateResult check_gap(double most, const Figures& figures) {
  const std::optional<double> coverage = figures.lines.rounded_percent();
  const std::optional<double> score = figures.score.ratio().rounded_percent();
  const std::string gate = fmt::format("--max-gap {}", most);
  if (!coverage || !score) {
    return {gate, true, "there are no two figures to compare"};
  }
  const double gap = std::round((*coverage - *score) * 10) / 10;
  return {gate, gap <= most,
          fmt::format("line coverage is {:.1f} points {} the score", std::abs(gap),
                      gap < 0 ? "below" : "above")};
}

GateResult check_new(const std::vector<const MutantResult*>& survivors) {
  const std::vector<std::string> ids =
      mapped(survivors, [](const MutantResult* one) { return one->mutant.id; });
  return {"--no-new-survivors", ids.empty(),
          fmt::format("{} newly undetected{}{}", count_of(ids.size(), "mutant"),
                      ids.empty() ? "" : ": ", some_of(ids, 10))};
}

GateResult check_killed(const std::string& level, const RunResult& result) {
  const auto is_required = [&](const MutantResult& one) {
    return rank_of_evidence(one.mutant.evidence) <= rank_of_evidence(level);
  };
  Score score;
  for (const MutantResult& one : result.mutants) {
    if (is_required(one)) {
      score.add(one);
    }
  }
  std::vector<std::string> missed;
  for (const MutantResult* one : ranked_survivors(findings_of(result))) {
    if (is_required(*one)) {
      missed.push_back(one->mutant.id);
    }
  }
  const std::string gate = "--require-killed " + level;
  if (score.ratio().total == 0) {
    return {gate, true, "there is no mutant of that level, so this checks nothing"};
  }
  return {gate, missed.empty(),
          fmt::format("{} of {} went undetected{}{}", with_commas(missed.size()),
                      count_of(score.ratio().total, "mutant"), missed.empty() ? "" : ": ",
                      some_of(missed, 10))};
}

} // namespace

std::vector<GateResult> check_gates(const Gates& gates, const RunResult& result,
                                    const std::optional<SinceEarlier>& since,
                                    const std::optional<ScoringChanges>& scoring_changes) {
  const Figures figures = figures_of(result);
  const bool is_change = !result.scope.empty();
  std::vector<GateResult> results;
  if (gates.min_score) {
    results.push_back(check_score(*gates.min_score, result, figures.score));
  }
  if (gates.min_coverage) {
    results.push_back(check_minimum("--min-coverage", *gates.min_coverage, "line coverage",
                                    figures.lines, is_change));
  }
  if (gates.min_fidelity) {
    results.push_back(check_fidelity(*gates.min_fidelity, result));
  }
  if (gates.fixed_goalposts && scoring_changes) {
    results.push_back({"--fixed-goalposts", scoring_changes->changes.empty(),
                       fmt::format("{} to what is scored since {}",
                                   count_of(scoring_changes->changes.size(), "change"),
                                   scoring_changes->reference)});
  }
  if (gates.max_gap) {
    results.push_back(check_gap(*gates.max_gap, figures));
  }
  if (gates.no_new_survivors) {
    results.push_back(
        check_new(since ? since->newly_surviving : ranked_survivors(findings_of(result))));
  }
  if (!gates.require_killed.empty()) {
    results.push_back(check_killed(gates.require_killed, result));
  }
  return results;
}

} // namespace assay
