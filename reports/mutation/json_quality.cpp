// The JSON of the tests themselves: their assertions, their worth, and suites compared.
#include "analysis/suite_comparison.h"
#include "analysis/test_worth.h"
#include "reports/mutation/json.h"
#include "support/mapped.h"

#include <cmath>

namespace assay {
namespace {

/// From 0 to 1.
OrderedJson json_of_fidelity(const Fidelity& fidelity) {
  const std::optional<double> percent = fidelity.ratio().percent();
  return percent ? OrderedJson(std::round(*percent * 100) / 10'000) : OrderedJson();
}

template <typename Kind>
OrderedJson json_of_counts(const std::map<Kind, std::size_t>& counts) {
  OrderedJson by_name = OrderedJson::object();
  for (const auto& [kind, count] : counts) {
    by_name[name_of(kind)] = count;
  }
  return by_name;
}

OrderedJson json_of(const Assertion& one) {
  return {{"file", one.file},
          {"line", one.line},
          {"class", name_of(one.grade)},
          {"reason", one.reason},
          {"code", one.code}};
}

OrderedJson json_of(const SuiteFigures& column) {
  const SuiteResult& suite = *column.suite;
  if (column.is_refused()) {
    return {{"name", suite.name},  {"refused", suite.refusal}, {"tests", nullptr},
            {"coverage", nullptr}, {"score", nullptr},         {"unique_kills", nullptr}};
  }
  OrderedJson score = assay::json_of(column.figures.score);
  score["by_evidence"] = assay::json_of(column.by_evidence);
  return {{"name", suite.name},
          {"tests", json_of_tests(suite.tests_expected, suite.tests_ran, suite.omitted_tests)},
          {"fidelity", json_of_fidelity(column.fidelity)},
          {"verdicts", json_of_counts(column.fidelity.tests)},
          {"coverage",
           {{"lines", assay::json_of(column.figures.lines)},
            {"branches", assay::json_of(column.figures.branches)}}},
          {"score", score},
          {"seconds", std::round(suite.seconds * 1000) / 1000},
          {"unique_kills", column.unique_kills.size()},
          {"unique_mutants", ids_of(column.unique_kills)}};
}

} // namespace

OrderedJson json_of_inspection(const std::vector<InspectedTest>& tests, bool with_every_assertion) {
  const Fidelity fidelity = fidelity_of(tests);
  OrderedJson listed = OrderedJson::array();
  OrderedJson findings = OrderedJson::array();
  for (const InspectedTest& test : tests) {
    const TestVerdict verdict = test.verdict();
    OrderedJson entry{{"name", test.name},
                      {"verdict", name_of(verdict)},
                      {"file", test.file},
                      {"line", test.line}};
    if (verdict != TestVerdict::ok) {
      entry["reason"] = test.reason();
    }
    OrderedJson assertions = OrderedJson::array();
    for (const Assertion& one : test.assertions) {
      assertions.push_back(json_of(one));
      if (is_finding(one.grade) && verdict != TestVerdict::skipped) {
        // Two programs may each have a test of one name.
        findings.emplace_back(assertions.back())
            .update({{"test", test.name}, {"test_index", listed.size()}});
      }
    }
    if (with_every_assertion) {
      entry["assertions"] = std::move(assertions);
    }
    listed.push_back(std::move(entry));
  }
  return {{"fidelity", json_of_fidelity(fidelity)},
          {"classes", json_of_counts(fidelity.assertions)},
          {"verdicts", json_of_counts(fidelity.tests)},
          {"tests", std::move(listed)},
          {"findings", std::move(findings)}};
}

OrderedJson json_of_matrix(const RunResult& result) {
  const MatrixFigures matrix = matrix_figures_of(result);
  OrderedJson tests = OrderedJson::array();
  for (std::size_t test = 0; test < matrix.tests.size(); ++test) {
    const TestWorth& worth = matrix.tests[test];
    tests.push_back({{"name", result.tests[test]},
                     {"kills", worth.kills},
                     {"unique_kills", worth.unique_kills},
                     {"crash_kills", worth.crash_kills},
                     {"only_crashes", worth.only_detects_crashes()}});
    if (worth.duplicate_of) {
      tests.back()["duplicate_of"] = result.tests[*worth.duplicate_of];
    }
  }
  const OrderedJson subset =
      mapped(matrix.subset, [&](TestIndex test) { return result.tests[test]; });
  return {{"tests", tests},
          {"subset", subset},
          {"subsuming",
           {{"detected", matrix.subsuming.part},
            {"total", matrix.subsuming.total},
            {"percent", json_of_percent(matrix.subsuming)}}},
          {"unattributed", matrix.unattributed}};
}

OrderedJson json_of_suites(const RunResult& result) {
  return mapped(figures_by_suite(result),
                [](const SuiteFigures& column) { return json_of(column); });
}

OrderedJson json_of(const ScoringChanges& scoring_changes) {
  OrderedJson moved = OrderedJson::array();
  for (const ScoringChange& one : scoring_changes.changes) {
    moved.push_back({{"kind", one.kind}, {"place", one.place}, {"detail", one.detail}});
  }
  return {{"reference", scoring_changes.reference}, {"moved", moved}};
}

} // namespace assay
