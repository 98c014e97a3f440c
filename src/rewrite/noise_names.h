// The names of functions and macros that nobody would write a test for. It needs nothing of Clang.
#pragma once

#include "model/settings.h"

#include <string>

namespace assay {

/// "logging", "assertion" or "capacity hint" for a function or a macro of that name; else empty.
std::string noise_by_name(const std::string& name, const MutationSettings& settings);

bool is_error_stream(std::string_view name);

} // namespace assay
