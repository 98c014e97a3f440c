// The figures of a result.
#pragma once

#include "model/result.h"

#include <optional>

namespace assay {

struct Score {
  std::map<Status, std::size_t> counts;

  std::size_t judged = 0; ///< Of the equivalent ones. The others are proved.

  void add(const MutantResult& mutant);
  std::size_t count(Status status) const;
  std::size_t proved() const { return count(Status::equivalent) - judged; }
  std::size_t detected() const { return count(Status::killed) + count(Status::timeout); }
  std::size_t undetected() const { return count(Status::survived) + count(Status::no_coverage); }
  std::size_t total() const { return detected() + undetected() + count(Status::equivalent); }
  Ratio ratio() const { return {detected(), detected() + undetected()}; }
  Ratio ratio_without_judgments() const { return {detected(), detected() + undetected() + judged}; }
};

struct Figures {
  Ratio lines;
  Ratio branches;
  Score score;
};

Figures figures_of(const RunResult& result);
/// For each file that has a line or a mutant that counts.
std::map<std::string, Figures> figures_by_file(const RunResult& result);

using NamedScores = std::vector<std::pair<std::string, Score>>;
/// The levels that have a mutant that counts, strongest first.
NamedScores scores_by_evidence(const RunResult& result);
/// The catalog's groups.
NamedScores scores_by_group(const RunResult& result);

/// The function that the mutant's first edit lies in. Null if there is none.
const FunctionSpan* function_of(const Mutant& mutant, const RunResult& result);

/// How many mutants each filter left out. Comments count as one, whatever reason they give.
std::map<std::string, std::size_t> ignored_by_reason(const RunResult& result);
std::map<std::string, std::size_t> left_out_by_reason(const RunResult& result);

/// Does not refuse a result that covers only some of the mutants.
void refuse_if_none_compiles(const RunResult& result);

} // namespace assay
