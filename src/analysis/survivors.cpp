#include "analysis/survivors.h"

#include "analysis/score.h"
#include "support/text.h"

#include <algorithm>
#include <set>

namespace assay {
namespace {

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

/// Of a term of a sum or a product, as sizes are. Nothing notices an allocation that is too large.
bool makes_smaller(const Mutant& mutant) {
  const Edit& edit = mutant.edits.at(0);
  if (mutant.operator_name == "literal") {
    return parse_integer(edit.replacement) < parse_integer(edit.original);
  }
  return mutant.operator_name != "arithmetic" || edit.original == "+" || edit.original == "*";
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

bool needs_sanitizer(const MutantResult& undetected) {
  if (undetected.sanitized) {
    return undetected.is_caught_by_sanitizer();
  }
  const Mutant& mutant = undetected.mutant;
  if (cause_of(undetected) != Cause::not_noticed || mutant.is_patch()) {
    return false;
  }
  switch (mutant.vicinity.topic) {
  case Topic::release: // To free a null pointer does nothing.
    return forced_value(mutant) != true;
  case Topic::allocation_size:
    return makes_smaller(mutant);
  case Topic::bound:
    return trim(mutant.edits.at(0).replacement) == "<=";
  default:
    return false;
  }
}

std::optional<bool> forced_value(const Mutant& mutant) {
  if (mutant.operator_name != "condition") {
    return std::nullopt;
  }
  const std::string_view replacement = trim(mutant.edits.at(0).replacement);
  return replacement.ends_with('1') || replacement.ends_with("true");
}

} // namespace assay
