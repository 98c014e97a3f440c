#include "support/stopwatch.h"

#include <fmt/format.h>
#include <sys/resource.h>

#include <charconv>
#include <map>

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

std::optional<double> parse_duration(std::string_view text) {
  static const std::map<std::string_view, double> units{
      {"s", 1}, {"sec", 1}, {"m", 60}, {"min", 60}, {"h", 3600}};
  std::optional<double> seconds;
  while (!text.empty()) {
    const std::string_view number = text.substr(0, text.find_first_not_of("0123456789."));
    text.remove_prefix(number.size());
    const std::string_view word = text.substr(0, text.find_first_of("0123456789."));
    text.remove_prefix(word.size());
    const auto unit = units.find(word.empty() && !seconds ? "s" : word);
    double amount = 0;
    const auto [end, error] = std::from_chars(number.begin(), number.end(), amount);
    if (unit == units.end() || error != std::errc() || end != number.end()) {
      return std::nullopt;
    }
    seconds = seconds.value_or(0) + (amount * unit->second);
  }
  return seconds;
}

} // namespace assay
