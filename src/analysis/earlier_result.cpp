#include "analysis/earlier_result.h"

#include "analysis/findings.h"
#include "support/error.h"
#include "support/hash.h"
#include "support/json.h"
#include "support/text.h"

namespace assay {
namespace {

Ratio ratio_in(const Json& value) {
  return {value.at("covered").get<std::size_t>(), value.at("total").get<std::size_t>()};
}

EarlierResult earlier_result_in(const Json& document) {
  const Json& score = document.at("score");
  EarlierResult baseline{
      .lines = ratio_in(document.at("coverage").at("lines")),
      .branches = ratio_in(document.at("coverage").at("branches")),
      .score = {score.at("detected").get<std::size_t>(),
                score.at("total").get<std::size_t>() - score.at("equivalent").get<std::size_t>()},
      .is_partial = document.contains("scope") || document.contains("chosen_from")};
  for (const Json& mutant : document.at("mutants")) {
    const std::string id = mutant.at("id");
    const Status status = baseline.statuses[id] = mutant.at("status").get<Status>();
    if (mutant.value("varies", false)) {
      baseline.varying.insert(id);
    }
    if (is_detected(status) || is_undetected(status)) {
      baseline.files[id] = mutant.value("file", "");
    } else if (mutant.value("equivalent_by", "") == "judgment") {
      baseline.judged.insert(id);
    }
  }
  for (const Json& file : document.value("files", Json::array())) {
    if (file.contains("hash")) {
      baseline.hashes[file.at("file")] = file.at("hash");
    }
  }
  return baseline;
}

} // namespace

EarlierResult parse_earlier_result(const std::string& name, std::string_view text) {
  try {
    const Json document = Json::parse(text);
    if (document.at("schema").get<int>() != 1) {
      throw bad_input("{} has schema {}, and this assay reads 1. Upgrade assay.", name,
                      document.at("schema").dump());
    }
    return earlier_result_in(document);
  } catch (const Json::exception& error) {
    throw bad_input(
        "{} is not the result of a run: {}.\nWrite a baseline with 'assay run --json FILE'.", name,
        printable(cause_of(error)));
  }
}

std::string SinceEarlier::earlier(const MutantResult& mutant) const {
  const auto found = before.statuses.find(mutant.mutant.id);
  return found == before.statuses.end() ? "new" : name_of(found->second);
}

SinceEarlier compare_with(EarlierResult baseline, const RunResult& result) {
  SinceEarlier since{std::move(baseline)};
  const auto was_undetected = [&](const MutantResult& one) {
    const auto found = since.before.statuses.find(one.mutant.id);
    return found != since.before.statuses.end() && is_undetected(found->second);
  };
  for (const MutantResult* one : ranked_survivors(findings_of(result))) {
    if (!was_undetected(*one) &&
        !(one->verdict.varies && since.before.statuses.contains(one->mutant.id))) {
      since.newly_surviving.push_back(one);
    }
  }
  for (const MutantResult& one : result.mutants) {
    if (is_detected(one.status()) && was_undetected(one) &&
        !since.before.varying.contains(one.mutant.id)) {
      since.newly_killed.push_back(&one);
    }
  }
  since.figures_compare =
      !since.before.is_partial && result.scope.empty() && result.chosen_from == 0;
  return since;
}

ScoringChanges scoring_changes_since(const SinceEarlier& since, const RunResult& result) {
  ScoringChanges found{"the baseline"};
  std::map<std::string, std::string> gone = since.before.files;
  std::set<std::string> suppressed;
  for (const MutantResult& one : result.mutants) {
    const std::string place = fmt::format("{}:{}", one.mutant.file, one.mutant.line);
    if (gone.erase(one.mutant.id) > 0 && one.mutant.is_ignored() &&
        suppressed.insert(place).second) {
      found.changes.push_back(
          {"suppression", place, "now ignored (" + one.mutant.ignored_because + ")"});
    } else if (one.is_judged_equivalent() && !since.before.judged.contains(one.mutant.id)) {
      found.changes.push_back(
          {"judgment", place,
           fmt::format("{} was judged equivalent: {}", one.mutant.id, one.judgment->reason)});
    }
  }
  if (!since.figures_compare) {
    return found;
  }
  std::map<std::string, std::size_t> lost;
  for (const auto& [id, file] : gone) {
    ++lost[file];
  }
  for (const auto& [file, hash] : since.before.hashes) {
    if (result.files.contains(file) && hash_of(result.files.at(file).text) != hash) {
      found.changes.push_back({"code", file, "code under test has changed"});
      lost.erase(file);
    }
  }
  for (const auto& [file, count] : lost) {
    found.changes.push_back(
        {"configuration", file,
         fmt::format("it has lost {} that counted", count_of(count, "mutant"))});
  }
  return found;
}

} // namespace assay
