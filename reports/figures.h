// How every kind of report writes a ratio.
#pragma once

#include "analysis/score.h"

namespace assay {

/// "42.9%", or "-" for 0 ÷ 0.
std::string format_percent(Ratio ratio);
/// "9 of 21".
std::string format_part(Ratio ratio);
/// In points, as in "+2.5"; empty unless both have a figure.
std::string format_change(Ratio before, Ratio after);

} // namespace assay
