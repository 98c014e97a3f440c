// Runs on a change, baselines and gates.
#include "support/text.h"
#include "tests/e2e/examples.h"
#include "tests/scratch.h"

namespace assay {
namespace {

std::set<std::string> functions_in(const Json& result) {
  std::set<std::string> names;
  for (const Json& mutant : result["mutants"]) {
    names.insert(mutant["function"].get<std::string>());
  }
  return names;
}

/// The project is a folder of its repository.
class Change : public testing::Test {
protected:
  Change() {
    scratch.configure("gcc -o test *.c");
    scratch.write("code.c", code);
    scratch.write("test.c", "int add(int, int);\nint main(void) { return add(2, 3) != 5; }\n");
    scratch.write("../.gitignore", "out.*\nerr.*\n");
    scratch.shell("git init -q -b main ..");
    commit();
    scratch.shell("git checkout -qb work");
  }

  void commit() const {
    ASSERT_EQ(
        scratch.shell("git add -A .. && git -c user.name=test -c user.email=test commit -qm change")
            .status,
        0);
  }

  const std::string code =
      "int add(int a, int b) {\n  return a + b;\n}\n\nint twice(int a) {\n  return a * 2;\n}\n";
  Scratch scratch;
};

TEST_F(Change, HoldsCommittedUncommittedAndNewCodeSinceTheMergeBase) {
  scratch.shell("git checkout -q main");
  scratch.write("code.c", replace_all(code, "a + b", "b + a"));
  commit();
  scratch.shell("git checkout -q work");
  scratch.write("committed.c", "int one(int a) { return a - 1; }\n");
  commit();
  scratch.write("code.c", replace_all(code, "a * 2", "a << 1"));
  scratch.write("new é.c", "int two(int a) { return a - 2; }\n");
  const std::string repository = "find ../.git -type f -printf '%p %T@\\n' | sort";
  const std::string before = scratch.shell(repository).out;
  const Json result = scratch.json("run --diff main");
  EXPECT_THAT(functions_in(result), ElementsAre("one", "twice", "two"));
  EXPECT_EQ(result["coverage"]["lines"], (Json{{"covered", 0}, {"total", 3}}));
  EXPECT_EQ(scratch.shell(repository).out, before);
  EXPECT_EQ(scratch.assay("report --no-new-survivors").status, 1);

  scratch.environment["GITHUB_WORKSPACE"] = scratch.root().parent_path();
  EXPECT_THAT(scratch.assay("report --format github").out, HasSubstr("file=project/code.c,line=6"));
  const std::string id = mutant_with(result, "<<", ">>")["id"];
  EXPECT_THAT(scratch.shell("assay show --patch " + id + " | git apply && cat code.c").out,
              HasSubstr("a >> 1"));
}

/// A change to code whose every mutant the tests have killed so far.
class UndoneHunks : public testing::Test {
protected:
  UndoneHunks() {
    scratch.configure("gcc -o test code.c test.c");
    scratch.write("code.c", code);
    write_test("0");
    scratch.commit("Start");
  }

  void write_test(const std::string& fails) const {
    scratch.write("test.c", "int fee(int), calls;\nint main(void) {\n  return fee(1) != 5 || "
                            "fee(2) != 0 || " +
                                fails + ";\n}\n");
  }
  void edit(const std::string& from, const std::string& to) const {
    scratch.write("code.c", replace_all(code, from, to));
  }
  /// Their statuses.
  std::vector<std::string> undone() const {
    const Json result = scratch.json("run --diff HEAD");
    std::vector<std::string> found;
    for (const Json& mutant : result["mutants"]) {
      found.insert(found.end(), mutant["operator"] == "undo" ? 1 : 0, mutant["status"]);
    }
    return found;
  }

  const std::string code =
      "#define LOW(x) ((x) < 9)\nextern int calls;\nint fee(int kind) {\n"
      "  int sum = 0;\n  ++calls;\n  switch (kind) {\n  case 1:\n    sum = 5;\n  }\n"
      "#ifdef _WIN32\n  sum = 7;\n#endif\n  return LOW(kind) ? sum : -1;\n}\n"
      "int twice(int a) {\n  return a != 0 ? a * 2 : 1;\n}\n";
  Scratch scratch;
};

TEST_F(UndoneHunks, FailTheGateUntilATestNeedsTheChange) {
  for (const auto& [from, to, test] :
       {std::tuple("  case 1:\n", "  case 3:\n  case 1:\n", "fee(3) != 5"),
        std::tuple("  ++calls;\n", "", "calls != 0"), std::tuple("< 9", "<= 9", "fee(9) != 0")}) {
    edit(from, to);
    write_test("0");
    EXPECT_THAT(undone(), ElementsAre("survived")) << from;
    const Ran gated = scratch.assay("report --min-score 10 --format markdown");
    EXPECT_EQ(gated.status, 1);
    EXPECT_THAT(gated.out, testing::StartsWith("## ❌ Fails `--min-score 10`: the tests have"));
    EXPECT_THAT(gated.out, HasSubstr("with this part of the change taken back"));
    write_test(test);
    EXPECT_EQ(scratch.json("run --mutant undo-")["mutants"].at(0)["status"], "killed") << from;
    EXPECT_THAT(undone(), ElementsAre("killed")) << from;
  }
}

TEST_F(UndoneHunks, AreNoneForARefactoringOrForCodeThatIsNotCompiled) {
  for (const auto& [from, to] :
       {std::pair("sum", "total"), std::pair("  ++calls;\n", "  ++calls;\n  assert(kind);\n"),
        std::pair("  int sum = 0;\n  ++calls;\n", "  ++calls;\n  int sum = 0;\n"),
        std::pair("sum = 7", "sum = 8")}) {
    scratch.write("code.c", "#include <assert.h>\n" + replace_all(code, from, to));
    EXPECT_THAT(undone(), IsEmpty()) << to;
  }
  EXPECT_EQ(scratch.json("report")["lines_without_mutant"]["code.c"].back(), 12);
  edit("a != 0 ?", "a ?");
  EXPECT_THAT(undone(), ElementsAre("equivalent"));
}

TEST_F(UndoneHunks, AreRefusedInAFileThatClangCannotParse) {
  edit("  ++calls;\n", "  int nested(void) { return 1; }\n  calls += nested();\n");
  const Ran ran = scratch.assay("run --diff HEAD --min-score 80");
  EXPECT_EQ(ran.status, 3);
  EXPECT_THAT(ran.err, HasSubstr("the change is to code.c, which Clang cannot parse"));
}

TEST_F(Change, FollowsARenameThatGitHasNotBeenToldOf) {
  fs::remove(scratch.root() / "code.c");
  scratch.write("moved.c", replace_all(code, "a * 2", "a * 3"));
  EXPECT_THAT(functions_in(scratch.json("run --diff main")), ElementsAre("twice"));
}

TEST_F(Change, ThatHoldsNoMutantPassesEveryGate) {
  for (const auto& [file, text] :
       {std::pair("README", std::string("words")), std::pair("code.c", "// Adds.\n" + code)}) {
    scratch.write(file, text);
    const Ran ran = scratch.assay(
        "run --diff main --min-score 90 --min-coverage 90 --max-gap 1 --no-new-survivors");
    EXPECT_EQ(ran.status, 0) << ran.err;
    EXPECT_THAT(ran.out, testing::StartsWith("Nothing to score"));
    EXPECT_TRUE(scratch.json("report")["score"]["percent"].is_null());
  }
  for (const char* format :
       {"html", "markdown", "sarif", "stryker", "lcov", "junit", "compiler", "github"}) {
    EXPECT_EQ(scratch.assay(std::string("report --format ") + format).status, 0) << format;
  }
}

TEST_F(Change, CanComeAsAPatchThatFitsTheFiles) {
  scratch.write("code.c", replace_all(code, "a + b", "b + a"));
  scratch.shell("git diff > ../change.patch");
  EXPECT_THAT(functions_in(scratch.json("run --diff-file ../change.patch")), ElementsAre("add"));
  scratch.write("code.c", code);
  const Ran ran = scratch.assay("run --diff-file ../change.patch");
  EXPECT_EQ(ran.status, 2);
  EXPECT_THAT(ran.err, HasSubstr("code.c:2: this line is not as the change"));
}

TEST_F(Change, InAShallowCloneNamesTheCure) {
  scratch.write("README", "words");
  commit();
  scratch.shell("git clone -q --depth 1 --no-single-branch \"file://$PWD/..\" ../shallow");
  for (const char* base : {"origin/main", "HEAD^"}) {
    const Ran ran = scratch.assay(std::string("-C ../shallow/project run --diff ") + base);
    EXPECT_EQ(ran.status, 2);
    EXPECT_THAT(ran.err, HasSubstr("git fetch --unshallow"));
  }
  EXPECT_EQ(scratch.assay("run --diff ''").status, 2);
}

TEST(RetirementExample, ScoresTheCodeThatTheChangedCasesReach) {
  const Scratch& scratch = example("retirement");
  fs::remove(scratch.root() / "assay-catalog.toml");
  scratch.commit("Start");
  const std::string tests = read_file(scratch.root() / "tests/weak_test.cpp");
  scratch.write("tests/weak_test.cpp", replace_all(tests, "EXPECT_GE(employer_match(typical), 0)",
                                                   "EXPECT_EQ(employer_match(typical), 1800)"));
  const Json result = scratch.json("run --diff HEAD --suite weak");
  EXPECT_THAT(functions_in(result), ElementsAre("retirement::employer_match"));
  EXPECT_THAT(result["scope"].get<std::string>(), HasSubstr("reached by 1 test changed"));
}

TEST_F(Change, IsComparedWithABaselineAndGated) {
  scratch.json("run");
  scratch.assay("report --json ../old.json");
  EXPECT_EQ(
      scratch
          .assay("report --baseline ../old.json --no-new-survivors --min-coverage 50 --max-gap 25")
          .status,
      0);
  for (const char* gate : {"--min-coverage 50.1", "--max-gap 16", "--min-score 34"}) {
    EXPECT_EQ(scratch.assay(std::string("report ") + gate).status, 1) << gate;
  }
  for (const char* usage :
       {"--no-new-survivors", "--baseline code.c", "--baseline nowhere", "--max-gap 101"}) {
    EXPECT_EQ(scratch.assay(std::string("report ") + usage).status, 2) << usage;
  }
  scratch.write("test.c", "int add(int, int), twice(int);\nint main(void) { return add(2, 0) != 2 "
                          "|| twice(4) != 8; }\n");
  const Json result = scratch.json("run --baseline ../old.json");
  EXPECT_THAT(result["baseline"]["newly_surviving"],
              ElementsAre(mutant_with(result, "+", "-")["id"]));
  EXPECT_THAT(result["baseline"]["newly_killed"], Contains(mutant_with(result, "*", "/")["id"]));
  EXPECT_EQ(result["baseline"]["lines"], (Json{{"before", 50}, {"after", 100}}));
  fs::remove(scratch.root() / "../old.json"); // The run's baseline is remembered.
  const Ran gated = scratch.assay("report --no-new-survivors");
  EXPECT_EQ(gated.status, 1);
  EXPECT_THAT(gated.out, HasSubstr("Line coverage    50.0% to 100.0%  +50.0"));
  scratch.json("run");
  EXPECT_FALSE(scratch.json("report").contains("baseline"));
}

TEST_F(Change, IsParsedFromWhatWasStoredAsIfAnew) {
  scratch.write("shared.h", "static int half(int a) { return a / 2; }\n");
  scratch.write("other.c", "#include \"shared.h\"\nint other(int a) { return half(a) - 1; }\n");
  scratch.json("run");
  for (const auto& [file, text] :
       {std::pair("shared.h", "static int half(int a) {\n  return a >> 1; }\n"),
        std::pair("code.c", "int add(int a, int b) { return b + a; }\n")}) {
    scratch.write(file, text);
    const Json stored = scratch.json("run")["mutants"];
    EXPECT_EQ(stored, scratch.json("run --fresh")["mutants"]);
  }
}

} // namespace
} // namespace assay
