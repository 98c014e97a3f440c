#pragma once

#include <chrono>
#include <optional>
#include <string>

namespace assay {

class Stopwatch {
public:
  double seconds() const;

private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

/// The CPU time of this process and of all the descendants that have been waited for.
double cpu_seconds_so_far();

/// "0.4 s", "12 s", "3 min 05 s", "2 h 10 min".
std::string format_duration(double seconds);

/// The seconds in "90", "90s", "5m", "1.5h" or "1h30m". Nothing for any other text.
std::optional<double> parse_duration(std::string_view text);

} // namespace assay
