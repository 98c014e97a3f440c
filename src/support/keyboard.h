#pragma once

#include <optional>
#include <string>

namespace assay {

// Both read stdin, which need not be a terminal. They give nothing at its end, and throw when
// assay is interrupted.

/// On a terminal, without waiting for Enter. From a pipe, the first character of a line.
std::optional<char> read_key();
std::optional<std::string> read_line();

} // namespace assay
