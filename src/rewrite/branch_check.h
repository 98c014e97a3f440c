// Holds the `#if` branches that Clang has taken in the files to mutate against the user's
// compiler's.
#pragma once

#include "model/parse_result.h"
#include "rewrite/conditionals.h"

#include <clang/Lex/Preprocessor.h>

namespace assay {

/// For each file to mutate that Clang has entered, by its name: the lines that it skipped.
using SkippedLines = std::map<std::string, std::vector<Span>>;

void watch_skips(clang::Preprocessor& preprocessor, const Unit& unit, const PlanInput& input,
                 SkippedLines& skipped);

/// Where Clang has read a file otherwise than the user's compiler does.
struct Misreading {
  std::string forced_text;        ///< With which it would take the same branches.
  std::vector<Span> lost_lines;   ///< Compiled, but skipped.
  std::vector<Span> not_compiled; ///< Parsed all the same. These are offsets.
};
using Misreadings = std::map<std::string, Misreading>;

class BranchCheck {
public:
  BranchCheck(const Unit& unit, const PlanInput& input) : unit_(unit), input_(input) {}

  Misreadings compare(const SkippedLines& skipped);

private:
  /// Null if it is unknown. The compiler is asked once, and only if there is a need.
  const std::set<std::uint32_t>* active_lines_of(const std::string& name);

  const Unit& unit_;
  const PlanInput& input_;
  std::optional<std::map<fs::path, std::set<std::uint32_t>>> active_;
};

} // namespace assay
