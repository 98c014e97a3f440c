#include "tests/scratch.h"

namespace assay {
namespace {

class Refusal : public testing::Test {
protected:
  void write_tests(const std::string& cases, const std::string& top = "") {
    scratch.write("code.cpp", "int add(int a, int b) { return a + b; }\n");
    scratch.write("test.cpp", "#include <gtest/gtest.h>\nint add(int, int);\nTEST(Good, Adds) { "
                              "EXPECT_EQ(add(1, 2), 3); }\n" +
                                  cases);
    scratch.write("Makefile",
                  "test: code.o test.o\n\t$(CXX) -o $@ $^ -lgtest_main -lgtest -pthread\n");
    scratch.configure("make", "./test", top);
  }

  void expect_refusal(const std::vector<std::string>& phrases, const std::string& command = "run") {
    const Ran ran = scratch.assay(command + " --json result.json");
    EXPECT_EQ(ran.status, 3) << ran.err;
    EXPECT_EQ(ran.out, "");
    EXPECT_FALSE(fs::exists(scratch.root() / "result.json"));
    for (const std::string& phrase : phrases) {
      EXPECT_THAT(ran.err, HasSubstr(phrase));
    }
  }

  Scratch scratch;
};

TEST_F(Refusal, NamesAFailingTest) {
  write_tests("TEST(Bad, Fails) { EXPECT_EQ(add(1, 1), 3); }");
  expect_refusal({"Bad.Fails failed", "add(1, 1)"});
  expect_refusal({"Bad.Fails failed"}, "coverage");
  expect_refusal({"Bad.Fails failed"}, "report");
}

TEST_F(Refusal, NamesACrashingTest) {
  write_tests("TEST(Bad, Crashes) { abort(); }");
  expect_refusal({"Bad.Crashes crashed (Aborted)"});
}

TEST_F(Refusal, NamesATestThatExitsWithZero) {
  write_tests("TEST(Bad, Exits) { exit(0); }\nTEST(Later, NeverRuns) {}");
  expect_refusal({"Bad.Exits ended the process early, with status 0"});
}

TEST_F(Refusal, NamesSkipsUnlessTheyAreAdmitted) {
  write_tests(
      "struct Gpu : testing::Test { void SetUp() override { GTEST_SKIP() << \"no card\"; } };\n"
      "TEST_F(Gpu, Draws) {}\nTEST(Old, DISABLED_Case) {}");
  expect_refusal({"Gpu.Draws skipped itself", "no card", "allow_skipped"});
  const Json tests = scratch.json("run --allow-skipped 'Gpu.*'")["tests"];
  EXPECT_EQ(tests["expected"], 2);
  EXPECT_EQ(tests["ran"], 1);
  EXPECT_THAT(tests["skipped"], ElementsAre("Gpu.Draws"));
  EXPECT_THAT(scratch.assay("report").out,
              testing::AllOf(HasSubstr("1 skipped: Gpu.Draws"),
                             HasSubstr("1 disabled: Old.DISABLED_Case")));
}

TEST_F(Refusal, SeesThroughAGlobalSkipThatGoogleTestCallsAPass) {
  write_tests("struct Away : testing::Environment { void SetUp() override { GTEST_SKIP(); } };\n"
              "auto* away = testing::AddGlobalTestEnvironment(new Away);");
  expect_refusal({"Good.Adds skipped itself"});
}

TEST_F(Refusal, IgnoresFiltersInTheEnvironment) {
  write_tests("TEST(Other, Passes) {}");
  scratch.environment.insert(
      {{"GTEST_FILTER", "Other.*"}, {"GTEST_TOTAL_SHARDS", "2"}, {"GTEST_SHARD_INDEX", "1"}});
  const Json result = scratch.json("run");
  EXPECT_EQ(result["tests"]["ran"], 2);
  EXPECT_THAT(mutant_with(result, "+", "-")["killed_by"], ElementsAre("Good.Adds"));
}

TEST_F(Refusal, NamesASuiteWithoutTests) {
  write_tests("");
  scratch.write("assay.toml", read_file(scratch.root() / "assay.toml") + "filter = 'Nothing*'\n");
  expect_refusal({"suite 'unit' has no tests", "Nothing*"});
  scratch.configure("make", "./test --gtest_filter=Nothing.Here");
  expect_refusal({"has no cases"});
}

TEST_F(Refusal, NamesAFlakyTestUnlessItIsQuarantined) {
  // The process id goes up by one with each run, and no restore takes that back.
  write_tests("TEST(Flaky, Coin) { EXPECT_NE(std::hash<std::string>()(std::to_string(getpid())) % "
              "2, 0U); }");
  expect_refusal({"Flaky.Coin is flaky", "quarantine"});
  scratch.configure("make", "./test", "quarantine = ['Flaky.*']");
  EXPECT_THAT(scratch.json("run")["tests"]["quarantined"], ElementsAre("Flaky.Coin"));
}

TEST_F(Refusal, IsNotForTestsThatPassOnlyInOrder) {
  write_tests("int stored;\nTEST(Order, First) { stored = add(4, 4); }\nTEST(Order, Second) { "
              "EXPECT_EQ(stored, 8); }");
  const Json result = scratch.json("run");
  EXPECT_THAT(result["warnings"].dump(), HasSubstr("pass only in order: Order.Second"));
  EXPECT_EQ(result["score"]["percent"], 100);
}

TEST_F(Refusal, IsForAProgramThatCannotStartAndForNothingToMutate) {
  scratch.write_c_project("return add(1, 2) != 3;");
  scratch.configure("$CC -o test code.c test.c", "./missing");
  expect_refusal({"could not start"});
  scratch.configure("$CC -o test code.c test.c", "true");
  expect_refusal({"no test runs a program that this build made"});
  scratch.configure("$CC -o test code.c test.c", "./test", "sources = ['lib/**']");
  expect_refusal({"nothing to mutate", "'lib/**' in 'sources' of assay.toml matches no"});
}

TEST_F(Refusal, DoesNotBlameATestThatOnlyTheProbesBreak) {
  scratch.write_c_project("#ifdef __ASSAY_PRELUDE\nreturn add(1, 2);\n#endif");
  expect_refusal({"fail without assay's instrumentation too: unit\n",
                  "tests that pass in a plain build fail with assay's runtime linked in",
                  "unit exited with status 3"});
}

TEST_F(Refusal, NamesALinkThatBypassesTheCompiler) {
  scratch.write_c_project("return add(1, 2) != 3;");
  scratch.configure(
      "$CC -fPIC -c code.c && ld -shared -o code.so code.o && $CC -o test test.c ./code.so");
  expect_refusal({"in place of ld"});
}

TEST_F(Refusal, IsNotForOutputThatOnlyLooksLikeTapOnceThatIsSaid) {
  scratch.write_c_project("puts(\"1..5\"); return add(1, 2) != 3;");
  expect_refusal({"its TAP results"});
  scratch.write("assay.toml", read_file(scratch.root() / "assay.toml") + "results = 'none'\n");
  EXPECT_EQ(scratch.json("run")["score"]["percent"], 100);
}

TEST_F(Refusal, IsOnlyAWarningForATestFileThatNothingBuilds) {
  scratch.write_c_project("return add(1, 2) != 3;");
  scratch.write("tests/forgotten.cpp", "TEST(Forgotten, Case) {}\n");
  scratch.write("tests/plain.c", "int main(void) {}\n");
  const Ran ran = scratch.assay("run");
  EXPECT_EQ(ran.status, 0);
  EXPECT_THAT(ran.out,
              testing::ContainsRegex(
                  "Warning: no target builds 2 test files.*tests/forgotten.cpp, tests/plain.c"));
}

} // namespace
} // namespace assay
