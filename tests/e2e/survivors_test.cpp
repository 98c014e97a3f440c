// Why a survivor survived: how far its difference gets, and what sanitizers make of it.
#include "support/text.h"
#include "tests/scratch.h"

namespace assay {
namespace {

class WhySurvived : public testing::Test {
protected:
  void write_account(const std::string& more_of_test = "") {
    scratch.write("account.h", "struct account { int balance; int fees; char* name; };\n"
                               "struct account* open_account(const char* name);\n"
                               "void close_account(struct account* a);\n"
                               "int pay(struct account* a, int amount, int* receipt);\n");
    scratch.write("account.c", R"(#include "account.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
static int closed;
struct account* open_account(const char* name) {
  struct account* a = calloc(1, sizeof *a);
  a->name = strcpy(malloc(strlen(name) + 1), name);
  a->balance = 100;
  return a;
}
void close_account(struct account* a) {
  free(a->name);
  free(a);
}
int pay(struct account* a, int amount, int* receipt) {
  int risk = amount - 77;
  if (risk > 1000) return -1;
  closed += 5;
  a->fees = amount / 10;
  *receipt = amount * 3;
  printf("paid %d\n", amount << 1);
  return a->balance -= amount;
}
)");
    scratch.write("test.c", "#include \"account.h\"\n#include <assert.h>\nint main(void) {\n"
                            "  struct account* mine = open_account(\"ann\");\n"
                            "  int slip = 0;\n"
                            "  assert(pay(mine, 30, &slip) == 70);\n"
                            "  close_account(mine);\n" +
                                more_of_test + "}\n");
    scratch.configure("cc account.c test.c -o test");
  }

  std::string id_of(const std::string& original, const std::string& replacement) const {
    return mutant_with(result, original, replacement)["id"];
  }

  Json difference_of(const std::string& original, const std::string& replacement) const {
    return scratch.json("show " + id_of(original, replacement))["difference"];
  }

  static Json seen(const char* what, const char* file, int line, const char* original,
                   const char* mutated) {
    return {{"what", what},
            {"file", file},
            {"line", line},
            {"original", original},
            {"mutated", mutated}};
  }

  Scratch scratch;
  Json result;
};

TEST_F(WhySurvived, ShowFollowsItToTheTestToTheOutputOrToWhereItsDifferenceEnds) {
  write_account();
  result = scratch.json("run --no-proofs");
  EXPECT_EQ(difference_of("/", "*")["held"], seen("`mine->fees`", "test.c", 6, "3", "300"));
  EXPECT_THAT(
      scratch.assay("show " + id_of("*", "/")).out,
      HasSubstr(
          "it leaves the function: `*receipt` is 90 in the original, and 10 with the mutant.\n"
          "            It reaches the test at test.c:6: `slip` is 90 in the original"));

  const char* told = "`slip` is 90 in the original";
  EXPECT_TRUE(contains(scratch.assay("report --format html").out, told));

  const Json printed = difference_of("<<", ">>");
  EXPECT_EQ(printed["output"], seen("the output", "", 1, "\"paid 60\"", "\"paid 15\""));
  EXPECT_EQ(printed["effect"]["what"], "a call of `printf`");

  const Json global = difference_of("+=", "-=");
  EXPECT_EQ(global["leaving"]["what"], "`closed`");
  EXPECT_EQ(global["held"], nullptr);

  EXPECT_THAT(scratch.assay("show " + id_of("77", "78")).out,
              HasSubstr("it never leaves the function"));
  EXPECT_FALSE(scratch.json("show --no-follow " + id_of("77", "78")).contains("difference"));
  EXPECT_EQ(statuses(scratch.json("run --no-proofs --matrix")), statuses(result));
}

TEST_F(WhySurvived, ShowFollowsItThroughClassesAndAFramework) {
  scratch.write("cart.h", R"(#include <string>
#include <vector>
struct Bill { std::string title; std::vector<int> lines; };
class Cart {
public:
  Bill bill(int price) { ++bills_; Bill made{"Total"}; made.lines.push_back(price); return made; }
private:
  int bills_ = 0;
};
)");
  scratch.write("cart_test.cpp", R"(#include "cart.h"
#include <gtest/gtest.h>
TEST(Cart, Other) { EXPECT_EQ(1, 1); }
TEST(Cart, Bills) {
  Cart cart;
  const Bill bill = cart.bill(5);
  EXPECT_LT(bill.lines.size(), 9U);
}
)");
  scratch.write("CMakeLists.txt",
                "cmake_minimum_required(VERSION 3.20)\nproject(p CXX)\nenable_testing()\n"
                "add_executable(cart_test cart_test.cpp)\n"
                "target_link_libraries(cart_test gtest_main gtest)\n"
                "add_test(NAME cart_test COMMAND cart_test)\n");
  result = scratch.json("run --no-proofs");
  const Json title = difference_of("\"Total\"", "\"\"");
  EXPECT_EQ(title["test"], "Cart.Bills");
  EXPECT_EQ(title["held"], seen("`bill.title`", "cart_test.cpp", 6, "\"Total\"", "\"\""));
  const Json hidden = difference_of("++", "--");
  EXPECT_EQ(hidden["leaving"], seen("`this->bills_`", "cart.h", 6, "1", "-1"));
  EXPECT_EQ(hidden["held"], nullptr);
}

TEST_F(WhySurvived, WhatOnlyASanitizerCatchesIsOneFindingAndNoKill) {
  write_account();
  result = scratch.json("run");
  EXPECT_THAT(mutant_with(result, "free(a->name)", "")["reason"], HasSubstr("-fsanitize=address"));
  const Json sanitized = scratch.json("run --sanitize");
  EXPECT_EQ(statuses(sanitized), statuses(result));
  EXPECT_EQ(mutant_with(sanitized, "free(a->name)", "")["sanitizer"]["fault"], "memory leak");
  EXPECT_EQ(mutant_with(sanitized, "+", "-")["sanitizer"]["fault"], "heap-buffer-overflow");
  EXPECT_FALSE(mutant_with(sanitized, "/", "*").contains("sanitizer"));
  const Json& group = sanitized["findings"].back();
  EXPECT_EQ(group["gap"], "sanitizer_catches");
  EXPECT_THAT(scratch.assay("report").out,
              HasSubstr(fmt::format(
                  "{} survivors would be caught by your present tests under -fsanitize=address",
                  group["mutants"].size())));
}

TEST_F(WhySurvived, ALeakThatTheTestHasAnywayCatchesNothing) {
  write_account("  for (slip = 0; slip < 9; ++slip) open_account(\"lost\");\n");
  result = scratch.json("run --sanitize --no-proofs");
  EXPECT_THAT(result["warnings"], Contains(HasSubstr("these tests leak memory")));
  EXPECT_FALSE(mutant_with(result, "free(a->name)", "").contains("sanitizer"));
  EXPECT_EQ(mutant_with(result, "+", "-")["sanitizer"]["fault"], "heap-buffer-overflow");
}

TEST(Proofs, AssumeNothingOfTheCallersOfAFunctionThatATestIncludes) {
  const Scratch scratch;
  scratch.write("code.c", "static int clamp(int n) { if (n > 100) return 9; return n; }\n"
                          "int five(void) { return clamp(5); }\n");
  scratch.write("test.c", "#include \"code.c\"\nint main(void) { return five() != 5; }\n");
  scratch.configure("cc test.c -o test");
  EXPECT_EQ(mutant_with(scratch.json("run"), "n > 100", "0")["status"], "survived");
}

TEST(Proofs, CostOnlyTheirFileIfClangCrashes) {
  const Scratch scratch;
  scratch.write("code.c", "int f(int x) { __builtin_assume_aligned(0, 1); return x + 2; }\n");
  scratch.write("test.c", "int f(int);\nint main(void) { return f(1) == 77; }\n");
  scratch.configure("cc code.c test.c -o test");
  EXPECT_EQ(mutant_with(scratch.json("run"), "+", "-")["status"], "survived");
}

TEST_F(WhySurvived, ShowTellsAnotherPointerAndAnUnsignedResult) {
  scratch.write("code.c", "static const int table[30];\n"
                          "const int* pick(void) { return table + 21; }\n"
                          "unsigned char byte(void) { return 200; }\n");
  scratch.write("test.c", "const int* pick(void);\nunsigned char byte(void);\n"
                          "int main(void) { return *pick() + !byte(); }\n");
  scratch.configure("cc code.c test.c -o test");
  result = scratch.json("run --no-proofs");
  EXPECT_EQ(difference_of("21", "22")["effect"]["what"], "what it returns");
  EXPECT_EQ(difference_of("200", "201")["held"],
            seen("the result of `byte`", "test.c", 3, "200", "201"));
}

TEST_F(WhySurvived, NoAdviceNamesASanitizerThatTheTestsHave) {
  scratch.write("code.c", "#include <stdlib.h>\nvoid drop(void* p) { free(p); }\n");
  scratch.write("test.c", "void drop(void*);\nint main(void) { drop(0); }\n");
  scratch.configure("cc -fsanitize=address code.c test.c -o test");
  result = scratch.json("run --no-proofs");
  EXPECT_THAT(mutant_with(result, "free(p)", "")["reason"], Not(HasSubstr("sanitize")));
}

} // namespace
} // namespace assay
