#include "reports/wording.h"

#include "support/text.h"

#include <fmt/format.h>

namespace assay {

std::string format_percent(Ratio ratio) {
  const std::optional<double> percent = ratio.rounded_percent();
  return percent ? fmt::format("{:.1f}%", *percent) : "-";
}

std::string format_counts(const std::map<std::string, std::size_t>& counts) {
  std::vector<std::string> parts;
  parts.reserve(counts.size());
  for (const auto& [name, count] : counts) {
    parts.push_back(fmt::format("{} {}", name, with_commas(count)));
  }
  return join(parts, ", ");
}

std::string why_undetected(const MutantResult& mutant) {
  const Exposure& exposure = mutant.exposure;
  if (mutant.verdict.status == Status::no_coverage) {
    return "no test reaches it";
  }
  if (!exposure.probed || exposure.reached_by.empty()) {
    return "every test passes with it";
  }
  const std::string reached = "reached by " + count_of(exposure.reached_by.size(), "test");
  if (!exposure.compares_values) {
    return reached + ", and none noticed";
  }
  return exposure.infected_by == 0
             ? reached + ", never with a value that makes a difference: add an input"
             : reached + "; a value differed and none noticed: add an assertion";
}

std::string reproduce_command(const Mutant& mutant, const std::vector<std::string>& suites) {
  std::string command = "assay run --engine rebuild --mutant " + shell_quote(mutant.id);
  for (const std::string& suite : suites) {
    command += " --suite " + shell_quote(suite);
  }
  return command;
}

} // namespace assay
