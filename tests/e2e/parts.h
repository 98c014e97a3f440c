// A project with enough mutants to be worth splitting.
#pragma once

#include "support/text.h"
#include "tests/scratch.h"

namespace assay {

/// A third of its functions are checked, a third only called, and a third left alone.
inline void write_many_functions(const Scratch& scratch, const std::string& first_statement = "") {
  std::string code;
  std::string declarations;
  std::string calls;
  for (int number = 3; number < 15; ++number) {
    code += fmt::format(
        "int f{0}(int a, int b) {{\n  if (a < 0) return b;\n  return a + b * {0};\n}}\n", number);
    declarations += fmt::format("int f{}(int, int);\n", number);
    if (number % 3 != 2) {
      calls += fmt::format("if (f{}(1, 2) != {} && {}) return 1;\n", number, 1 + (2 * number),
                           number % 3);
    }
  }
  scratch.write("code.c", code);
  scratch.write("test.c", fmt::format("#include <unistd.h>\n{}int main(void) {{\n{}\n{}}}\n",
                                      declarations, first_statement, calls));
  scratch.configure("$CC -o test code.c test.c");
}

inline Json without_times(Json result) {
  result.erase("times");
  return result;
}

} // namespace assay
