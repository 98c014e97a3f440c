#include "reports/mutation/terminal.h"

#include "analysis/survivors.h"
#include "reports/mutation/diff.h"
#include "reports/mutation/finding_wording.h"
#include "reports/mutation/formats.h"
#include "reports/mutation/remarks.h"
#include "reports/mutation/wording.h"
#include "reports/table.h"
#include "support/mapped.h"
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace assay {
namespace {

std::string render_undetected(const Review& review, const Score& score) {
  const Remarks remarks(review);
  const std::vector<Finding> findings = review.findings_to_show();
  std::string text;
  for (const Finding& finding : findings) {
    const Mutant& mutant = finding.lead().mutant;
    text += render_heading(mutant, review.style) + "\n" +
            render_edits(mutant, texts_of(review.result), {review.style, 0, 4});
    for (const std::string& remark : remarks.on(finding)) {
      text += "       " + on_one_line(remark) + "\n";
    }
    text += "\n";
  }
  if (const std::size_t shown = count_mutants(findings); shown < score.undetected()) {
    text += fmt::format("{}{} went undetected; 'assay report --all' shows every one.\n\n",
                        with_commas(score.undetected() - shown), shown == 0 ? "" : " more");
  }
  return text;
}

std::string render_since(const Review& review, const Figures& figures) {
  if (!review.since) {
    return "";
  }
  const SinceEarlier& since = *review.since;
  std::string text = "\n" + review.style.bold(describe_since(since)) + "\n";
  const auto compare = [&](const char* label, Ratio before, Ratio after) {
    text += labelled_row(label, fmt::format("{:>6} to {:>6}  {}", format_percent(before),
                                            format_percent(after), format_change(before, after)));
  };
  if (since.figures_compare) {
    compare("Line coverage", since.before.lines, figures.lines);
    compare("Branch coverage", since.before.branches, figures.branches);
    compare("Mutation score", since.before.score, figures.score.ratio());
  }
  for (const auto& [label, mutants] : {std::pair("Newly surviving", &since.newly_surviving),
                                       std::pair("Newly killed", &since.newly_killed)}) {
    const std::size_t shown = std::min(mutants->size(), review.most_survivors.value_or(SIZE_MAX));
    for (std::size_t i = 0; i < shown; ++i) {
      text += labelled_row(i == 0 ? label : "", render_in_brief((*mutants)[i]->mutant));
    }
    text += shown > 0 && shown < mutants->size()
                ? labelled_row("", fmt::format("and {} more", with_commas(mutants->size() - shown)))
                : "";
  }
  return text;
}

std::string render_unchecked(const RunResult& result) {
  const std::vector<std::string> names =
      mapped(unchecked_functions(result), [&](const UncheckedFunction& unchecked) {
        return printable(unchecked.function->name);
      });
  return names.empty()
             ? ""
             : labelled_row("Unchecked",
                            fmt::format("{} whose whole body can go unnoticed: {}",
                                        count_of(names.size(), "function"), some_of(names, 5)));
}

std::string render_memory(const Review& review) {
  std::string text;
  for (const std::string& line : review.memory_lines()) {
    text += labelled_row(text.empty() ? "Memory" : "",
                         replace_all(line, "; ", ";\n" + std::string(16, ' ')));
  }
  return text;
}

std::string render_errors(const RunResult& result, const Style& style) {
  std::string text;
  for (const MutantResult& one : result.mutants) {
    if (one.verdict.status == Status::error) {
      text += fmt::format("{}\n       {} {}\n\n", render_heading(one.mutant, style),
                          style.red("error:"), printable(one.verdict.reason));
    }
  }
  return text;
}

std::string render_files(const RunResult& result, bool with_score, const Style& style) {
  const std::map<std::string, Figures> files = figures_by_file(result);
  if (files.size() < 2 && with_score) {
    return "";
  }
  Table table{{"File", "Lines", "Branches", "Score", "Undetected"}};
  for (const auto& [name, figures] : files) {
    table.push_back({name, format_percent(figures.lines), format_percent(figures.branches),
                     format_percent(figures.score.ratio()),
                     with_commas(figures.score.undetected())});
  }
  std::ranges::for_each(table,
                        [&](std::vector<std::string>& row) { row.resize(with_score ? 5 : 3); });
  return render_table(table, style) + "\n";
}

std::string render_tests(const RunResult& result) {
  return (result.scope.empty() ? "" : labelled_row("Scope", printable(result.scope))) +
         labelled_row("Tests", replace_all(printable(describe_tests(result)), ";\n",
                                           "\n" + std::string(16, ' ')));
}

std::string render_ratio(Ratio ratio, std::string_view unit, const Style& style) {
  return fmt::format("{}  {} of {} {}", style.bold(fmt::format("{:>6}", format_percent(ratio))),
                     with_commas(ratio.part), with_commas(ratio.total), unit);
}

std::string render_measures(const RunResult& result, const Figures& figures, const Style& style) {
  return render_tests(result) + render_fidelity(result.inspected, style) +
         labelled_row("Line coverage", render_ratio(figures.lines, "lines", style)) +
         labelled_row("Branch coverage", render_ratio(figures.branches, "branches", style));
}

std::string render_parts(const char* title, const NamedScores& scores) {
  std::string text;
  for (const auto& [name, score] : scores) {
    text += labelled_row(text.empty() ? title : "",
                         render_ratio(score.ratio(), printable(name), Style()));
  }
  return text;
}

std::string render_score(const RunResult& result, const Score& score, const Style& style) {
  const std::string part = describe_part(result);
  const std::string scope = result.chosen_from > 0 && part.empty()
                                ? fmt::format(", chosen from {}", with_commas(result.chosen_from))
                                : "";
  std::string text = labelled_row(score_title(result),
                                  render_ratio(score.ratio(), "mutants detected" + scope, style));
  text +=
      part.empty() ? "" : labelled_row("", replace_all(part, "; ", ";\n" + std::string(16, ' ')));
  if (score.judged > 0) {
    text += labelled_row(
        "", render_ratio(score.ratio_without_judgments(), "without the judgments", Style()));
  }
  const NamedScores levels = scores_by_evidence(result);
  const bool is_all_generic = levels.size() == 1 && levels[0].first == "generic";
  return text + labelled_row("", format_statuses(score)) +
         (is_all_generic ? "" : render_parts("By evidence", levels)) +
         render_parts("By group", scores_by_group(result)) + render_unchecked(result);
}

std::string render_footer(const RunResult& result, const Style& style) {
  std::string text = render_left_out(result) + style.dim(line_rule) + "\n";
  for (const std::string& warning : result.warnings) {
    text += fmt::format("{} {}\n", style.yellow("Warning:"), printable(warning));
  }
  return text;
}

} // namespace

std::string render_gates(const Review& review) {
  std::string text;
  for (const GateResult& gate : review.gates) {
    text += fmt::format("{}{}  {}: {}\n", text.empty() ? "\n" : "",
                        gate.passed ? review.style.green("Passed") : review.style.red("FAILED"),
                        gate.gate, printable(gate.detail));
  }
  return text;
}

std::string render_left_out(const RunResult& result) {
  const auto mutants = ignored_by_reason(result);
  const auto files = left_out_by_reason(result);
  const std::string lines = printable(some_of(places_without_mutant(result), 10));
  return (lines.empty() ? "" : labelled_row("With no mutant", lines)) +
         (mutants.empty() ? "" : labelled_row("Ignored mutants", format_counts(mutants))) +
         (files.empty() ? "" : labelled_row("Files left out", format_counts(files)));
}

/// The undetected mutants as diffs, a table by file, and the figures last, where they stay in view.
std::string render_terminal(const Review& review) {
  const RunResult& result = review.result;
  if (review.has_nothing_to_score()) {
    return printable(summary_of(review).front()) + "\n";
  }
  const Figures figures = figures_of(result);
  const Style& style = review.style;
  return render_undetected(review, figures.score) + render_errors(result, style) +
         (result.chosen_from > 0 ? "" : render_files(result, true, style)) +
         render_measures(result, figures, style) + render_score(result, figures.score, style) +
         render_memory(review) + render_footer(result, style) +
         render_matrix(result, review.most_survivors ? usual_survivors : SIZE_MAX, style) +
         (result.comparison.empty() ? "" : "\n") + render_comparison(result, 0, style) +
         render_since(review, figures) + render_scoring_changes(review.scoring_changes, style) +
         render_gates(review);
}

std::string render_coverage(const RunResult& result, const Style& style) {
  return render_files(result, false, style) + render_measures(result, figures_of(result), style) +
         render_footer(result, style);
}

} // namespace assay
