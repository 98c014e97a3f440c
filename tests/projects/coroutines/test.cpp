// standards: c++20
#include "code.hpp"

int main() {
  auto handle = doubled(4).handle;
  handle.resume();
  if (handle.promise().value != 8 || handle.done()) return 1;
  handle.resume();
  return handle.promise().value == 5 ? 0 : 1;
}
