// GitHub-flavoured Markdown, short enough for a comment on a pull request.
#include "analysis/survivors.h"
#include "reports/mutation/formats.h"
#include "reports/mutation/markdown_quality.h"
#include "reports/mutation/markdown_text.h"
#include "reports/mutation/quality_summary.h"
#include "reports/mutation/remarks.h"
#include "reports/mutation/wording.h"
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace assay {
namespace {

using namespace markdown;

/// GitHub takes 65,536 characters.
constexpr std::size_t longest_comment = 60'000;
constexpr std::size_t survivors_in_view = 5;

class MarkdownWriter {
public:
  explicit MarkdownWriter(const Review& review)
      : review_(review), result_(review.result), figures_(figures_of(result_)), remarks_(review) {}

  std::string write() const {
    if (review_.has_nothing_to_score()) {
      return fmt::format("## Mutation testing\n\n{}\n", text(summary_of(review_).front()));
    }
    const std::string head = "## " + verdict() + "\n\n";
    const std::string tail =
        figures() +
        folded("Gates, warnings and all figures",
               notices() + section_on_scoring_changes(review_.scoring_changes) +
                   table_of_figures()) +
        folded("Suites", section_on_suites(result_)) + newly_killed() + without_mutant() +
        unchecked() + section_on_assertions(result_) + section_on_worth(result_) +
        table_of_files() + footer();
    return head +
           survivors(longest_comment - std::min(longest_comment, head.size() + tail.size())) + tail;
  }

private:
  std::string verdict() const {
    std::vector<std::string> failed;
    for (const GateResult& gate : review_.gates) {
      failed.insert(failed.end(), gate.passed ? 0 : 1, code(gate.gate));
    }
    std::string gaps = review_.findings.empty()
                           ? "the tests detect every mutant that counts"
                           : "the tests have " + count_of(review_.findings.size(), "gap");
    if (review_.scoring_changes && !review_.scoring_changes->changes.empty()) {
      gaps += ", and what is scored has changed";
    }
    if (!failed.empty()) {
      return fmt::format("❌ Fails {}: {}", join(failed, ", "), gaps);
    }
    return review_.gates.empty() ? "Mutation testing: " + gaps : "✅ Passes: " + gaps;
  }

  std::string figures() const {
    const std::string part = describe_part(result_);
    return fmt::format(
        "**{} {}, line coverage {}.**{}{}{}\n\n", score_title(result_),
        format_percent(figures_.score.ratio()), format_percent(figures_.lines),
        result_.scope.empty() ? "" : fmt::format(" Scope: {}.", text(result_.scope)),
        part.empty() ? "" : " " + part,
        result_.warnings.empty() ? "" : " ⚠️ " + count_of(result_.warnings.size(), "warning") + ".");
  }

  std::string notices() const {
    std::string lines;
    for (const GateResult& gate : review_.gates) {
      lines += fmt::format("- {} {}: {}.\n", gate.passed ? "✅ Passed" : "❌ **Failed**",
                           code(gate.gate), text(gate.detail));
    }
    for (const std::string& warning :
         std::span(result_.warnings).first(std::min(result_.warnings.size(), longest_list))) {
      lines += fmt::format("- ⚠️ **Warning:** {}\n", text(warning));
    }
    return lines.empty() ? "" : lines + and_more(longest_list, result_.warnings.size()) + "\n";
  }

  std::string table_of_figures() const {
    const bool compares = review_.since && review_.since->figures_compare;
    const EarlierResult before = compares ? EarlierResult{{},
                                                          review_.since->before.lines,
                                                          review_.since->before.branches,
                                                          review_.since->before.score}
                                          : EarlierResult();
    std::string table =
        compares ? "| | | change | |\n|---|--:|--:|---|\n" : "| | | |\n|---|--:|---|\n";
    const auto add = [&](const std::string& label, Ratio now, const std::string& detail,
                         Ratio then = {}) {
      table += fmt::format("| {} | {} |{} {} |\n", label, format_percent(now),
                           compares ? " " + format_change(then, now) + " |" : "", detail);
    };
    if (const Fidelity fidelity = fidelity_of(result_.inspected); !fidelity.tests.empty()) {
      add("**Fidelity**", fidelity.ratio(),
          why_no_fidelity(fidelity) + "assertions: " + format_grades(fidelity));
    }
    add("**Line coverage**", figures_.lines, format_part(figures_.lines) + " lines", before.lines);
    add("**Branch coverage**", figures_.branches, format_part(figures_.branches) + " branches",
        before.branches);
    add("**" + score_title(result_) + "**", figures_.score.ratio(),
        format_part(figures_.score.ratio()) + " mutants detected", before.score);
    if (figures_.score.judged > 0) {
      add("without the judgments", figures_.score.ratio_without_judgments(),
          format_part(figures_.score.ratio_without_judgments()));
    }
    for (const auto& [level, score] : scores_by_evidence(result_)) {
      add(fmt::format("{} ({})", level, meaning_of_evidence(level)), score.ratio(),
          format_part(score.ratio()));
    }
    const NamedScores groups = scores_by_group(result_);
    for (const auto& [group, score] :
         std::span(groups).first(std::min(groups.size(), 2 * longest_list))) {
      add("group " + code_cell(group), score.ratio(), format_part(score.ratio()));
    }
    return fmt::format("{}\n- Tests: {}.\n- Mutants: {}.\n{}{}\n", table,
                       text(describe_tests(result_, 2)),
                       figures_.score.counts.empty() ? "none" : format_statuses(figures_.score),
                       memory(), review_.since ? "- " + describe_since(*review_.since) + "\n" : "");
  }

  std::string memory() const {
    std::string lines;
    for (const std::string& line : review_.memory_lines()) {
      lines += "- " + text(line) + ".\n";
    }
    return lines;
  }

  std::string survivor(const Finding& finding) const {
    const Mutant& mutant = finding.lead().mutant;
    const MutantResult* witnessed = finding.witnessed();
    std::string entry =
        fmt::format("**{}**{} · {} · {}\n", code(fmt::format("{}:{}", mutant.file, mutant.line)),
                    mutant.function.empty() ? "" : " in " + code(mutant.function),
                    text(kind_of(mutant)), code(mutant.id));
    entry += diff_of(mutant, result_);
    // The first remark is ours, so no user's text can begin a list or a heading.
    for (const std::string& remark : remarks_.on(finding)) {
      entry += text(remark) + " ";
    }
    return fmt::format(
        "{}\n\n{}", trim(entry),
        witnessed != nullptr ? folded("Its witness", block("cpp", witnessed->witness->test)) : "");
  }

  std::string survivors(std::size_t room) const {
    const std::size_t all = figures_.score.undetected();
    if (all == 0) {
      return "";
    }
    std::string in_view;
    std::string more;
    std::size_t shown = 0;
    std::size_t covered = 0;
    for (const Finding& finding : review_.findings_to_show()) {
      const std::string entry = survivor(finding);
      if (in_view.size() + more.size() + entry.size() > room) {
        break;
      }
      (shown++ < survivors_in_view ? in_view : more) += entry;
      covered += finding.mutants.size();
    }
    return fmt::format(
        "The tests still pass with each of these changes.{}\n\n{}{}",
        covered < all ? fmt::format(" These findings stand for {} of {}.", with_commas(covered),
                                    count_of(all, "undetected mutant"))
                      : "",
        in_view,
        folded(fmt::format("The next {}", shown - std::min(shown, survivors_in_view)), more));
  }

  std::string newly_killed() const {
    const std::vector<const MutantResult*> all =
        review_.since ? review_.since->newly_killed : std::vector<const MutantResult*>();
    std::string list;
    for (const MutantResult* one : std::span(all).first(std::min(all.size(), longest_list))) {
      list += fmt::format("- {}\n", in_a_line(one->mutant));
    }
    return folded("Newly killed: " + with_commas(all.size()),
                  list + and_more(longest_list, all.size()));
  }

  std::string without_mutant() const {
    const std::vector<std::string> all = places_without_mutant(result_);
    std::string list;
    for (const std::string& place : std::span(all).first(std::min(all.size(), longest_list))) {
      list += fmt::format("- {}\n", code(place));
    }
    return folded("Changed lines with no mutant", list + and_more(longest_list, all.size()));
  }

  std::string unchecked() const {
    const std::vector<UncheckedFunction> all = unchecked_functions(result_);
    std::string list;
    for (const auto& [function, proof] : std::span(all).first(std::min(all.size(), longest_list))) {
      list += fmt::format("- {} at {}\n", code(function->name),
                          code(fmt::format("{}:{}", proof->mutant.file, proof->mutant.line)));
    }
    return folded(count_of(all.size(), "function") + " whose whole body can go unnoticed",
                  list + and_more(longest_list, all.size()));
  }

  std::string table_of_files() const {
    const std::map<std::string, Figures> by_file = figures_by_file(result_);
    std::vector<std::pair<std::string, Figures>> files(by_file.begin(), by_file.end());
    std::ranges::stable_sort(files, std::greater(), [](const auto& file) {
      return file.second.score.count(Status::survived);
    });
    std::string table = "| file | line coverage | mutation score | run, not noticed | not reached "
                        "|\n|---|--:|--:|--:|--:|\n";
    for (const auto& [name, figures] :
         std::span(files).first(std::min(files.size(), longest_list))) {
      table += fmt::format("| {} | {} | {} | {} | {} |\n", code_cell(name),
                           format_percent(figures.lines), format_percent(figures.score.ratio()),
                           figures.score.count(Status::survived),
                           figures.score.count(Status::no_coverage));
    }
    return files.size() < 2 ? ""
                            : folded("Files, by the mutants that ran unnoticed",
                                     table + and_more(longest_list, files.size()));
  }

  static std::string footer() {
    return "<sub>Coverage shows that code ran. The mutation score is the share of deliberate "
           "faults that the tests "
           "noticed. `assay show ID` explains one.</sub>\n";
  }

  const Review& review_;
  const RunResult& result_;
  Figures figures_;
  Remarks remarks_;
};

} // namespace

std::string render_markdown(const Review& review) {
  return MarkdownWriter(review).write();
}

} // namespace assay
