#include "analysis/survivors.h"

#include "analysis/score.h"
#include "support/text.h"

#include <algorithm>
#include <set>

namespace assay {
namespace {

constexpr std::size_t most_per_line = 2;

/// A body of one statement has no `function_body` mutant, since another operator does the same.
bool replaces_whole_body(const Mutant& mutant, const std::string& text, Span function) {
  if (mutant.operator_name != "function_body" && mutant.operator_name != "statement" &&
      mutant.operator_name != "return_value") {
    return false;
  }
  const Edit& edit = mutant.edits.front();
  const std::size_t end = edit.offset + edit.original.size();
  if (mutant.operator_name == "function_body") {
    return end == function.end; // And not a lambda's.
  }
  std::string_view before = trim(std::string_view(text).substr(0, edit.offset));
  if (before.ends_with("return")) {
    before = trim(before.substr(0, before.size() - 6));
  }
  const std::string_view after = trim(std::string_view(text).substr(end, function.end - end));
  return before.ends_with('{') && after.starts_with(';') && trim(after.substr(1)) == "}";
}

/// Lower is better, among the mutants of one function.
auto merit_of(const MutantResult& one, bool takes_unchecked_body) {
  const Cause cause = cause_of(one);
  const bool surely_differed = cause == Cause::not_noticed && one.exposure.compares_values;
  return std::tuple(cause == Cause::not_reached, !takes_unchecked_body,
                    rank_of_evidence(one.mutant.evidence), one.mutant.operator_name == "literal",
                    cause == Cause::not_infected, !surely_differed,
                    SIZE_MAX - one.exposure.reached_by.size());
}

} // namespace

Cause cause_of(const MutantResult& undetected) {
  if (undetected.verdict.status == Status::no_coverage) {
    return Cause::not_reached;
  }
  const Exposure& exposure = undetected.exposure;
  const bool never_differed =
      exposure.compares_values && !exposure.reached_by.empty() && exposure.infected_by == 0;
  return never_differed ? Cause::not_infected : Cause::not_noticed;
}

std::string name_of(Cause cause) {
  if (cause == Cause::not_reached) {
    return "not_reached";
  }
  return cause == Cause::not_infected ? "not_infected" : "not_noticed";
}

std::vector<UncheckedFunction> unchecked_functions(const RunResult& result) {
  std::vector<UncheckedFunction> unchecked;
  std::set<const FunctionSpan*> seen;
  std::set<const FunctionSpan*> checked;
  for (const MutantResult& one : result.mutants) {
    const FunctionSpan* function = function_of(one.mutant, result);
    if (function == nullptr ||
        !replaces_whole_body(one.mutant, result.files.at(one.mutant.file).text, function->span)) {
      continue;
    }
    if (is_detected(one.status())) {
      checked.insert(function);
    } else if (one.status() == Status::survived && seen.insert(function).second) {
      unchecked.push_back({function, &one});
    }
  }
  std::erase_if(unchecked,
                [&](const UncheckedFunction& one) { return checked.contains(one.function); });
  return unchecked;
}

std::vector<const MutantResult*> ranked_survivors(const RunResult& result) {
  std::set<const MutantResult*> bodies;
  for (const UncheckedFunction& function : unchecked_functions(result)) {
    bodies.insert(function.proof);
  }
  std::vector<const MutantResult*> ranked;
  for (const MutantResult& one : result.mutants) {
    if (is_undetected(one.status())) {
      ranked.push_back(&one);
    }
  }
  std::ranges::stable_sort(
      ranked, {}, [&](const MutantResult* one) { return merit_of(*one, bodies.contains(one)); });
  std::map<std::pair<std::string, std::string>, std::size_t> taken;
  std::map<std::pair<std::string, std::string>, std::size_t> survived;
  std::map<const MutantResult*, std::size_t> turn;
  for (const MutantResult* one : ranked) {
    survived[{one->mutant.file, one->mutant.function}] += one->status() == Status::survived ? 1 : 0;
    turn[one] =
        one->mutant.is_from_catalog() ? 0 : taken[{one->mutant.file, one->mutant.function}]++;
  }
  std::ranges::stable_sort(ranked, {}, [&](const MutantResult* one) {
    return std::tuple(one->mutant.evidence != "empirical", !one->mutant.is_from_catalog(),
                      cause_of(*one) == Cause::not_reached, turn[one],
                      SIZE_MAX - survived[{one->mutant.file, one->mutant.function}]);
  });
  return ranked;
}

std::vector<const MutantResult*> choose_survivors(const std::vector<const MutantResult*>& ranked,
                                                  std::size_t most) {
  std::map<std::pair<std::string, std::uint32_t>, std::size_t> on_line;
  std::vector<const MutantResult*> chosen;
  for (const MutantResult* one : ranked) {
    const Mutant& mutant = one->mutant;
    if (chosen.size() < most &&
        (mutant.is_from_catalog() || ++on_line[{mutant.file, mutant.line}] <= most_per_line)) {
      chosen.push_back(one);
    }
  }
  return chosen;
}

} // namespace assay
