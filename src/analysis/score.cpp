#include "analysis/score.h"

#include "support/error.h"
#include "support/text.h"

#include <algorithm>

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

NamedScores scores_by(const RunResult& result, std::string Mutant::* field) {
  std::map<std::string, Score> scores;
  for (const MutantResult& one : result.mutants) {
    scores[one.mutant.*field].add(one);
  }
  std::erase_if(scores,
                [](const auto& named) { return named.first.empty() || named.second.total() == 0; });
  return {scores.begin(), scores.end()};
}

} // namespace

void Score::add(const MutantResult& mutant) {
  ++counts[mutant.status()];
  judged += mutant.is_judged_equivalent() ? 1 : 0;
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
    figures.score.add(mutant);
  }
  return figures;
}

std::map<std::string, Figures> figures_by_file(const RunResult& result) {
  std::map<std::string, Figures> by_file;
  for (const auto& [name, file] : result.files) {
    add(by_file[name], file);
  }
  for (const MutantResult& mutant : result.mutants) {
    by_file[mutant.mutant.file].score.add(mutant);
  }
  std::erase_if(by_file, [](const auto& file) {
    return file.second.lines.total == 0 && file.second.score.total() == 0;
  });
  return by_file;
}

NamedScores scores_by_evidence(const RunResult& result) {
  NamedScores scores = scores_by(result, &Mutant::evidence);
  std::ranges::sort(scores, {}, [](const auto& named) { return rank_of_evidence(named.first); });
  return scores;
}

NamedScores scores_by_group(const RunResult& result) {
  return scores_by(result, &Mutant::group);
}

const FunctionSpan* function_of(const Mutant& mutant, const RunResult& result) {
  const auto file = result.files.find(mutant.file);
  if (file == result.files.end() || mutant.edits.empty()) {
    return nullptr;
  }
  const std::uint32_t offset = mutant.edits.front().offset;
  return function_around(file->second.functions, {offset, offset + 1});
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

void refuse_if_none_compiles(const RunResult& result) {
  if (const Score total = figures_of(result).score;
      result.chosen_from == 0 && total.total() == 0 && total.count(Status::error) == 0) {
    throw refusal("there is nothing to measure: none of the {} compiles.\n"
                  "Name more code with 'sources' in assay.toml.",
                  count_of(total.count(Status::invalid), "mutant"));
  }
}

} // namespace assay
