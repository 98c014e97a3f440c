#include "reports/mutation/remarks.h"

#include "analysis/survivors.h"
#include "reports/mutation/finding_wording.h"
#include "reports/mutation/quality_summary.h"
#include "reports/mutation/wording.h"
#include "support/text.h"

#include <fmt/format.h>

namespace assay {
namespace {

std::string list_scores(const NamedScores& scores) {
  std::vector<std::string> parts;
  for (const auto& [name, score] : scores) {
    parts.push_back(fmt::format("{} {}", name, format_part(score.ratio())));
  }
  return join(parts, ", ");
}

} // namespace

Remarks::Remarks(const Review& review) : review_(review) {
  for (const UncheckedFunction& unchecked : unchecked_functions(review.result)) {
    take_unchecked_body_.insert(unchecked.proof);
  }
  if (review.since) {
    newly_surviving_.insert(review.since->newly_surviving.begin(),
                            review.since->newly_surviving.end());
  }
}

std::vector<std::string> Remarks::on(const MutantResult& one) const {
  return on(Finding{Gap::statement, {&one}});
}

std::vector<std::string> Remarks::on(const Finding& finding) const {
  const MutantResult& one = finding.lead();
  std::vector<std::string> remarks{as_sentence(describe_gap(finding))};
  if (const std::string extent = describe_extent(finding); !extent.empty()) {
    remarks.push_back(as_sentence(extent));
  }
  if (finding.gap != Gap::function_unchecked && take_unchecked_body_.contains(&one)) {
    remarks.emplace_back("The function's whole body can go unnoticed.");
  }
  if (newly_surviving_.contains(&one)) {
    const std::string earlier = review_.since->earlier(one);
    remarks.push_back(earlier == "new" ? "New since the baseline."
                                       : "In the baseline it was " + earlier + ".");
  }
  if (!one.mutant.simulates.empty()) {
    remarks.push_back("It simulates: " + story_of(one.mutant));
  }
  if (one.witness) {
    remarks.push_back(one.has_witness()
                          ? fmt::format("A test that kills it has been written: 'assay show {}'.",
                                        shell_quote(one.mutant.id))
                          : as_sentence(describe_witness(*one.witness)));
  }
  if (one.judgment) {
    remarks.push_back(as_sentence(describe_judgment(one)));
  }
  if (const MutantResult* other = finding.witnessed(); other != nullptr && other != &one) {
    remarks.push_back(
        fmt::format("A test that kills another of them has been written: 'assay show {}'.",
                    shell_quote(other->mutant.id)));
  }
  return remarks;
}

std::string Remarks::describe(const MutantResult& one, const std::vector<std::string>& remarks) {
  constexpr std::size_t longest = 60;
  const Edit& edit = one.mutant.edits.front();
  const std::string original = in_brief(edit.original, longest);
  const std::string replacement = in_brief(edit.replacement, longest);
  const std::size_t others = one.mutant.edits.size() - 1;
  return valid_utf8(fmt::format(
      "The tests pass {}{}. {}",
      replacement.empty() ? fmt::format("without `{}`", original)
                          : fmt::format("with `{}` in place of `{}`", replacement, original),
      others > 0 ? ", and " + count_of(others, "more edit") : "", join(remarks, " ")));
}

std::string describe_tests(const RunResult& result, std::size_t most_names) {
  std::string text =
      fmt::format("{} of {} ran and passed{}", with_commas(result.tests_ran),
                  with_commas(result.tests_expected),
                  result.suites.empty() ? "" : " (suite " + join(result.suites, ", ") + ")");
  std::map<std::string, std::vector<std::string>> by_reason;
  for (const OmittedTest& omitted : result.omitted_tests) {
    by_reason[omitted.reason].push_back(omitted.name);
  }
  for (const auto& [reason, names] : by_reason) {
    text +=
        fmt::format(";\n{} {}: {}", with_commas(names.size()), reason, some_of(names, most_names));
  }
  return text;
}

std::string describe_since(const SinceEarlier& since) {
  return fmt::format(
      "Since the baseline: {} newly surviving, {} newly killed.{}",
      with_commas(since.newly_surviving.size()), with_commas(since.newly_killed.size()),
      since.figures_compare ? ""
                            : " The figures are not compared, since one run covers only a part.");
}

std::string Remarks::describe_with_command(const Finding& finding) const {
  return fmt::format("{} To see it: {}", describe(finding),
                     reproduce_command(finding.lead().mutant, review_.result.suites));
}

Severity severity_of(const MutantResult& one) {
  if (one.mutant.evidence == "empirical") {
    return Severity::real_defect;
  }
  return one.status() == Status::survived ? Severity::survivor : Severity::unreached;
}

std::vector<std::string> summary_of(const Review& review) {
  const RunResult& result = review.result;
  const Figures figures = figures_of(result);
  const Score& score = figures.score;
  std::vector<std::string> lines;
  const auto add = [&](const std::string& label, const std::string& text) {
    if (!text.empty()) {
      lines.push_back(valid_utf8(as_sentence(fmt::format("{}: {}", label, text))));
    }
  };
  const std::string without_mutant = some_of(places_without_mutant(result), 10);
  if (review.has_nothing_to_score()) {
    add("Nothing to score", result.scope + (without_mutant.empty() ? "" : ": " + without_mutant));
    return lines;
  }
  add("Scope", result.scope);
  add("Changed lines with no mutant", without_mutant);
  add("Tests", replace_all(describe_tests(result), "\n", " "));
  add("Coverage", fmt::format("{} of lines, {} of branches", format_percent(figures.lines),
                              format_percent(figures.branches)));
  add(score_title(result), fmt::format("{}, {} ({})", format_percent(score.ratio()),
                                       format_part(score.ratio()), format_statuses(score)));
  if (const std::string part = describe_part(result); !part.empty()) {
    lines.push_back(part);
  }
  add("Without the judgments",
      score.judged > 0 ? format_percent(score.ratio_without_judgments()) : "");
  add("By evidence", list_scores(scores_by_evidence(result)));
  add("By group", list_scores(scores_by_group(result)));
  for (const std::string& line : review.memory_lines()) {
    add("Memory", line);
  }
  if (review.since) {
    lines.push_back(describe_since(*review.since));
  }
  for (const GateResult& gate : review.gates) {
    add(gate.passed ? "Passed" : "Failed", gate.gate + ": " + gate.detail);
  }
  if (review.scoring_changes && !review.scoring_changes->changes.empty()) {
    add("Warning", describe_scoring_changes(*review.scoring_changes));
  }
  for (const std::string& warning : result.warnings) {
    add("Warning", warning);
  }
  return lines;
}

} // namespace assay
