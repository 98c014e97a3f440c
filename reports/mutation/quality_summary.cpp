#include "reports/mutation/quality_summary.h"

#include "reports/mutation/wording.h"
#include "support/mapped.h"
#include "support/text.h"

#include <algorithm>
#include <functional>
#include <numeric>

namespace assay {
namespace {

/// Lists the counts in the enumeration's order, but moves `opaque` from first to last.
template <typename Kind>
std::string format_kinds(const std::map<Kind, std::size_t>& counts) {
  std::vector<std::string> parts;
  parts.reserve(counts.size());
  for (const auto& [kind, count] : counts) {
    parts.push_back(fmt::format("{} {}", with_commas(count), name_of(kind)));
  }
  if (counts.contains(Kind::opaque)) {
    std::ranges::rotate(parts, parts.begin() + 1);
  }
  return parts.empty() ? "none" : join(parts, ", ");
}

std::string count_of_verdict(const Fidelity& fidelity, TestVerdict one, TestVerdict other) {
  std::size_t count = 0;
  for (const auto& [verdict, tests] : fidelity.tests) {
    count += verdict == one || verdict == other ? tests : 0;
  }
  return fidelity.tests.empty() ? "-" : with_commas(count);
}

} // namespace

std::string format_grades(const Fidelity& fidelity) {
  return format_kinds(fidelity.assertions);
}

std::string why_no_fidelity(const Fidelity& fidelity) {
  return fidelity.is_mostly_unread() ? fmt::format("{}; ", mostly_unread) : "";
}

std::string format_verdicts(const Fidelity& fidelity) {
  return format_kinds(fidelity.tests);
}

Table comparison_table(const std::vector<SuiteFigures>& columns) {
  Table table{{""}, {"Tests passed"}};
  for (const SuiteFigures& column : columns) {
    table[0].push_back(column.suite->name);
    table[1].push_back(column.is_refused()
                           ? "refused"
                           : format_part({column.suite->tests_ran, column.suite->tests_expected}));
  }
  const auto add = [&](const std::string& label,
                       const std::function<std::string(const SuiteFigures&)>& cell) {
    table.push_back({label});
    for (const SuiteFigures& column : columns) {
      table.back().push_back(column.is_refused() ? "" : cell(column));
    }
  };
  add("Fidelity", [](const auto& one) { return format_percent(one.fidelity.ratio()); });
  add("Empty or vacuous tests", [](const auto& one) {
    return count_of_verdict(one.fidelity, TestVerdict::empty, TestVerdict::vacuous);
  });
  add("Line coverage", [](const auto& one) { return format_percent(one.figures.lines); });
  add("Branch coverage", [](const auto& one) { return format_percent(one.figures.branches); });
  add("Mutation score", [](const auto& one) { return format_percent(one.figures.score.ratio()); });
  for (const std::string& level : evidence_levels()) {
    const auto score_in = [&](const SuiteFigures& column) {
      const auto found =
          std::ranges::find(column.by_evidence, level, &NamedScores::value_type::first);
      return found != column.by_evidence.end() ? format_part(found->second.ratio()) : "";
    };
    if (std::ranges::any_of(columns, std::not_fn(&std::string::empty), score_in)) {
      add("  " + level, score_in);
    }
  }
  if (!are_rivals_refused(columns)) {
    add("Only it kills", [](const auto& one) { return with_commas(one.unique_kills.size()); });
  }
  add("Time of the tests",
      [](const auto& one) { return fmt::format("{:.2f} s", one.suite->seconds); });
  return table;
}

std::vector<std::pair<std::string, std::string>>
matrix_summary(const RunResult& result, const MatrixFigures& matrix, std::size_t most) {
  std::vector<std::string> idle;
  std::vector<std::string> crash_only;
  std::vector<std::string> duplicates;
  for (std::size_t test = 0; test < matrix.tests.size(); ++test) {
    const TestWorth& worth = matrix.tests[test];
    if (worth.kills == 0 || worth.only_detects_crashes()) {
      (worth.kills == 0 ? idle : crash_only).push_back(result.tests[test]);
    }
    if (worth.duplicate_of) {
      duplicates.push_back(
          fmt::format("{} (as {})", result.tests[test], result.tests[*worth.duplicate_of]));
    }
  }
  std::vector<std::string> subset =
      mapped(matrix.subset, [&](TestIndex test) { return result.tests[test]; });
  std::vector<std::pair<std::string, std::string>> rows{
      {"Subsuming score",
       fmt::format("{}, {} mutants that no other stands for", format_percent(matrix.subsuming),
                   format_part(matrix.subsuming))}};
  for (const auto& [label, names] :
       {std::pair("Keep the score", &subset), std::pair("Kill nothing", &idle),
        std::pair("Only crashes", &crash_only), std::pair("Duplicates", &duplicates)}) {
    if (!names->empty()) {
      rows.emplace_back(
          label, fmt::format("{}: {}", count_of(names->size(), "test"), some_of(*names, most)));
    }
  }
  if (matrix.unattributed > 0) {
    rows.emplace_back("By no one test", count_of(matrix.unattributed, "mutant") +
                                            ", for which only a whole program or the build fails");
  }
  return rows;
}

Table worth_table(const RunResult& result, const MatrixFigures& matrix, std::size_t most) {
  std::vector<std::size_t> order(matrix.tests.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](std::size_t test) {
    return std::pair(matrix.tests[test].unique_kills, matrix.tests[test].kills);
  });
  order.resize(std::min(order.size(), most));
  Table table{{"Test", "Kills", "Unique", "By crash"}};
  for (const std::size_t test : order) {
    const TestWorth& worth = matrix.tests[test];
    table.push_back({in_brief(result.tests[test], 70), with_commas(worth.kills),
                     with_commas(worth.unique_kills), with_commas(worth.crash_kills)});
  }
  return table;
}

std::string describe_scoring_changes(const ScoringChanges& scoring_changes) {
  return scoring_changes.changes.empty()
             ? fmt::format("What is scored has not changed since {}", scoring_changes.reference)
             : fmt::format("What is scored has changed since {}, in {}", scoring_changes.reference,
                           count_of(scoring_changes.changes.size(), "place"));
}

} // namespace assay
