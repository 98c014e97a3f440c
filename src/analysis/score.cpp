#include "analysis/score.h"

#include <algorithm>
#include <cmath>

namespace assay {
namespace {

void add(Ratio& ratio, const std::vector<CoverageItem>& items) {
  ratio.part += static_cast<std::size_t>(std::ranges::count_if(items, &CoverageItem::covered));
  ratio.total += items.size();
}

void add(Figures& figures, const FileResult& file) {
  add(figures.lines, file.lines);
  add(figures.branches, file.branches);
}

} // namespace

std::optional<double> Ratio::percent() const {
  if (total == 0) {
    return std::nullopt;
  }
  return 100.0 * static_cast<double>(part) / static_cast<double>(total);
}

std::optional<double> Ratio::rounded_percent() const {
  const std::optional<double> exact = percent();
  if (!exact || part == 0 || part == total) {
    return exact;
  }
  return std::clamp(std::round(*exact * 10) / 10, 0.1, 99.9);
}

std::size_t Score::count(Status status) const {
  const auto found = counts.find(status);
  return found == counts.end() ? 0 : found->second;
}

Figures figures_of(const RunResult& result) {
  Figures figures;
  for (const auto& [name, file] : result.files) {
    add(figures, file);
  }
  for (const MutantResult& mutant : result.mutants) {
    ++figures.score.counts[mutant.verdict.status];
  }
  return figures;
}

std::map<std::string, Figures> figures_by_file(const RunResult& result) {
  std::map<std::string, Figures> by_file;
  for (const auto& [name, file] : result.files) {
    add(by_file[name], file);
  }
  for (const MutantResult& mutant : result.mutants) {
    ++by_file[mutant.mutant.file].score.counts[mutant.verdict.status];
  }
  std::erase_if(by_file, [](const auto& file) {
    return file.second.lines.total == 0 && file.second.score.total() == 0;
  });
  return by_file;
}

std::map<std::string, std::size_t> ignored_by_reason(const RunResult& result) {
  std::map<std::string, std::size_t> counts;
  for (const MutantResult& one : result.mutants) {
    if (const std::string& reason = one.mutant.ignored_because; !reason.empty()) {
      ++counts[reason.substr(0, reason.find(':'))];
    }
  }
  return counts;
}

std::map<std::string, std::size_t> left_out_by_reason(const RunResult& result) {
  std::map<std::string, std::size_t> counts;
  for (const auto& [file, reason] : result.left_out_files) {
    ++counts[reason];
  }
  return counts;
}

} // namespace assay
