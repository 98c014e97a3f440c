#pragma once

#include <chrono>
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

} // namespace assay
