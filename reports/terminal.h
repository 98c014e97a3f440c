// Results as text for a person.
#pragma once

#include "model/result.h"
#include "support/console.h"

namespace assay {

std::string render_coverage(const RunResult& result, const Style& style);

/// One line for each mutant.
std::string render_listing(const RunResult& result, const Style& style);
/// All that is known of one mutant. `decided` is false if it has not been run.
std::string render_shown(const RunResult& result, const MutantResult& mutant, bool decided,
                         const Style& style);

/// "src/fee.cpp:12:14  b41c09e2  relational  in billing::late_fee"
std::string render_heading(const Mutant& mutant, const Style& style);
/// "b41c09e2  src/fee.cpp:12:14  relational  >  ->  >="
std::string render_in_brief(const Mutant& mutant);
/// How many files and mutants were left out, and why.
std::string render_left_out(const RunResult& result);

} // namespace assay
