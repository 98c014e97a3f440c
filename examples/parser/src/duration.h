#pragma once

#include <optional>
#include <string>

/// The seconds in a text such as "1h30m" or "45s": hours, minutes and seconds, in that order, of
/// which at least one is there. Nothing for any other text.
std::optional<long long> parse_duration(const std::string& text);
