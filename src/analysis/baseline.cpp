#include "analysis/baseline.h"

#include "analysis/survivors.h"
#include "support/error.h"
#include "support/text.h"

namespace assay {
namespace {

Ratio ratio_in(const Json& value) {
  return {value.at("covered").get<std::size_t>(), value.at("total").get<std::size_t>()};
}

Baseline baseline_in(const Json& document) {
  const Json& score = document.at("score");
  Baseline baseline{
      .lines = ratio_in(document.at("coverage").at("lines")),
      .branches = ratio_in(document.at("coverage").at("branches")),
      .score = {score.at("detected").get<std::size_t>(),
                score.at("total").get<std::size_t>() - score.at("equivalent").get<std::size_t>()},
      .is_partial = document.contains("scope") || document.contains("chosen_from")};
  for (const Json& mutant : document.at("mutants")) {
    baseline.statuses[mutant.at("id")] = mutant.at("status").get<Status>();
  }
  return baseline;
}

} // namespace

Baseline parse_baseline(const std::string& name, std::string_view text) {
  try {
    const Json document = Json::parse(text);
    if (document.at("schema").get<int>() != 1) {
      throw bad_input("{} has schema {}, and this assay reads 1. Upgrade assay.", name,
                      document.at("schema").dump());
    }
    return baseline_in(document);
  } catch (const Json::exception& error) {
    const std::string_view cause = error.what();
    throw bad_input(
        "{} is not the result of a run: {}.\nWrite a baseline with 'assay run --json FILE'.", name,
        printable(in_brief(cause.substr(cause.find("] ") + 2), 200)));
  }
}

std::string SinceBaseline::earlier(const MutantResult& mutant) const {
  const auto found = before.statuses.find(mutant.mutant.id);
  return found == before.statuses.end() ? "new" : name_of(found->second);
}

SinceBaseline compare_with(Baseline baseline, const RunResult& result) {
  SinceBaseline since{std::move(baseline)};
  const auto was_undetected = [&](const MutantResult& one) {
    const auto found = since.before.statuses.find(one.mutant.id);
    return found != since.before.statuses.end() && is_undetected(found->second);
  };
  for (const MutantResult* one : ranked_survivors(result)) {
    if (!was_undetected(*one)) {
      since.newly_surviving.push_back(one);
    }
  }
  for (const MutantResult& one : result.mutants) {
    if (is_detected(one.status()) && was_undetected(one)) {
      since.newly_killed.push_back(&one);
    }
  }
  since.figures_compare =
      !since.before.is_partial && result.scope.empty() && result.chosen_from == 0;
  return since;
}

} // namespace assay
