// The numbers in what an agent says. Its wording varies freely, but a right answer does not.
#pragma once

#include "trace/trace.h"

#include <set>

namespace assay::trace {

/// Each in one spelling: "$1,200.50" gives "1200.5".
using Numbers = std::set<std::string>;

/// Dates and times are left out, since an agent spells anew those that a tool gave it.
Numbers numbers_in(std::string_view text);

/// All that the agent said, in digits or as a small number's English word.
Numbers numbers_said(const Trace& trace);

/// Those that it said in digits before its instructions, the user or a tool had them. None if the
/// trace lacks the instructions, from which any of them may come.
Numbers numbers_worked_out(const Trace& trace);

} // namespace assay::trace
