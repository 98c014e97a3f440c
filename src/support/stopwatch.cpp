#include "support/stopwatch.h"

#include <fmt/format.h>
#include <sys/resource.h>

namespace assay {

double Stopwatch::seconds() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
}

double cpu_seconds_so_far() {
  double total = 0;
  for (const auto who : {RUSAGE_SELF, RUSAGE_CHILDREN}) {
    rusage usage{};
    getrusage(who, &usage);
    for (const timeval time : {usage.ru_utime, usage.ru_stime}) {
      total += static_cast<double>(time.tv_sec) + (static_cast<double>(time.tv_usec) / 1e6);
    }
  }
  return total;
}

std::string format_duration(double seconds) {
  const auto whole = static_cast<long>(seconds);
  if (whole < 10) {
    return fmt::format("{:.1f} s", seconds);
  }
  if (whole < 60) {
    return fmt::format("{} s", whole);
  }
  if (whole < 3600) {
    return fmt::format("{} min {:02} s", whole / 60, whole % 60);
  }
  return fmt::format("{} h {:02} min", whole / 3600, whole / 60 % 60);
}

} // namespace assay
