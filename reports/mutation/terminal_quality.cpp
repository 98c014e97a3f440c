// The terminal's views of the tests themselves: their assertions, their worth, and suites compared.
#include "reports/mutation/quality_summary.h"
#include "reports/mutation/terminal.h"
#include "reports/mutation/wording.h"
#include "support/text.h"

#include <span>

namespace assay {
namespace {

std::string render_test(const InspectedTest& test, bool shows_all, const Style& style) {
  const TestVerdict verdict = test.verdict();
  const bool is_bad = verdict == TestVerdict::empty || verdict == TestVerdict::vacuous;
  std::string text = fmt::format(
      "{}  {}  {}{}\n", style.bold(fmt::format("{}:{}", on_one_line(test.file), test.line)),
      on_one_line(test.name), is_bad ? style.red(name_of(verdict)) : name_of(verdict),
      verdict == TestVerdict::ok ? "" : ": " + on_one_line(test.reason()));
  for (const Assertion& one : test.assertions) {
    if (verdict != TestVerdict::skipped && (shows_all || is_finding(one.grade))) {
      text += fmt::format("    {}:{}: {}: {}\n        {}\n", on_one_line(one.file), one.line,
                          name_of(one.grade), on_one_line(one.reason),
                          style.dim(on_one_line(one.code)));
    }
  }
  return text + "\n";
}

std::string render_unique_kills(const SuiteFigures& column, std::size_t most, const Style& style) {
  const std::vector<const MutantResult*>& all = column.unique_kills;
  std::string text =
      "\n" + style.bold(fmt::format("Only '{}' kills", on_one_line(column.suite->name))) + "\n";
  for (const MutantResult* one : std::span(all).first(std::min(all.size(), most))) {
    text += "  " + render_in_brief(one->mutant) + "\n";
  }
  return text +
         (all.size() > most ? fmt::format("  and {} more\n", with_commas(all.size() - most)) : "");
}

} // namespace

std::string render_fidelity(const std::vector<InspectedTest>& tests, const Style& style) {
  const Fidelity fidelity = fidelity_of(tests);
  return tests.empty()
             ? ""
             : labelled_row(
                   "Fidelity",
                   fmt::format("{}  {}assertions: {}; tests: {}",
                               style.bold(fmt::format("{:>6}", format_percent(fidelity.ratio()))),
                               why_no_fidelity(fidelity), format_grades(fidelity),
                               format_verdicts(fidelity)));
}

std::string render_inspection(const std::vector<InspectedTest>& tests, bool shows_all,
                              const Style& style) {
  std::string text;
  for (const InspectedTest& test :
       shows_all ? std::span(tests) : std::span<const InspectedTest>()) {
    text += render_test(test, true, style);
  }
  for (const InspectedTest* test :
       shows_all ? std::vector<const InspectedTest*>() : tests_to_look_at(tests)) {
    text += render_test(*test, false, style);
  }
  const Fidelity fidelity = fidelity_of(tests);
  return text + labelled_row("Tests", format_verdicts(fidelity)) +
         labelled_row("Assertions", format_grades(fidelity)) +
         labelled_row("Fidelity",
                      fidelity.is_mostly_unread()
                          ? fmt::format("no figure, since {}", mostly_unread)
                          : fmt::format("{}  {} strict, among the strict, blurry, weak and vacuous",
                                        style.bold(format_percent(fidelity.ratio())),
                                        format_part(fidelity.ratio())));
}

std::string render_matrix(const RunResult& result, std::size_t most, const Style& style) {
  if (!result.has_matrix) {
    return "";
  }
  const MatrixFigures matrix = matrix_figures_of(result);
  std::string text = "\n" + render_table(worth_table(result, matrix, most), style);
  if (result.tests.size() > most) {
    text += fmt::format("and {} more; 'assay report --all' shows every one.\n",
                        with_commas(result.tests.size() - most));
  }
  text += "\n";
  for (const auto& [label, words] : matrix_summary(result, matrix, most == SIZE_MAX ? most : 5)) {
    text += labelled_row(label, on_one_line(words));
  }
  return text;
}

std::string render_comparison(const RunResult& result, std::size_t most, const Style& style) {
  if (result.comparison.empty()) {
    return "";
  }
  const std::vector<SuiteFigures> columns = figures_by_suite(result);
  std::string text = render_table(comparison_table(columns), style);
  for (const SuiteFigures& column : columns) {
    if (column.is_refused()) {
      text += fmt::format(
          "\n{} {}\n", style.red(fmt::format("'{}' is refused:", on_one_line(column.suite->name))),
          printable(trim(column.suite->refusal)));
    } else if (!column.unique_kills.empty() && most > 0 && !are_rivals_refused(columns)) {
      text += render_unique_kills(column, most, style);
    }
  }
  return text;
}

std::string render_scoring_changes(const std::optional<ScoringChanges>& scoring_changes,
                                   const Style& style) {
  if (!scoring_changes) {
    return "";
  }
  const std::string head = on_one_line(describe_scoring_changes(*scoring_changes));
  std::string text = scoring_changes->changes.empty() ? "\n" + head + ".\n"
                                                      : "\n" + style.yellow(head + ":") + "\n";
  for (const ScoringChange& one : scoring_changes->changes) {
    text +=
        fmt::format("  {}: {}: {}\n", on_one_line(one.place), one.kind, on_one_line(one.detail));
  }
  return text;
}

} // namespace assay
