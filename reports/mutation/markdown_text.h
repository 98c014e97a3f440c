// Pieces of GitHub-flavoured Markdown, in which users' text stays text.
#pragma once

#include "model/result.h"
#include "reports/table.h"

namespace assay::markdown {

constexpr std::size_t longest_list = 15;

/// Prose that is not ours.
std::string text(std::string_view words);
std::string code(std::string_view words);
/// In a table, a bar ends the cell even within code.
std::string code_cell(std::string_view words);
std::string block(std::string_view language, const std::string& lines);
std::string grid(const Table& rows);
/// Nothing for an empty body. The title must be ours.
std::string folded(const std::string& title, const std::string& body);
std::string and_more(std::size_t shown, std::size_t all);
/// Its place, its id and its first edit.
std::string in_a_line(const Mutant& mutant);
std::string diff_of(const Mutant& mutant, const RunResult& result);

} // namespace assay::markdown
