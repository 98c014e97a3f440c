#include "reports/mutation/json.h"

#include "analysis/estimate.h"
#include "analysis/findings.h"
#include "reports/mutation/finding_wording.h"
#include "reports/mutation/formats.h"
#include "reports/mutation/wording.h"
#include "support/hash.h"
#include "support/mapped.h"

#include <fmt/format.h>

#include <cmath>

namespace assay {
namespace {

OrderedJson json_of(const SinceEarlier& since, const Figures& now) {
  const auto change = [](Ratio before, Ratio after) {
    return OrderedJson{{"before", json_of_percent(before)}, {"after", json_of_percent(after)}};
  };
  return {{"comparable", since.figures_compare},
          {"score", change(since.before.score, now.score.ratio())},
          {"lines", change(since.before.lines, now.lines)},
          {"branches", change(since.before.branches, now.branches)},
          {"newly_surviving", ids_of(since.newly_surviving)},
          {"newly_killed", ids_of(since.newly_killed)}};
}

std::vector<std::uint32_t> lines_where(const std::vector<CoverageItem>& items, bool covered) {
  std::vector<std::uint32_t> lines;
  for (const CoverageItem& item : items) {
    if (item.covered == covered) {
      lines.push_back(item.line);
    }
  }
  return lines;
}

OrderedJson json_of_files(const RunResult& result, bool with_score) {
  OrderedJson files = OrderedJson::array();
  for (const auto& [name, figures] : figures_by_file(result)) {
    OrderedJson file{{"file", name},
                     {"lines", assay::json_of(figures.lines)},
                     {"branches", assay::json_of(figures.branches)}};
    if (with_score) {
      file["score"] = assay::json_of(figures.score);
    }
    file["hash"] = hash_of(result.files.at(name).text);
    file["covered_lines"] = lines_where(result.files.at(name).lines, true);
    file["uncovered_lines"] = lines_where(result.files.at(name).lines, false);
    files.push_back(std::move(file));
  }
  return files;
}

OrderedJson json_per_test(const RunResult& result) {
  std::vector<OrderedJson> tests;
  tests.reserve(result.tests.size());
  for (const std::string& name : result.tests) {
    tests.push_back(
        {{"name", name}, {"lines", OrderedJson::object()}, {"branches", OrderedJson::object()}});
  }
  for (const auto& [name, file] : result.files) {
    for (const auto& [key, items] :
         {std::pair("lines", &file.lines), std::pair("branches", &file.branches)}) {
      for (const CoverageItem& item : *items) {
        for (const TestIndex test : item.tests) {
          tests[test][key][name].push_back(item.line);
        }
      }
    }
  }
  return tests;
}

OrderedJson json_of_measures(const RunResult& result) {
  const Figures figures = figures_of(result);
  return {{"schema", json_schema_version},
          {"suites", result.suites},
          {"tests", json_of_tests(result.tests_expected, result.tests_ran, result.omitted_tests)},
          {"coverage",
           {{"lines", assay::json_of(figures.lines)},
            {"branches", assay::json_of(figures.branches)},
            {"rule", fmt::format("{} {}", line_rule, branch_rule)}}}};
}

void add_context(OrderedJson& document, const RunResult& result) {
  OrderedJson files = OrderedJson::array();
  for (const auto& [file, reason] : result.left_out_files) {
    files.push_back({{"file", file}, {"reason", reason}});
  }
  document["left_out"] = {{"mutants", ignored_by_reason(result)}, {"files", files}};
  document["warnings"] = result.warnings;
  const auto in_milliseconds = [](double seconds) { return std::round(seconds * 1000) / 1000; };
  for (const PhaseTime& time : result.times) {
    document["times"][time.phase] = {{"seconds", in_milliseconds(time.seconds)},
                                     {"cpu_seconds", in_milliseconds(time.cpu_seconds)}};
  }
}

/// What part of the project the result is of, unless it is of all.
void add_extent(OrderedJson& document, const RunResult& result) {
  if (result.chosen_from > 0) {
    document["chosen_from"] = result.chosen_from;
  }
  if (result.sample) {
    const Interval interval = interval_of(result);
    document["estimate"] = {{"sample", result.sample->size},
                            {"seed", result.sample->seed},
                            {"confidence", confidence_percent},
                            {"low", interval.low},
                            {"high", interval.high}};
  }
  if (result.shard) {
    document["shard"] = {{"number", result.shard->number}, {"count", result.shard->count}};
  }
  if (!result.scope.empty()) {
    document["scope"] = result.scope;
    document["lines_without_mutant"] = result.lines_without_mutant;
  }
}

void add_outcome(OrderedJson& mutant, const MutantResult& one) {
  mutant.update(assay::json_of(one.verdict));
  mutant["status"] = name_of(one.status());
  if (one.status() == Status::equivalent) {
    mutant["equivalent_by"] = one.is_proved() ? "proof" : "judgment";
    mutant["reason"] = why_equivalent(one);
  } else if (is_undetected(one.status())) {
    mutant["why"] = name_of(cause_of(one));
    mutant["reason"] = why_undetected(one);
  }
}

OrderedJson json_of(const MutantResult& one, bool decided) {
  OrderedJson mutant = assay::json_of(one.mutant);
  if (!one.built_alone_because.empty()) {
    mutant["built_alone_because"] = one.built_alone_because;
  }
  if (decided) {
    add_outcome(mutant, one);
  }
  if (one.judgment) {
    mutant["judgment"] = assay::json_of(*one.judgment);
    mutant["judgment"]["standing"] = name_of(one.standing);
  }
  if (one.witness) {
    mutant["witness"] = {{"search", Json(one.witness->search)}};
    mutant["witness"][one.has_witness() ? "test" : "reason"] =
        one.has_witness() ? one.witness->test : one.witness->reason;
  }
  if (one.is_caught_by_sanitizer()) {
    mutant["sanitizer"] = {{"name", one.sanitized->sanitizer},
                           {"fault", one.sanitized->fault},
                           {"test", one.sanitized->test}};
  }
  if (decided && one.exposure.probed) {
    mutant["tests_reaching"] = one.exposure.reached_by.size();
    mutant["tests_infected"] = one.exposure.infected_by;
  }
  return mutant;
}

OrderedJson json_of_mutants(const RunResult& result, bool decided) {
  return mapped(result.mutants, [&](const MutantResult& one) { return json_of(one, decided); });
}

} // namespace

OrderedJson json_of_percent(Ratio ratio) {
  const std::optional<double> percent = ratio.rounded_percent();
  return percent ? OrderedJson(*percent) : OrderedJson();
}

OrderedJson json_of(Ratio ratio) {
  return {{"covered", ratio.part}, {"total", ratio.total}};
}

OrderedJson json_of(const Score& score) {
  OrderedJson counts = OrderedJson::object();
  for (const auto& [status, count] : score.counts) {
    counts[name_of(status)] = count;
  }
  return {{"detected", score.detected()},
          {"total", score.total()},
          {"equivalent", score.count(Status::equivalent)},
          {"percent", json_of_percent(score.ratio())},
          {"proved", score.proved()},
          {"judged", score.judged},
          {"percent_without_judgments", json_of_percent(score.ratio_without_judgments())},
          {"by_status", counts}};
}

OrderedJson json_of(const NamedScores& scores) {
  OrderedJson by_name = OrderedJson::object();
  for (const auto& [name, score] : scores) {
    by_name[name] = json_of(score);
  }
  return by_name;
}

OrderedJson ids_of(const std::vector<const MutantResult*>& mutants) {
  return mapped(mutants, [&](const MutantResult* one) { return one->mutant.id; });
}

OrderedJson json_of_tests(std::size_t expected, std::size_t ran,
                          const std::vector<OmittedTest>& omitted_tests) {
  OrderedJson tests{{"expected", expected}, {"ran", ran}};
  for (const char* reason : {"skipped", "disabled", "quarantined"}) {
    tests[reason] = OrderedJson::array();
  }
  for (const OmittedTest& omitted : omitted_tests) {
    tests[omitted.reason].push_back(omitted.name);
  }
  return tests;
}

OrderedJson json_of(const Mutant& mutant) {
  OrderedJson edits = OrderedJson::array();
  for (const Edit& edit : mutant.edits) {
    edits.push_back({{"file", edit.file},
                     {"offset", edit.offset},
                     {"length", edit.original.size()},
                     {"original", edit.original},
                     {"replacement", edit.replacement}});
  }
  OrderedJson value{{"id", mutant.id},
                    {"operator", mutant.operator_name},
                    {"evidence", mutant.evidence},
                    {"file", mutant.file},
                    {"line", mutant.line},
                    {"column", mutant.column},
                    {"function", mutant.function},
                    {"edits", edits}};
  for (const auto& [key, text] :
       {std::pair("pattern", &mutant.pattern), std::pair("simulates", &mutant.simulates),
        std::pair("source", &mutant.source), std::pair("group", &mutant.group)}) {
    if (!text->empty()) {
      value[key] = *text;
    }
  }
  if (mutant.is_ignored()) {
    value["status"] = name_of(Status::ignored);
    value["reason"] = mutant.ignored_because;
  }
  return value;
}

OrderedJson json_of(const Verdict& verdict) {
  OrderedJson value{{"status", name_of(verdict.status)},
                    {"killed_by", verdict.killed_by},
                    {"method", name_of(verdict.method)}};
  if (!verdict.reason.empty()) {
    value["reason"] = verdict.reason;
  }
  if (verdict.varies) {
    value["varies"] = true;
  }
  if (!verdict.crashed.empty()) {
    value["crashed"] = verdict.crashed;
  }
  return value;
}

OrderedJson json_of(const Judgment& judgment) {
  return {{"verdict", judgment.verdict()},
          {"reason", judgment.reason},
          {"author", judgment.author},
          {"date", judgment.date}};
}

OrderedJson json_of_score(const RunResult& result) {
  OrderedJson score = json_of(figures_of(result).score);
  score["by_evidence"] = json_of(scores_by_evidence(result));
  score["by_group"] = json_of(scores_by_group(result));
  return score;
}

void add_gates(OrderedJson& document, const Review& review) {
  for (const GateResult& gate : review.gates) {
    document["gates"].push_back(
        {{"gate", gate.gate}, {"passed", gate.passed}, {"detail", gate.detail}});
  }
  if (review.scoring_changes) {
    document["goalposts"] = json_of(*review.scoring_changes);
  }
}

OrderedJson json_of_summary(const Review& review) {
  const RunResult& result = review.result;
  OrderedJson document = json_of_measures(result);
  document["score"] = json_of_score(result);
  document["engine"] = result.engine;
  add_extent(document, result);
  add_gates(document, review);
  if (!result.inspected.empty()) {
    document["inspection"] = json_of_inspection(result.inspected, false);
  }
  if (result.has_matrix) {
    document["matrix"] = json_of_matrix(result);
  }
  if (!result.comparison.empty()) {
    document["comparison"] = json_of_suites(result);
  }
  if (review.since) {
    document["baseline"] = json_of(*review.since, figures_of(result));
  }
  add_context(document, result);
  return document;
}

std::string render_json(const Review& review) {
  return to_text(json_of_run(review));
}

OrderedJson json_of_run(const Review& review) {
  const RunResult& result = review.result;
  OrderedJson document = json_of_summary(review);
  document["files"] = json_of_files(result, true);
  document["unchecked_functions"] = OrderedJson::array();
  for (const auto& [function, proof] : unchecked_functions(result)) {
    document["unchecked_functions"].push_back({{"function", function->name},
                                               {"file", proof->mutant.file},
                                               {"line", proof->mutant.line},
                                               {"mutant", proof->mutant.id}});
  }
  document["findings"] = mapped(review.findings, [](const Finding& finding) {
    return OrderedJson{{"gap", name_of(finding.gap)},
                       {"reason", describe_gap(finding)},
                       {"count", finding.count_distinct()},
                       {"mutants", ids_of(finding.mutants)}};
  });
  document["survivors"] = ids_of(ranked_survivors(review.findings));
  document["mutants"] = json_of_mutants(result, true);
  return document;
}

OrderedJson json_of_listing(const RunResult& result) {
  OrderedJson document{{"schema", json_schema_version}};
  add_context(document, result);
  document["mutants"] = json_of_mutants(result, false);
  return document;
}

OrderedJson json_of_coverage(const RunResult& result, bool per_test) {
  OrderedJson document = json_of_measures(result);
  add_context(document, result);
  document["files"] = json_of_files(result, false);
  if (per_test) {
    document["per_test"] = json_per_test(result);
  }
  return document;
}

OrderedJson json_of_shown(const RunResult& result, const MutantResult& mutant, bool decided) {
  OrderedJson document{{"schema", json_schema_version}};
  document.update(json_of(mutant, decided));
  if (decided) {
    document["reached_by"] = OrderedJson::array();
    for (const TestIndex test : mutant.exposure.reached_by) {
      document["reached_by"].push_back(result.tests[test]);
    }
  }
  document["reproduce"] = reproduce_command(mutant.mutant, result.suites);
  return document;
}

} // namespace assay
