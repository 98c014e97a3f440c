#include "support/text.h"
#include "tests/scratch.h"

namespace assay {
namespace {

/// Whether each line that llvm-cov counts is covered, from its LCOV export.
std::map<int, bool> lines_by_llvm_cov(const Scratch& scratch) {
  const Ran ran = scratch.shell(
      "clang++-" LLVM_MAJOR " -fprofile-instr-generate -fcoverage-mapping -o ../plain code.cpp "
      "test.cpp && cd .. && ./plain && "
      "llvm-profdata-" LLVM_MAJOR " merge -o data default.profraw && "
      "llvm-cov-" LLVM_MAJOR " export -format=lcov -instr-profile=data plain project/code.cpp");
  EXPECT_EQ(ran.status, 0) << ran.err;
  std::map<int, bool> lines;
  for (const std::string_view line : split_lines(ran.out)) {
    if (line.starts_with("DA:")) {
      lines[std::stoi(std::string(line.substr(3)))] = !line.ends_with(",0");
    }
  }
  return lines;
}

TEST(Coverage, AgreesWithLlvmCovOnTheLinesThatBothCount) {
  const Scratch scratch;
  scratch.copy("tests/projects/many_shapes_of_line");
  scratch.configure("$CXX -o test code.cpp test.cpp");
  const std::map<int, bool> theirs = lines_by_llvm_cov(scratch);
  const Json ours = scratch.json("coverage")["files"].at(0);
  std::map<bool, int> compared;
  for (const bool covered : {true, false}) {
    for (const int line : ours[covered ? "covered_lines" : "uncovered_lines"]) {
      if (theirs.contains(line)) {
        EXPECT_EQ(theirs.at(line), covered) << "line " << line;
        ++compared[covered];
      }
    }
  }
  EXPECT_GE(compared[true], 15);
  EXPECT_GE(compared[false], 8);
}

TEST(Coverage, CountsWhatIsNeverInstantiatedAndWhatRunsBeforeMain) {
  const Scratch scratch;
  scratch.write("code.hpp", "template <class T> T never(T a) {\n  return a;\n}\n"
                            "inline int early(int a) {\n  return a > 0 && a < 9;\n}\n");
  scratch.write("test.cpp", "#include \"code.hpp\"\n__attribute__((constructor(101))) void first() "
                            "{ early(0); }\nint main() {}\n");
  scratch.configure("$CXX -o test test.cpp");
  const Json result = scratch.json("coverage --per-test");
  EXPECT_THAT(result["files"][0]["uncovered_lines"], ElementsAre(1, 2));
  EXPECT_EQ(result["coverage"]["lines"], (Json{{"covered", 2}, {"total", 4}}));
  EXPECT_EQ(result["coverage"]["branches"], (Json{{"covered", 1}, {"total", 4}}));
  EXPECT_THAT(result["per_test"][0]["lines"]["code.hpp"], ElementsAre(4, 5));
  EXPECT_THAT(scratch.assay("coverage").out, HasSubstr("never instantiated"));
}

TEST(Coverage, CountsALabelOnceWhoseMacroIsEmptyInOneBuild) {
  const Scratch scratch;
  scratch.write("code.c", R"(#ifdef STRICT
#define CHECK(x) do { if (!(x)) return -1; } while (0)
#else
#define CHECK(x)
#endif
int step(int state, int n) {
  switch (state) {
  case 1:
    CHECK(n);
    break;
  case 2:
    CHECK(n);
  }
  return state;
}
)");
  scratch.write("test.c", "int step(int, int);\nint main(void) { return step(1, 1) != 1; }\n");
  scratch.configure("$CC -o lax code.c test.c && $CC -DSTRICT -o strict code.c test.c",
                    "./lax && ./strict");
  const Json result = scratch.json("coverage");
  EXPECT_THAT(result["warnings"], IsEmpty());
  EXPECT_EQ(result["coverage"]["branches"], (Json{{"covered", 1}, {"total", 2}}));
}

} // namespace
} // namespace assay
