// The program that the campaigns run: prints the seconds in its input, or exits with 1.
#include "duration.h"

#include <iostream>
#include <iterator>

int main() {
  const std::string text(std::istreambuf_iterator<char>(std::cin), {});
  const std::optional<long long> seconds = parse_duration(text);
  if (!seconds) {
    std::cerr << "not a duration\n";
    return 1;
  }
  std::cout << *seconds << '\n';
}
