// The plain copies of functions, which run while the mutant is elsewhere.
#include "tests/scratch.h"

namespace assay {
namespace {

TEST(PlainBodies, ACopyThatATestCanTellApartKillsNothing) {
  const Scratch scratch;
  scratch.write("code.cpp", "int here(int line = __builtin_LINE());\n"
                            "int line_after(int a) {\n"
                            "  a = a + 1;\n"
                            "  return here() + a;\n"
                            "}\n"
                            "int unchecked(int a) { return a * 2; }\n");
  scratch.write("test.cpp",
                "int here(int line) { return line; }\nint line_after(int);\nint unchecked(int);\n"
                "int main() { unchecked(3); return line_after(0) != 5; }\n");
  scratch.configure("$CXX -o test code.cpp test.cpp", "./test",
                    "[mutate]\noperators = ['arithmetic']");
  EXPECT_EQ(mutant_with(scratch.json("run"), "*", "/")["status"], "survived");
}

TEST(PlainBodies, CountStepsSoThatALoopInThemEnds) {
  const Scratch scratch;
  scratch.write("code.c",
                "unsigned long halves(unsigned long n) {\n"
                "  unsigned long count = 0;\n"
                "  while (n != 0) { n -= 2; ++count; }\n"
                "  return count;\n"
                "}\n"
                "unsigned long product(unsigned long a, unsigned long b) { return a * b; }\n");
  scratch.write("test.c",
                "unsigned long halves(unsigned long), product(unsigned long, unsigned long);\n"
                "int main(void) { return halves(product(2, 2)) != 2; }\n");
  scratch.configure("$CC -o test code.c test.c");
  EXPECT_THAT(mutant_with(scratch.json("run"), "*", "/").value("reason", ""),
              HasSubstr("step budget"));
}

TEST(PlainBodies, CountStepsWithoutARaceThatThreadSanitizerSees) {
  const Scratch scratch;
  scratch.write("code.c", "int unchecked(int a) { return a * 2; }\n");
  scratch.write("test.c", "#include <pthread.h>\nint unchecked(int);\n"
                          "void* work(void* none) { unchecked(3); return none; }\n"
                          "int main(void) {\n"
                          "  pthread_t other;\n"
                          "  pthread_create(&other, 0, work, 0);\n"
                          "  work(0);\n"
                          "  return pthread_join(other, 0);\n"
                          "}\n");
  scratch.configure("clang-" LLVM_MAJOR " -fsanitize=thread -o test code.c test.c");
  EXPECT_EQ(mutant_with(scratch.json("run"), "*", "/")["status"], "survived");
}

} // namespace
} // namespace assay
