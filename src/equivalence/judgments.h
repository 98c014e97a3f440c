// assay-judgments.toml: what people have decided about survivors. docs/equivalence.md describes it.
#pragma once

#include "model/result.h"
#include "support/files.h"

namespace assay {

constexpr const char* judgments_file_name = "assay-judgments.toml";

/// By the mutant's id.
using Judgments = std::map<std::string, Judgment>;

Judgments parse_judgments(std::string_view bytes);
/// Empty if the project has none.
Judgments read_judgments(const fs::path& project);

/// The file's text with this judgment in place of any earlier one of the mutant; or, for nothing,
/// without one. Every other line stays.
std::string with_judgment(const std::string& text, const std::string& id,
                          const std::optional<Judgment>& judgment);
void save_judgment(const fs::path& project, const std::string& id,
                   const std::optional<Judgment>& judgment);

/// Dated today.
Judgment judgment_of(const Mutant& mutant, bool equivalent, std::string_view reason,
                     std::string_view author);

/// Gives each mutant its judgment, and warns of those that are overruled, outdated or orphaned.
void apply_judgments(RunResult& result, const Judgments& judgments);

/// The warning for a judgment that a test or a witness has proved wrong.
std::string overruling(const MutantResult& one);

} // namespace assay
