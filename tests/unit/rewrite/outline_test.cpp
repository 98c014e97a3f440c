#include "rewrite/outline.h"

#include <gmock/gmock.h>

namespace assay {
namespace {

Outline outline(const std::string& before, const std::string& function,
                const std::string& name = "f") {
  const Span span{static_cast<std::uint32_t>(before.size()),
                  static_cast<std::uint32_t>(before.size() + function.size())};
  return outline_of(before + function + "\n", {.functions = {{span, name}}});
}

/// Which of the two parts an edit changes.
std::string changed(const Outline& one, const Outline& other) {
  return std::string(one.functions.at(0).version != other.functions.at(0).version ? "function "
                                                                                  : "") +
         (one.rest != other.rest ? "rest" : "");
}

TEST(Outline, PassesOverCommentsAndIndentation) {
  EXPECT_EQ(changed(outline("int a;\n", "int f() { return a; }"),
                    outline("// A.\nint   a;\n\n", "int f() {\n  return a; /* Why. */\n}")),
            "");
}

TEST(Outline, TellsAFunctionFromTheRest) {
  const Outline first = outline("int a = 1;\n", "int f() { return a; }");
  EXPECT_EQ(changed(first, outline("int a = 1;\n", "int f() { return -a; }")), "function ");
  EXPECT_EQ(changed(first, outline("int a = 2;\n", "int f() { return a; }")), "rest");
}

TEST(Outline, SeesALineNumberMove) {
  EXPECT_EQ(changed(outline("", "int f() { return __LINE__; }"),
                    outline("\n", "int f() { return __LINE__; }")),
            "function ");
}

TEST(Outline, SeesTheSpaceThatChangesAMacro) {
  EXPECT_EQ(changed(outline("#define F(x) + 1\n", "int f() {}"),
                    outline("#define F (x)+ 1\n", "int f() {}")),
            "rest");
}

TEST(Outline, CountsTowardsTheRestWhatMattersWithoutRunning) {
  EXPECT_EQ(changed(outline("", "auto f() { return 1; }"), outline("", "auto f() { return 1.0; }")),
            "function rest");
  EXPECT_EQ(
      changed(outline("", "void f() {\n#define A 1\n}"), outline("", "void f() {\n#define A 2\n}")),
      "function rest");
  EXPECT_EQ(changed(outline("", "A::A(int) {}", "A::A"), outline("", "A::A(long) {}", "A::A")),
            "function rest");
}

} // namespace
} // namespace assay
