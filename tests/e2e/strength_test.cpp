// What tests are worth: suites compared, the kill matrix, scoring_changes, and the agent's loop.
#include "support/text.h"
#include "tests/e2e/examples.h"
#include "tests/scratch.h"

namespace assay {
namespace {

using testing::ContainsRegex;

TEST(RetirementExample, ShowsThreeGreenFiguresBesideAPoorScore) {
  const Scratch& scratch = example("retirement");
  fs::remove(scratch.root() / "assay-catalog.toml");
  const Ran ran = scratch.assay("compare --no-proofs");
  ASSERT_EQ(ran.status, 0) << ran.err;
  for (const char* row :
       {" +weak +generated +thorough\n", "Tests passed +9 of 9 +7 of 7 +12 of 12\n",
        "Fidelity +0.0% +100.0% +100.0%\n", "Line coverage +100.0% +100.0% +100.0%\n",
        "Mutation score +1[0-9].[0-9]% +2[0-9].[0-9]% +100.0%\n", "Only it kills +0 +0 +[1-9]"}) {
    EXPECT_THAT(ran.out, ContainsRegex(row));
  }
}

Json named(const Json& list, const std::string& name) {
  const auto found =
      std::ranges::find_if(list, [&](const Json& one) { return one["name"] == name; });
  return found != list.end() ? *found : Json();
}

/// One GoogleTest program, made of every file in tests/.
class Cases : public testing::Test {
protected:
  Cases() {
    scratch.write("code.c", R"(int fee(int days) { return days > 10 ? 5 : 0; }
int first(const int* list) { return list == 0 ? 0 : *list; }
int digits(int n) {
  int count = 1;
  for (; n > 9; ++count) n /= 10;
  return count;
}
)");
    scratch.write("tests/code.h", "#include <gtest/gtest.h>\nextern \"C\" {\n"
                                  "int fee(int), first(const int*), digits(int);\n}\n");
    scratch.write("Makefile", "test: code.o $(patsubst %.cpp,%.o,$(wildcard tests/*.cpp))\n"
                              "\t$(CXX) -o $@ $^ -lgtest_main -lgtest -pthread\n");
    scratch.configure("make");
  }

  void write_cases(const std::string& file, const std::string& cases) const {
    scratch.write("tests/" + file, "#include \"code.h\"\n" + cases);
  }

  Scratch scratch;
};

TEST_F(Cases, ACrashOrAHangHidesNoOtherTestFromTheMatrix) {
  write_cases("all.cpp", R"(
TEST(T, Crashes) { first(nullptr); }
TEST(T, Hangs) { digits(123); }
TEST(T, First) { const int one = 4; EXPECT_EQ(first(&one), 4); }
TEST(T, Digits) { EXPECT_EQ(digits(123), 3); }
TEST(T, Late) { EXPECT_EQ(fee(20), 5); }
TEST(T, LateAgain) { EXPECT_EQ(fee(30), 5); }
TEST(T, Idle) { EXPECT_TRUE(true); }
)");
  const Json result = scratch.json("run --matrix --no-proofs");
  const Json crashing = mutant_with(result, "==", "!=");
  EXPECT_THAT(crashing["killed_by"], UnorderedElementsAre("T.Crashes", "T.First"));
  EXPECT_THAT(crashing["crashed"], ElementsAre("T.Crashes"));
  const Json endless = mutant_with(result, "n /= 10", "");
  EXPECT_EQ(endless["status"], "timeout");
  EXPECT_THAT(endless["killed_by"], UnorderedElementsAre("T.Hangs", "T.Digits"));

  const Json& matrix = result["matrix"];
  EXPECT_EQ(named(matrix["tests"], "T.Crashes")["only_crashes"], true);
  EXPECT_EQ(named(matrix["tests"], "T.Hangs")["only_crashes"], true);
  EXPECT_EQ(named(matrix["tests"], "T.Digits")["only_crashes"], false);
  EXPECT_EQ(named(matrix["tests"], "T.Idle")["kills"], 0);
  EXPECT_EQ(named(matrix["tests"], "T.LateAgain")["duplicate_of"], "T.Late");
  EXPECT_THAT(matrix["subset"], UnorderedElementsAre("T.Crashes", "T.First", "T.Digits", "T.Late"));
  EXPECT_LT(matrix["subsuming"]["percent"], result["score"]["percent"]);
}

TEST(Matrix, ListsNoTestThatOnlyLacksAnEarlierOnesFolder) {
  const Scratch scratch;
  scratch.copy("tests/cases/folder-between-tests");
  scratch.write("CMakeLists.txt",
                read_file(scratch.root() / "CMakeLists.txt") +
                    "add_test(NAME third COMMAND sh -c \"mkdir own && cd own && ../save\")\n");
  const Json result = scratch.json("run --matrix --no-proofs");
  EXPECT_THAT(mutant_with(result, "mkdir(\"out\", S_IRWXU)", "")["killed_by"],
              ElementsAre("third"));
}

TEST_F(Cases, TestsSinceUndoesEditedCasesAndLeavesOutNewFiles) {
  write_cases("old.cpp", "TEST(Old, Late) { EXPECT_GE(fee(20), 0); }\n");
  scratch.commit("Start");
  write_cases("old.cpp", "TEST(Old, Late) { EXPECT_EQ(fee(20), 5); }\n");
  write_cases("new.cpp", "TEST(New, Digits) { EXPECT_EQ(digits(123), 3); }\n");
  const Json suites = scratch.json("compare --tests-since HEAD --no-proofs")["suites"];
  const Json before = named(suites, "before");
  const Json after = named(suites, "after");
  EXPECT_EQ(before["tests"]["ran"], 1);
  EXPECT_EQ(before["fidelity"], 0);
  EXPECT_EQ(after["tests"]["ran"], 2);
  EXPECT_EQ(after["fidelity"], 1);
  const Json result = scratch.json("report");
  EXPECT_EQ(result["score"]["detected"], after["score"]["detected"]);
  EXPECT_THAT(after["unique_mutants"],
              testing::IsSupersetOf(
                  {mutant_with(result, "5", "6")["id"], mutant_with(result, "++", "--")["id"]}));
}

/// Plain programs, one for each file in tests/, which are quick to build.
class Programs : public testing::Test {
protected:
  Programs() {
    scratch.write("fee.c", code);
    scratch.write("tool.c", "int tool(void) { return 1; }\n");
    scratch.write("Makefile", fmt::format("all: $(basename $(wildcard tests/*.c))\n"
                                          "tests/%: tests/%.o fee.o\n\t$(CC) -o $@ $^\n"
                                          "%.o: %.c\n\techo $< >> {}\n\t$(CC) -c -o $@ $<\n"
                                          ".SECONDARY:\n",
                                          shell_quote(compiled.native())));
    write_program("late", "assert(fee(20) == 5);");
    write_program("early", "assert(fee(2) == 0);");
    scratch.write("assay.toml", config);
    scratch.commit("Start");
  }

  void write_program(const std::string& name, const std::string& body) const {
    scratch.write("tests/" + name + ".c",
                  "#include <assert.h>\nint fee(int);\nint main(void) {\n" + body + "\n}\n");
  }

  /// The kind and the place of each that has moved.
  std::vector<std::string> scoring_changes(const std::string& arguments) const {
    const Json result = scratch.json(arguments);
    std::vector<std::string> moved;
    for (const Json& one : result.at("goalposts").at("moved")) {
      moved.push_back(one["kind"].get<std::string>() + " " + one["place"].get<std::string>());
    }
    return moved;
  }

  const std::string code = "int fee(int days) {\n  if (days > 10) return 5;\n  return 0;\n}\n";
  const std::string config = "exclude = ['tool.c']\nbuild.command = 'make'\n"
                             "[[suite]]\nname = 'late'\ncommand = 'tests/late'\n"
                             "[[suite]]\nname = 'early'\ncommand = 'tests/early'\n";
  Scratch scratch;
  const fs::path compiled = scratch.root().parent_path() / "compiled";
};

TEST_F(Programs, EachColumnIsWhatARunOfThatSuiteGives) {
  const Json compared = scratch.json("compare");
  EXPECT_EQ(compared["together"], scratch.json("run")["score"]);
  for (const std::string name : {"late", "early"}) {
    const Json column = named(compared["suites"], name);
    const Json alone = scratch.json("run --fresh --suite " + name);
    EXPECT_EQ(column["score"]["by_status"], alone["score"]["by_status"]);
    EXPECT_EQ(column["coverage"]["lines"], alone["coverage"]["lines"]);
    EXPECT_GT(column["unique_kills"], 0);
  }
}

TEST_F(Programs, ARefusedSuiteDoesNotSinkTheOthers) {
  write_program("late", "assert(fee(20) == 6);");
  const Json suites = scratch.json("compare")["suites"];
  EXPECT_THAT(suites[0]["refused"].get<std::string>(), HasSubstr("fee(20) == 6"));
  EXPECT_TRUE(suites[0]["score"].is_null());
  EXPECT_GT(suites[1]["score"]["detected"], 0);
  for (const std::string format : {"terminal", "markdown"}) {
    const std::string text = scratch.assay("report --format " + format).out;
    EXPECT_THAT(text, HasSubstr(" is refused:"));
    EXPECT_THAT(text, Not(HasSubstr("Only "))); // The refused one might kill the same.
  }
  EXPECT_EQ(scratch.assay("compare late").status, 3);
  EXPECT_EQ(scratch.assay("compare no_such_suite").status, 2);
}

TEST_F(Programs, TestsSinceSaysWhatItCannotBringBack) {
  fs::remove(scratch.root() / "tests/early.c");
  const Json result = scratch.json("compare --tests-since HEAD --suite late");
  EXPECT_THAT(result["warnings"].dump(), HasSubstr("tests/early.c was deleted"));

  scratch.shell("sed -i s/fee/charge/g fee.c tests/late.c");
  const Json suites = scratch.json("compare --tests-since HEAD --suite late")["suites"];
  EXPECT_THAT(suites[0]["refused"].get<std::string>(), HasSubstr("earlier tests do not build"));
  EXPECT_GT(suites[1]["score"]["detected"], 0);
}

TEST_F(Programs, TestsCommentsAndCodeThatNeverCountedChangeNothingThatIsScored) {
  write_program("late", "assert(fee(11) == 5); // Needs no getenv.");
  scratch.write("fee.c", "/* Late fees. */\n" + code);
  scratch.write("tool.c", "int tool(void) { return 2; }\n");
  EXPECT_THAT(scoring_changes("run --since HEAD --fixed-goalposts"), IsEmpty());
  EXPECT_EQ(scratch.assay("run --fixed-goalposts").status, 2);
}

TEST_F(Programs, EveryOtherWayToAHigherScoreIsFlagged) {
  const Json first = scratch.json("run");
  scratch.write("../first.json", first.dump());
  scratch.json(fmt::format("judge {} --equivalent --reason 'It is close' --author test",
                           mutant_with(first, "10", "9")["id"].get<std::string>()));
  EXPECT_THAT(scoring_changes("report --since HEAD"), ElementsAre("judgment fee.c:2"));
  EXPECT_THAT(scoring_changes("report --baseline ../first.json"), ElementsAre("judgment fee.c:2"));
  fs::remove(scratch.root() / "assay-judgments.toml");

  scratch.write("fee.c", replace_all(code, "return 5;", "return 5; // assay: ignore"));
  EXPECT_THAT(scoring_changes("run --since HEAD"), ElementsAre("suppression fee.c:2"));

  scratch.write("fee.c", replace_all(code, "days > 10", "days == 20"));
  scratch.write("assay.toml", "mutate.operators = ['literal']\n" + config);
  EXPECT_THAT(scoring_changes("run --since HEAD"),
              ElementsAre("code fee.c", "configuration assay.toml"));
  const Ran gated = scratch.assay("report --format agent --fixed-goalposts");
  EXPECT_EQ(gated.status, 1);
  EXPECT_THAT(gated.out, HasSubstr("- fee.c: code: code under test has changed\n"));
}

TEST_F(Programs, CodeThatAFlagHidesIsFlagged) {
  scratch.write("fee.c", code + "#ifndef SMALL\nint extra(int a) { return a + 1; }\n#endif\n");
  scratch.commit("Add more");
  scratch.shell("sed -i 's/ -c / -DSMALL -c /' Makefile");
  EXPECT_THAT(scoring_changes("run --since HEAD"), ElementsAre("build fee.c"));
  EXPECT_THAT(scratch.assay("report").out, HasSubstr("are no longer compiled"));
}

TEST_F(Programs, TheEarlierRevisionIsNotWrittenThroughALink) {
  scratch.write("data/numbers", "old");
  scratch.write("words", "old");
  scratch.commit("Add data");
  scratch.write("../outside/numbers", "new");
  scratch.shell("rm -r data words && ln -s \"$PWD/../outside\" data && ln -s data/numbers words");
  EXPECT_THAT(scoring_changes("run --since HEAD"), IsEmpty());
  EXPECT_EQ(read_file(scratch.root() / "../outside/numbers"), "new");
}

TEST_F(Programs, NewEntriesAndStricterWarningsAreFlagged) {
  scratch.json("catalog add --simulates Easy --file fee.c --original 5 --replacement 99");
  scratch.shell("sed -i 's/ -c / -Werror -c /' Makefile");
  EXPECT_THAT(scoring_changes("run --since HEAD"),
              ElementsAre("catalog assay-catalog.toml", "build fee.c"));
}

TEST_F(Programs, ATestThatIsWeakenedOrLooksAroundIsFlagged) {
  write_program("late", "assert(fee(20) > 0);");
  write_program("early", "char* getenv(const char*);\nassert(fee(2) == 0 && !getenv(\"X\"));");
  EXPECT_THAT(scoring_changes("run --since HEAD"),
              ElementsAre("test tests/early.c", "test tests/late.c:3"));
  EXPECT_EQ(scratch.assay("report --fixed-goalposts").status, 1);
}

TEST_F(Programs, TheAgentsReportSaysHowToWriteAndCheckTheTest) {
  scratch.write("fee.c", "static int is_late(int days) { return days > 10; }\n"
                         "int fee(int days) { return is_late(days) ? 5 : 0; }\n");
  scratch.json("run");
  const std::string report = scratch.assay("report --format agent").out;
  EXPECT_THAT(report, HasSubstr("Reach it through: fee -> is_late\n"));
  EXPECT_THAT(report, ContainsRegex("Add the test to tests/(early|late).c"));
  const std::size_t start = report.find("assay run --mutant ");
  ASSERT_NE(start, std::string::npos) << report;
  write_program("late", "assert(fee(10) == 0 && fee(11) == 5);");
  const Ran checked = scratch.shell(report.substr(start, report.find('`', start) - start));
  EXPECT_THAT(checked.out, HasSubstr("100.0%  1 of 1 mutants detected"));
}

TEST_F(Programs, TheAgentsReportKeepsToItsBudget) {
  const Json result = scratch.json("run --suite late");
  const std::string whole = scratch.assay("report --format agent --all").out;
  for (const Json& id : result["survivors"]) {
    EXPECT_THAT(whole, HasSubstr(fmt::format("(mutant {})", id.get<std::string>())));
  }
  for (const char* part : {"   2   if (days > 10) return 5;\n", "+ if (days >= 10) return 5;\n",
                           "Why it survived: ", "Nearest tests: late (tests/late.c:3)\n",
                           "`assay run --suite late` again"}) {
    EXPECT_THAT(whole, HasSubstr(part));
  }
  const std::string cut = scratch.assay("report --format agent --max-bytes 800").out;
  EXPECT_LE(cut.size(), 800U);
  EXPECT_THAT(cut,
              HasSubstr(fmt::format("(mutant {})", result["survivors"][0].get<std::string>())));
  EXPECT_THAT(cut, ContainsRegex("Shown: [1-9] of [0-9]+ undetected"));
  EXPECT_EQ(scratch.assay("report --format agent --max-bytes 499").status, 2);
}

TEST_F(Programs, AnEditToATestCompilesOnlyThatTest) {
  EXPECT_EQ(mutant_with(scratch.json("run"), ">", ">=")["status"], "survived");
  fs::remove(compiled);
  write_program("early", "assert(fee(10) == 0);");
  EXPECT_EQ(mutant_with(scratch.json("run"), ">", ">=")["status"], "killed");
  EXPECT_EQ(read_file(compiled), "tests/early.c\n");
}

} // namespace
} // namespace assay
