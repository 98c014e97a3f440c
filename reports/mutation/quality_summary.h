// What there is to say of the tests themselves, in words and tables that several formats share.
#pragma once

#include "analysis/suite_comparison.h"
#include "analysis/test_worth.h"
#include "model/scoring_change.h"
#include "reports/table.h"

namespace assay {

/// "12 strict, 3 weak, 1 vacuous".
std::string format_grades(const Fidelity& fidelity);
/// "9 ok, 2 empty".
std::string format_verdicts(const Fidelity& fidelity);
/// A clause to go before those, if the figure is withheld. Otherwise empty.
std::string why_no_fidelity(const Fidelity& fidelity);

/// A row for each figure, and a column for each suite.
Table comparison_table(const std::vector<SuiteFigures>& columns);

/// A label and a sentence for each thing that the kill matrix shows. Each names `most` tests.
std::vector<std::pair<std::string, std::string>>
matrix_summary(const RunResult& result, const MatrixFigures& matrix, std::size_t most);
/// The `most` tests with most unique kills, and then most kills.
Table worth_table(const RunResult& result, const MatrixFigures& matrix, std::size_t most);

/// "What is scored has changed since main, in 2 places", or that it has not.
std::string describe_scoring_changes(const ScoringChanges& scoring_changes);

} // namespace assay
