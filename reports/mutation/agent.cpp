// For a coding agent: as many of the most valuable survivors as fit, each with all that it takes to
// write the test.
#include "analysis/survivors.h"
#include "reports/mutation/formats.h"
#include "reports/mutation/markdown_text.h"
#include "reports/mutation/quality_summary.h"
#include "reports/mutation/remarks.h"
#include "reports/mutation/test_guide.h"
#include "reports/mutation/wording.h"
#include "support/line_index.h"
#include "support/mapped.h"
#include "support/text.h"

#include <algorithm>
#include <span>

namespace assay {
namespace {

constexpr std::uint32_t most_source_lines = 40;
constexpr std::size_t most_tests = 3;
constexpr std::size_t most_scoring_changes = 5;

class AgentWriter {
public:
  explicit AgentWriter(const Review& review)
      : review_(review), result_(review.result), remarks_(review), guide_(review),
        lines_run_by_(result_.tests.size()) {
    for (const InspectedTest& test : result_.inspected) {
      std::ranges::for_each(test.runs_as, [&](TestIndex one) { declared_.emplace(one, &test); });
    }
    for (const auto& [name, file] : result_.files) {
      for (const CoverageItem& item : file.lines) {
        std::ranges::for_each(item.tests, [&](TestIndex test) { ++lines_run_by_[test]; });
      }
    }
  }

  std::string write() {
    if (review_.has_nothing_to_score()) {
      return summary_of(review_).front() + "\n";
    }
    const std::size_t all = figures_of(result_).score.undetected();
    const std::string head = header();
    const std::size_t fixed = head.size() + footer(all, all + 1).size();
    const std::size_t room = review_.most_bytes - std::min(review_.most_bytes, fixed);
    std::string survivors;
    std::string check = "To check just these, in seconds: `" + command();
    std::size_t shown = 0;
    std::size_t covered = 0;
    for (const Finding& finding : review_.findings_to_show()) {
      const Mutant& lead = finding.lead().mutant;
      const std::string flag = is_of_change() ? "" : " --mutant " + shell_quote(lead.id);
      const std::size_t used = survivors.size() + check.size() + flag.size() + 4;
      // One that is too long leaves its room to the next.
      if (const std::string entry = survivor(finding, shown + 1); used + entry.size() <= room) {
        survivors += entry + guidance(finding, room - used - entry.size()) + "\n";
        check += flag;
        printed_.insert(excerpt_for(lead));
        ++shown;
        covered += finding.mutants.size();
      }
    }
    survivors += contains(check, " --mutant ") ? check + "`\n\n" : "";
    const std::string weak = weak_tests();
    const std::string whole = head + survivors +
                              (survivors.size() + weak.size() <= room ? weak : "") +
                              footer(covered, all);
    return whole.size() <= review_.most_bytes
               ? whole
               : whole.substr(0, whole.rfind('\n', review_.most_bytes - 1) + 1);
  }

private:
  struct Excerpt {
    std::string file;
    std::uint32_t first = 0;
    std::uint32_t last = 0;
    auto operator<=>(const Excerpt&) const = default;
  };

  std::string header() const {
    const Figures figures = figures_of(result_);
    std::string text = fmt::format(
        "# {} {} ({}), line coverage {}, fidelity {}\n\n", score_title(result_),
        format_percent(figures.score.ratio()), format_part(figures.score.ratio()),
        format_percent(figures.lines), format_percent(fidelity_of(result_.inspected).ratio()));
    if (const std::string part = describe_part(result_); !part.empty()) {
      text += part + "\n\n";
    }
    for (const GateResult& gate : review_.gates) {
      text += gate.passed
                  ? ""
                  : on_one_line(fmt::format("FAILED {}: {}.", gate.gate, gate.detail)) + "\n\n";
    }
    if (review_.scoring_changes && !review_.scoring_changes->changes.empty()) {
      const std::vector<ScoringChange>& moved = review_.scoring_changes->changes;
      text += fmt::format(
          "WARNING: {}. The score cannot be compared until this is undone or reviewed.\n",
          on_one_line(describe_scoring_changes(*review_.scoring_changes)));
      for (const ScoringChange& one :
           std::span(moved).first(std::min(moved.size(), most_scoring_changes))) {
        text += on_one_line(
                    fmt::format("- {}: {}: {}", one.place, one.kind, in_brief(one.detail, 120))) +
                "\n";
      }
      text += "\n";
    }
    return text + (figures.score.undetected() == 0
                       ? "The tests detect every mutant that counts.\n\n"
                       : fmt::format("The tests still pass with each fault below. Write tests that "
                                     "fail with it, taking expected values from the requirements. "
                                     "Change only tests, then run {} again.\n\n",
                                     markdown::code(command())));
  }

  /// Such a run is as quick as one on chosen mutants.
  bool is_of_change() const { return !result_.scope.empty() && !result_.reference.empty(); }

  /// So that the next run scores the same tests on the same code.
  std::string command() const {
    std::string text = "assay run";
    text += is_of_change() ? " --diff " + shell_quote(result_.reference) : "";
    for (const std::string& suite : result_.suites) {
      text += " --suite " + shell_quote(suite);
    }
    return text;
  }

  static std::string footer(std::size_t shown, std::size_t all) {
    return shown < all
               ? fmt::format(
                     "Shown: {} of {} undetected mutants. `--max-bytes` and `--all` give more.\n",
                     shown, all)
               : "";
  }

  /// The function, or of a long one the part around the mutant.
  Excerpt excerpt_for(const Mutant& mutant) const {
    const LineIndex index(result_.files.at(mutant.file).text);
    const FunctionSpan* function = function_of(mutant, result_);
    const std::uint32_t first =
        function != nullptr ? index.line_of(function->span.begin) : mutant.line;
    const std::uint32_t last =
        function != nullptr ? index.line_of(function->span.end - 1) : mutant.line;
    if (last - first < most_source_lines) {
      return {mutant.file, first, last};
    }
    return {mutant.file,
            std::max(first + (most_source_lines / 2), mutant.line) - (most_source_lines / 2),
            std::min(last, mutant.line + (most_source_lines / 4))};
  }

  std::string source_of(const Excerpt& excerpt) const {
    const auto lines = split_lines(without_mark(result_.files.at(excerpt.file).text));
    std::string text;
    for (std::uint32_t line = excerpt.first;
         line <= std::min<std::size_t>(excerpt.last, lines.size()); ++line) {
      text += fmt::format("{:>4} {}\n", line, on_one_line(lines[line - 1].substr(0, 200)));
    }
    return markdown::block("cpp", text);
  }

  /// Those that reach it, or else the nearest line that any test runs; the narrowest first.
  std::vector<TestIndex> nearest_tests(const MutantResult& one) const {
    std::vector<TestIndex> tests = one.exposure.reached_by;
    std::int64_t best = INT64_MAX;
    for (const CoverageItem& item : result_.files.at(one.mutant.file).lines) {
      const std::int64_t distance = std::abs(std::int64_t{item.line} - one.mutant.line);
      if (one.exposure.reached_by.empty() && !item.tests.empty() && distance < best) {
        best = distance;
        tests = item.tests;
      }
    }
    std::ranges::stable_sort(tests, {}, [&](TestIndex test) { return lines_run_by_[test]; });
    tests.resize(std::min(tests.size(), most_tests));
    return tests;
  }

  std::string describe_test(TestIndex test) const {
    const auto found = declared_.find(test);
    const std::string name = in_brief(result_.tests[test], 100);
    return found == declared_.end()
               ? name
               : fmt::format("{} ({}:{})", name, found->second->file, found->second->line);
  }

  std::string survivor(const Finding& finding, std::size_t number) const {
    const MutantResult& one = finding.lead();
    const Mutant& mutant = one.mutant;
    const Excerpt excerpt = excerpt_for(mutant);
    const std::vector<std::string> tests =
        mapped(nearest_tests(one), [&](TestIndex test) { return describe_test(test); });
    return fmt::format(
        "{}\n\n{}{}{}\n{}\n",
        on_one_line(fmt::format("## {}. {}:{}{} (mutant {})", number, mutant.file, mutant.line,
                                mutant.function.empty() ? "" : " in " + mutant.function,
                                mutant.id)),
        printed_.contains(excerpt) ? "" : source_of(excerpt), markdown::diff_of(mutant, result_),
        on_one_line("Why it survived: " + in_brief(join(remarks_.on(finding), " "), 600)),
        on_one_line("Nearest tests: " + (tests.empty() ? "none" : join(tests, ", "))));
  }

  /// As much as fits in `room`: how to get there, a witness, and a test to take as a model.
  std::string guidance(const Finding& finding, std::size_t room) {
    std::string text;
    const auto add = [&](const std::string& part) {
      const bool fits = text.size() + part.size() <= room;
      text += fits ? part : "";
      return fits;
    };
    const std::vector<std::string> route = guide_.route_to(finding.lead().mutant);
    if (route.size() > 1) {
      add(on_one_line("Reach it through: " + join(route, " -> ")) + "\n");
    }
    if (const MutantResult* witnessed = finding.witnessed()) {
      add("This test kills it, and pins today's behaviour:\n" +
          markdown::block("cpp", witnessed->witness->test));
    }
    const InspectedTest* model =
        guide_.model_for(route.empty() ? "" : route[0], nearest_tests(finding.lead()));
    if (model == nullptr || !add(on_one_line(fmt::format("Add the test to {}, like {} (line {})",
                                                         model->file, model->name, model->line)) +
                                 "\n")) {
      return text;
    }
    const std::string registration = guide_.registration_of(*model);
    if (!files_with_model_.contains(model->file) &&
        add(markdown::block("cpp", guide_.source_of(*model)) +
            (registration.empty() ? ""
                                  : on_one_line("Make it run, as in " + registration) + "\n"))) {
      files_with_model_.insert(model->file);
    }
    return text;
  }

  std::string weak_tests() const {
    std::vector<std::string> names;
    for (const InspectedTest& test : result_.inspected) {
      if (test.verdict() == TestVerdict::empty || test.verdict() == TestVerdict::vacuous) {
        names.push_back(fmt::format("{} ({}:{})", test.name, test.file, test.line));
      }
    }
    return names.empty()
               ? ""
               : on_one_line("Tests that cannot fail an assertion: " + some_of(names, 5)) + "\n\n";
  }

  const Review& review_;
  const RunResult& result_;
  Remarks remarks_;
  TestGuide guide_;
  std::vector<std::size_t> lines_run_by_;
  std::map<TestIndex, const InspectedTest*> declared_;
  std::set<Excerpt> printed_;
  std::set<std::string> files_with_model_; ///< One of their tests has been printed.
};

} // namespace

std::string render_agent(const Review& review) {
  return AgentWriter(review).write();
}

} // namespace assay
