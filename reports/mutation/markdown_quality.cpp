#include "reports/mutation/markdown_quality.h"

#include "reports/mutation/markdown_text.h"
#include "reports/mutation/quality_summary.h"
#include "reports/mutation/wording.h"
#include "support/text.h"

#include <algorithm>
#include <span>

namespace assay::markdown {
namespace {

template <typename Item>
std::span<const Item> first_of(const std::vector<Item>& all, std::size_t most = longest_list) {
  return std::span(all).first(std::min(all.size(), most));
}

std::string unique_kills_of(const SuiteFigures& column) {
  constexpr std::size_t most = 5;
  std::string list;
  for (const MutantResult* one : first_of(column.unique_kills, most)) {
    list += fmt::format("  - {}\n", in_a_line(one->mutant));
  }
  return list.empty()
             ? ""
             : fmt::format("- Only {} kills {}{}\n{}", code(column.suite->name),
                           count_of(column.unique_kills.size(), "mutant"),
                           column.unique_kills.size() > most ? ", among them:" : ":", list);
}

/// In a block, since it quotes the output of a test or a compiler.
std::string refusal_of(const SuiteResult& suite) {
  constexpr std::size_t most_lines = 8;
  const auto all = split_lines(trim(suite.refusal));
  std::string lines;
  for (const std::string_view line : first_of(all, most_lines)) {
    lines += on_one_line(line.substr(0, 160)) + "\n";
  }
  return fmt::format("❌ {} is refused:\n{}\n", code(suite.name),
                     block("", lines + (all.size() > most_lines ? "...\n" : "")));
}

} // namespace

std::string section_on_scoring_changes(const std::optional<ScoringChanges>& scoring_changes) {
  if (!scoring_changes) {
    return "";
  }
  if (scoring_changes->changes.empty()) {
    return fmt::format("✅ {}.\n\n", text(describe_scoring_changes(*scoring_changes)));
  }
  std::string list;
  for (const ScoringChange& one : first_of(scoring_changes->changes)) {
    list +=
        fmt::format("- {}, {}: {}\n", code(one.place), one.kind, text(in_brief(one.detail, 200)));
  }
  return fmt::format("⚠️ **{}:**\n\n{}{}\n", text(describe_scoring_changes(*scoring_changes)), list,
                     and_more(longest_list, scoring_changes->changes.size()));
}

std::string section_on_suites(const RunResult& result) {
  if (result.comparison.empty()) {
    return "";
  }
  const std::vector<SuiteFigures> columns = figures_by_suite(result);
  std::string refusals;
  std::string unique;
  for (const SuiteFigures& column : first_of(columns)) {
    refusals += column.is_refused() ? refusal_of(*column.suite) : "";
    unique += are_rivals_refused(columns) ? "" : unique_kills_of(column);
  }
  return fmt::format("### Suites, on the same mutants\n\n{}\n{}{}", grid(comparison_table(columns)),
                     refusals, folded("What only one suite kills", unique));
}

std::string section_on_assertions(const RunResult& result) {
  constexpr std::size_t most_in_a_test = 2;
  const std::vector<const InspectedTest*> tests = tests_to_look_at(result.inspected);
  std::string list;
  for (const InspectedTest* test : first_of(tests)) {
    const TestVerdict verdict = test->verdict();
    list += fmt::format("- {} at {}{}\n", code(test->name),
                        code(fmt::format("{}:{}", test->file, test->line)),
                        verdict == TestVerdict::ok ? ""
                                                   : fmt::format(" is **{}**: {}", name_of(verdict),
                                                                 text(test->reason())));
    std::size_t shown = 0;
    for (const Assertion& one : test->assertions) {
      if (is_finding(one.grade) && verdict != TestVerdict::skipped && shown++ < most_in_a_test) {
        const std::string place = one.file == test->file
                                      ? fmt::format("in line {}", one.line)
                                      : "at " + code(fmt::format("{}:{}", one.file, one.line));
        list += fmt::format("  - {} {} is {}: {}\n", code(one.code), place, name_of(one.grade),
                            text(one.reason));
      }
    }
  }
  return folded(fmt::format("Assertions to look at, in {}", count_of(tests.size(), "test")),
                list + and_more(longest_list, tests.size()));
}

std::string section_on_worth(const RunResult& result) {
  if (!result.has_matrix) {
    return "";
  }
  const MatrixFigures matrix = matrix_figures_of(result);
  std::string list;
  for (const auto& [label, words] : matrix_summary(result, matrix, 5)) {
    list += fmt::format("- **{}:** {}\n", label, text(words));
  }
  return folded("What each test is worth",
                fmt::format("{}\n{}{}", list, grid(worth_table(result, matrix, longest_list)),
                            and_more(longest_list, result.tests.size())));
}

} // namespace assay::markdown
