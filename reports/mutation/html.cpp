// One page that needs no network. The scripts in page/ draw it from the data that is written here,
// whose shape page/data.js declares.
#include "analysis/findings.h"
#include "reports/mutation/diff.h"
#include "reports/mutation/finding_wording.h"
#include "reports/mutation/formats.h"
#include "reports/mutation/json.h"
#include "reports/mutation/quality_summary.h"
#include "reports/mutation/remarks.h"
#include "reports/mutation/trail.h"
#include "reports/mutation/wording.h"
#include "support/line_index.h"
#include "support/mapped.h"
#include "support/text.h"

#include <algorithm>

#include <llvm/ADT/UniqueVector.h>

namespace assay {

namespace embedded {
std::string_view html_page();
std::string_view html_colours();
std::string_view html_style();
std::string_view html_script();
} // namespace embedded

namespace {

/// First, count, first, count, …
std::vector<TestIndex> as_runs(const std::vector<TestIndex>& tests) {
  std::vector<TestIndex> runs;
  for (const TestIndex test : tests) {
    if (!runs.empty() && runs[runs.size() - 2] + runs.back() == test) {
      ++runs.back();
    } else {
      runs.insert(runs.end(), {test, 1});
    }
  }
  return runs;
}

/// The lines of code that a run on a change scored, by file. A result does not list them, but it
/// has coverage and mutants of no others. Only a mutant that spans lines may reach beyond them.
std::map<std::string, std::set<std::uint32_t>> lines_in_scope(const RunResult& result) {
  if (result.scope.empty()) {
    return {};
  }
  const auto spans_lines = [](const Edit& edit) { return contains(edit.original, "\n"); };
  auto lines = result.lines_without_mutant;
  for (const auto& [name, file] : result.files) {
    for (const auto* items : {&file.lines, &file.branches}) {
      for (const CoverageItem& item : *items) {
        lines[name].insert(item.line);
      }
    }
  }
  for (const MutantResult& one : result.mutants) {
    const Mutant& mutant = one.mutant;
    if (mutant.is_undone_hunk()) {
      for (const Hunk& hunk : hunks_of(mutant, texts_of(result))) {
        for (std::uint32_t i = 0; i < hunk.removed.size(); ++i) {
          lines[hunk.file].insert(hunk.first_line + i);
        }
      }
    } else if (!mutant.is_from_catalog() && std::ranges::none_of(mutant.edits, spans_lines)) {
      lines[mutant.file].insert(mutant.line);
    }
  }
  return lines;
}

class PageData {
public:
  explicit PageData(const Review& review) : review_(review), result_(review.result) {
    words_.insert("");
    for (const MutantResult* one : ranked_survivors(findings_)) {
      ranks_.emplace(one, ranks_.size() + 1);
    }
    for (const UncheckedFunction& unchecked : unchecked_functions(result_)) {
      unchecked_.insert(unchecked.function);
    }
    for (const auto* list :
         review.since ? std::vector{&review.since->newly_surviving, &review.since->newly_killed}
                      : std::vector<const std::vector<const MutantResult*>*>()) {
      changed_.insert(list->begin(), list->end());
    }
  }

  OrderedJson write() {
    OrderedJson data{{"project", review_.project.filename().string()},
                     {"summary", json_of_summary(review_)},
                     {"nothingToScore", review_.has_nothing_to_score()},
                     {"scoreTitle", score_title(result_)},
                     {"part", describe_part(result_)},
                     {"reproduce", reproduce_command({.id = "ID"}, result_.suites)},
                     {"tests", result_.tests},
                     {"files", OrderedJson::array()},
                     {"mutants", OrderedJson::array()}};
    data["comparisonTable"] = comparison_table(figures_by_suite(result_));
    OrderedJson& runs_as = data["runsAs"] = OrderedJson::array();
    for (const InspectedTest& test : result_.inspected) {
      runs_as.push_back(test.runs_as);
    }
    for (const std::string& level : evidence_levels()) {
      data["evidence"][level] = meaning_of_evidence(level);
    }
    OrderedJson& files = data["files"];
    for (const auto& [name, file] : result_.files) {
      file_numbers_[name] = files.size();
      files.push_back(file_of(name, file));
    }
    OrderedJson& mutants = data["mutants"];
    for (const MutantResult& one : result_.mutants) {
      mutants.push_back(mutant_of(one));
    }
    data["findings"] = mapped(findings_, [&](const Finding& one) { return finding_of(one); });
    data["words"] = std::vector(words_.begin(), words_.end());
    data["testSets"] = std::vector(test_sets_.begin(), test_sets_.end());
    return data;
  }

private:
  unsigned word(const std::string& text) { return words_.insert(text) - 1; }

  OrderedJson file_of(const std::string& name, const FileResult& file) {
    const LineIndex index(file.text);
    OrderedJson lines = OrderedJson::array();
    OrderedJson branches = OrderedJson::array();
    OrderedJson functions = OrderedJson::array();
    for (const CoverageItem& item : file.lines) {
      lines.push_back({item.line, item.covered, test_sets_.insert(as_runs(item.tests)) - 1});
    }
    for (const CoverageItem& item : file.branches) {
      branches.push_back({item.line, item.covered});
    }
    for (const FunctionSpan& function : file.functions) {
      functions.push_back({{"name", function.name},
                           {"first", index.line_of(function.span.begin)},
                           {"last", index.line_of(function.span.end - 1)},
                           {"unchecked", unchecked_.contains(&function)}});
    }
    return {{"name", name},           {"text", without_mark(file.text)},
            {"lines", lines},         {"branches", branches},
            {"functions", functions}, {"inScope", in_scope_[name]}};
  }

  /// The page has the lines that are removed, so only their number is written.
  OrderedJson hunks_for(const Mutant& mutant) {
    OrderedJson hunks = OrderedJson::array();
    for (const Hunk& hunk : hunks_of(mutant, texts_of(result_))) {
      hunks.push_back(
          {file_numbers_.at(hunk.file), hunk.first_line, hunk.removed.size(), hunk.added});
    }
    return hunks;
  }

  OrderedJson mutant_of(const MutantResult& one) {
    const Mutant& mutant = one.mutant;
    const FunctionSpan* function = function_of(mutant, result_);
    const auto rank = ranks_.find(&one);
    const auto trail = result_.trails.find(mutant.id);
    OrderedJson row{
        mutant.id,
        file_numbers_.at(mutant.file),
        mutant.line,
        function != nullptr ? function - result_.files.at(mutant.file).functions.data() : -1,
        rank != ranks_.end() ? rank->second : 0,
        test_sets_.insert(as_runs(one.exposure.reached_by)) - 1,
        one.exposure.compares_values ? std::int64_t{one.exposure.infected_by} : -1,
        hunks_for(mutant),
        word(name_of(one.status())),
        word(is_undetected(one.status()) ? name_of(cause_of(one)) : ""),
        word(why(one)),
        word(kind_of(mutant)),
        word(mutant.evidence),
        word(some_of(one.verdict.killed_by, 5)),
        word(mutant.group),
        word(story_of(mutant)),
        word(describe_judgment(one)),
        word(changed_.contains(&one) ? review_.since->earlier(one) : ""),
        word(one.witness ? describe_witness(*one.witness) : ""),
        word(one.witness ? one.witness->test : ""),
        word(trail != result_.trails.end() ? join(describe_trail(trail->second), " ") : "")};
    while (row.back() == 0) { // Most of the last words are empty.
      row.erase(row.size() - 1);
    }
    return row;
  }

  OrderedJson finding_of(const Finding& finding) {
    return {word(name_of(finding.gap)), word(describe_gap(finding)),
            mapped(finding.mutants,
                   [&](const MutantResult* one) { return one - result_.mutants.data(); })};
  }

  const Review& review_;
  const RunResult& result_;
  std::vector<Finding> findings_ = review_.every_finding();
  std::map<std::string, std::set<std::uint32_t>> in_scope_ = lines_in_scope(result_);
  std::map<const MutantResult*, std::size_t> ranks_;
  std::set<const FunctionSpan*> unchecked_;
  std::set<const MutantResult*> changed_;
  std::map<std::string, std::size_t> file_numbers_;
  // Many mutants share their reasons and their tests, so the page has each once. Ids are from 1.
  llvm::UniqueVector<std::string> words_;
  llvm::UniqueVector<std::vector<TestIndex>> test_sets_;
};

} // namespace

std::string render_html(const Review& review) {
  // Without `<`, nothing in the data can end its element or begin a comment.
  const std::string data =
      replace_all(PageData(review).write().dump(-1, ' ', false, Json::error_handler_t::replace),
                  "<", "\\u003c");
  const std::string style = std::string(embedded::html_colours()).append(embedded::html_style());
  const std::string page = replace_all(replace_all(embedded::html_page(), "@style@", style),
                                       "@script@", embedded::html_script());
  return replace_all(page, "@data@", data); // Last, so that the data is never searched for markers.
}

} // namespace assay
