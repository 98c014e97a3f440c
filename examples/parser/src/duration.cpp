#include "duration.h"

namespace {

struct Unit {
  char letter;
  long long seconds;
};

bool is_digit(char letter) {
  return letter >= '0' && letter <= '9';
}

} // namespace

std::optional<long long> parse_duration(const std::string& text) {
  long long total = 0;
  std::size_t start = 0;
  for (const Unit unit : {Unit{'h', 3600}, Unit{'m', 60}, Unit{'s', 1}}) {
    std::size_t end = start;
    while (is_digit(text[end])) {
      ++end;
    }
    if (end > start && text[end] == unit.letter) {
      // The planted bug: std::stoi throws if the number does not fit in an int.
      total += std::stoi(text.substr(start, end - start)) * unit.seconds;
      start = end + 1;
    }
  }
  if (text.empty() || start != text.size()) {
    return std::nullopt;
  }
  return total;
}
