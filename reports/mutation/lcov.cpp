// The tracefile of `genhtml`, Codecov and Coveralls. A count is a number of tests, not of runs.
//
// From version 2, lcov refuses a file whose lines, branches and functions contradict each other.
#include "reports/mutation/formats.h"
#include "reports/mutation/wording.h"
#include "support/line_index.h"
#include "support/mapped.h"
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>
#include <set>

namespace assay {
namespace {

/// By line.
using Hits = std::map<std::uint32_t, std::size_t>;

struct LcovFunction {
  std::string name;
  std::uint32_t line = 0;
  std::size_t hits = 0;
};

std::size_t hits_of(const CoverageItem& item) {
  return std::max<std::size_t>(item.tests.size(), item.covered ? 1 : 0);
}

std::string totals(const char* kind, const std::vector<std::size_t>& hits) {
  return fmt::format("{0}F:{1}\n{0}H:{2}\n", kind, hits.size(),
                     std::ranges::count_if(hits, [](std::size_t count) { return count > 0; }));
}

/// A line with branches must be listed, and is hit if one of those is.
Hits hits_by_line(const FileResult& file) {
  Hits lines;
  for (const auto* items : {&file.lines, &file.branches}) {
    for (const CoverageItem& item : *items) {
      lines[item.line] = std::max(lines[item.line], hits_of(item));
    }
  }
  return lines;
}

/// A line that is hit must have a branch that is taken. If a call on it throws before its first
/// condition, it has none, and the way into the line counts as one.
std::string branch_records(const FileResult& file, const Hits& lines) {
  std::map<std::uint32_t, std::vector<std::size_t>> by_line;
  for (const CoverageItem& branch : file.branches) {
    by_line[branch.line].push_back(hits_of(branch));
  }
  std::string text;
  std::vector<std::size_t> all;
  for (auto& [line, branches] : by_line) {
    if (lines.at(line) > 0 && std::ranges::max(branches) == 0) {
      branches.push_back(lines.at(line));
    }
    for (std::size_t number = 0; number < branches.size(); ++number) {
      text += fmt::format("BRDA:{},0,{},{}\n", line, number, branches[number]);
    }
    all.insert(all.end(), branches.begin(), branches.end());
  }
  return text + totals("BR", all);
}

/// Nothing if none of these lines is listed.
std::optional<std::size_t> most_hits(const Hits& lines, std::uint32_t first, std::uint32_t end) {
  std::optional<std::size_t> most;
  for (auto line = lines.lower_bound(first); line != lines.end() && line->first < end; ++line) {
    most = std::max(most.value_or(0), line->second);
  }
  return most;
}

/// lcov takes a function to reach up to the next one, since older readers allow no last line. So
/// one that has not run is left out if a line in that reach has, as for a lambda.
std::vector<LcovFunction> lcov_functions(const FileResult& file, const Hits& lines) {
  const LineIndex index(file.text);
  std::vector<LcovFunction> functions;
  for (const FunctionSpan& function : std::views::reverse(file.functions)) {
    const std::uint32_t line = index.line_of(function.span.begin);
    const auto hits = most_hits(lines, line, index.line_of(function.span.end) + 1);
    const std::uint32_t next = functions.empty() ? UINT32_MAX : functions.back().line;
    if (hits > 0 || (hits && most_hits(lines, line, next).value_or(0) == 0)) {
      functions.push_back({function.name, line, hits.value_or(0)});
    }
  }
  std::ranges::reverse(functions);
  return functions;
}

std::string function_records(const std::vector<LcovFunction>& functions) {
  std::set<std::string> names;
  std::string declared;
  std::string counted;
  for (const LcovFunction& function : functions) {
    // The format knows a function only by its name, which ends at a comma.
    std::string name = replace_all(function.name, ",", " comma");
    while (!names.insert(name).second) {
      name += fmt::format("@{}", function.line);
    }
    declared += fmt::format("FN:{},{}\n", function.line, name);
    counted += fmt::format("FNDA:{},{}\n", function.hits, name);
  }
  return declared + counted + totals("FN", mapped(functions, &LcovFunction::hits));
}

std::string records_of(const FileResult& file) {
  Hits lines = hits_by_line(file);
  const std::vector<LcovFunction> functions = lcov_functions(file, lines);
  for (const LcovFunction& function : functions) {
    lines.try_emplace(function.line, function.hits);
  }
  std::string text = function_records(functions) + branch_records(file, lines);
  for (const auto& [line, hits] : lines) {
    text += fmt::format("DA:{},{}\n", line, hits);
  }
  return text + totals("L", mapped(lines, &Hits::value_type::second));
}

} // namespace

std::string render_lcov(const Review& review) {
  std::string text;
  for (const auto& [name, file] : review.result.files) {
    if (!file.lines.empty()) {
      text += fmt::format("TN:\nSF:{}\n{}end_of_record\n",
                          on_one_line((review.project / name).lexically_normal().string()),
                          records_of(file));
    }
  }
  return text;
}

} // namespace assay
