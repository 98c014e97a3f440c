#include "analysis/ranking.h"

#include "support/glob.h"
#include "support/text.h"

#include <algorithm>
#include <cmath>

namespace assay {
namespace {

/// Such a first value is often there already, or is overwritten before anything reads it.
bool removes_a_reset(const Mutant& mutant) {
  return mutant.operator_name == "statement" &&
         any_name_matches({"*= 0", "*=0", "*NULL", "*nullptr", "*= false", "*'\\0'", "memset(*",
                           "*clear()", "break", "continue"},
                          mutant.edits.at(0).original);
}

/// How surely its survival shows that a test is missing, from 0 to 1. The others are more often
/// equivalent, or differ only where nobody cares.
double telling_of(const MutantResult& one) {
  static const std::map<std::string, double> by_operator{
      {"function_body", 1}, {"return_value", 0.9}, {"relational", 0.7},
      {"statement", 0.7},   {"arithmetic", 0.7},   {"compound_assignment", 0.7},
      {"increment", 0.7},   {"pattern", 0.6},      {"condition", 0.5},
      {"literal", 0.3}};
  const auto known = by_operator.find(one.mutant.operator_name);
  return removes_a_reset(one.mutant) ? 0.2 : known != by_operator.end() ? known->second : 0.5;
}

double weight_of_untaken_branch(const Finding& finding) {
  const Mutant& forced = finding.lead().mutant;
  // Few tests can bring about an overflow, or make a system call fail.
  if (any_name_matches({"*_MAX*", "*_FAILED*", "*errno*"}, forced.edits.at(0).original)) {
    return 0.3;
  }
  const bool has_own_code = std::ranges::any_of(finding.mutants, [&](const MutantResult* one) {
    return one->mutant.vicinity.statement != forced.vicinity.statement;
  });
  return has_own_code ? 1 : 0.6;
}

/// If such code can go unnoticed, it mostly makes no other difference.
bool serves_speed(const Mutant& mutant) {
  return any_name_matches({"*hash*", "*seed*", "*pool*", "*cache*"}, to_lower(mutant.function));
}

double weight_of_gap(const Finding& finding) {
  const bool is_internal = finding.lead().mutant.vicinity.is_internal;
  if ((finding.gap == Gap::function_unchecked || finding.gap == Gap::branch_unchecked) &&
      serves_speed(finding.lead().mutant)) {
    return 0.2;
  }
  switch (finding.gap) {
  case Gap::function_unchecked:
    return is_internal ? 1 : 1.5;
  case Gap::function_not_run: // An internal one mostly follows from a gap in its callers.
    return is_internal ? 0.4 : 1.1;
  case Gap::branch_not_taken:
    return weight_of_untaken_branch(finding);
  case Gap::branch_unchecked:
  case Gap::lines_not_run:
    return 1;
  case Gap::branch_redundant:
    return 0.1;
  default:
    return telling_of(finding.lead());
  }
}

double weight_of_topic(const Vicinity& around) {
  if (around.topic == Topic::null_argument) { // The callers of an internal one may rule that out.
    return around.is_internal ? 0.1 : 0.5;
  }
  return around.topic == Topic::none || around.topic == Topic::bound ? 1 : 0.2;
}

double worth_of(const Finding& finding) {
  return weight_of_gap(finding) * weight_of_topic(finding.lead().mutant.vicinity) *
         (1 + std::log2(static_cast<double>(finding.count_distinct())));
}

/// Lower is better. Worth decides only within a tier.
auto tier_of(const Finding& finding) {
  return std::tuple(finding.is_about_memory(), finding.lead().mutant.evidence != "empirical",
                    finding.gap != Gap::defect, finding.gap != Gap::failure_ignored,
                    finding.gap != Gap::change_untested,
                    finding.is_about_memory() ? finding.gap : Gap());
}

} // namespace

void put_best_first(std::vector<const MutantResult*>& mutants) {
  std::ranges::stable_sort(mutants, {}, [](const MutantResult* one) {
    const Cause cause = cause_of(*one);
    const bool surely_differed = cause == Cause::not_noticed && one->exposure.compares_values;
    return std::tuple(cause == Cause::not_reached, rank_of_evidence(one->mutant.evidence),
                      -telling_of(*one), cause == Cause::not_infected, !surely_differed,
                      SIZE_MAX - one->exposure.reached_by.size());
  });
}

void put_best_first(std::vector<Finding>& findings) {
  // Each finding makes the next of its function, and of its kind, a little less urgent.
  constexpr double same_function = 0.6;
  constexpr double same_gap = 0.95;
  constexpr double most_repeats_of_gap = 10;
  std::map<const MutantResult*, double> worth;
  for (const Finding& finding : findings) {
    worth[&finding.lead()] = worth_of(finding);
  }
  const auto rank = [&](const Finding& finding) {
    return std::pair(tier_of(finding), -worth.at(&finding.lead()));
  };
  std::ranges::stable_sort(findings, {}, rank);
  std::map<std::pair<std::string, std::string>, double> in_function;
  std::map<Gap, double> of_gap;
  for (const Finding& finding : findings) {
    const Mutant& mutant = finding.lead().mutant;
    if (finding.gap != Gap::defect) {
      worth[&finding.lead()] *=
          std::pow(same_function, in_function[{mutant.file, mutant.function}]++) *
          std::pow(same_gap, std::min(of_gap[finding.gap]++, most_repeats_of_gap));
    }
  }
  std::ranges::stable_sort(findings, {}, rank);
}

} // namespace assay
