#include "code.h"

#include <cassert>
#include <stdexcept>

struct Flag {
  bool is_held;
  void lock() { is_held = true; }
  void unlock() { is_held = false; }
} flag;

template <typename Work>
bool throws(Work work) {
  try {
    work();
  } catch (const std::exception&) {
    return true;
  }
  return false;
}

int main() {
  assert(capped(5, 3) == 3);
  std::vector<int> numbers{1, 2};
  numbers.pop_back();
  assert(throws([&] { element(numbers, 1); }));
  locked(flag, [] { assert(flag.is_held); });
  locked_until_done(flag, [] { assert(flag.is_held); });
  locked_uniquely(flag, [] { assert(flag.is_held); });
  int failures = 0;
  assert(throws([&] { counted([] { throw std::runtime_error("no"); }, failures); }));
  double_all(numbers);
  assert(numbers[0] == 2 && ratio(1, 2) == ratio(1.0, 2.0));
}
