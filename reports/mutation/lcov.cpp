// The tracefile of `genhtml`, Codecov and Coveralls. A count is a number of tests, not of runs.
#include "reports/mutation/formats.h"
#include "reports/mutation/wording.h"
#include "support/line_index.h"
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace assay {
namespace {

std::size_t hits_of(const CoverageItem& item) {
  return std::max<std::size_t>(item.tests.size(), item.covered ? 1 : 0);
}

std::string totals(const char* kind, const std::vector<CoverageItem>& items) {
  return fmt::format("{0}F:{1}\n{0}H:{2}\n", kind, items.size(),
                     std::ranges::count_if(items, &CoverageItem::covered));
}

std::string function_records(const FileResult& file) {
  const LineIndex index(file.text);
  std::vector<CoverageItem> entries;
  std::set<std::string> names;
  std::string declared;
  std::string counted;
  for (const FunctionSpan& function : file.functions) {
    const std::uint32_t line = index.line_of(function.span.begin);
    const auto entry = std::ranges::lower_bound(file.lines, line, {}, &CoverageItem::line);
    if (entry == file.lines.end() || entry->line > index.line_of(function.span.end)) {
      continue;
    }
    // The format knows a function only by its name, which ends at a comma.
    std::string name = replace_all(function.name, ",", " comma");
    while (!names.insert(name).second) {
      name += fmt::format("@{}", line);
    }
    declared += fmt::format("FN:{},{}\n", line, name);
    counted += fmt::format("FNDA:{},{}\n", hits_of(*entry), name);
    entries.push_back(*entry);
  }
  return declared + counted + totals("FN", entries);
}

} // namespace

std::string render_lcov(const Review& review) {
  std::string text;
  for (const auto& [name, file] : review.result.files) {
    if (file.lines.empty()) {
      continue;
    }
    text += fmt::format("TN:\nSF:{}\n{}",
                        on_one_line((review.project / name).lexically_normal().string()),
                        function_records(file));
    std::map<std::uint32_t, int> on_line;
    for (const CoverageItem& branch : file.branches) {
      text +=
          fmt::format("BRDA:{},0,{},{}\n", branch.line, on_line[branch.line]++, hits_of(branch));
    }
    text += totals("BR", file.branches);
    for (const CoverageItem& line : file.lines) {
      text += fmt::format("DA:{},{}\n", line.line, hits_of(line));
    }
    text += totals("L", file.lines) + "end_of_record\n";
  }
  return text;
}

} // namespace assay
