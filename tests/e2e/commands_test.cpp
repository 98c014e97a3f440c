#include "model/mutant.h"
#include "support/text.h"
#include "tests/e2e/examples.h"
#include "tests/scratch.h"

namespace assay {
namespace {

TEST(RetirementExample, ShowsFullCoverageBesideAPoorScore) {
  const Scratch& scratch = example("retirement");
  const Json weak = scratch.json("run --suite weak");
  EXPECT_EQ(weak["coverage"]["lines"]["covered"], weak["coverage"]["lines"]["total"]);
  EXPECT_LT(weak["score"]["percent"], 30);
  EXPECT_EQ(weak["score"]["by_evidence"]["speculative"]["total"], 12);
  EXPECT_LE(weak["score"]["by_evidence"]["speculative"]["detected"], 2);
  EXPECT_EQ(scratch.json("report"), weak);
  EXPECT_THAT(scratch.assay("report --all").out,
              HasSubstr("     9 - if (age >= 50) {\n       + if (age > 50) {\n"));
  EXPECT_EQ(statuses(scratch.json("run --suite weak --fresh --jobs 1")), statuses(weak));
  EXPECT_EQ(scratch.assay("run --suite weak --min-score 50").status, 1);
  EXPECT_EQ(scratch.assay("run --suite thorough --min-score 100").status, 0);
}

class Commands : public testing::Test {
protected:
  Commands() { scratch.write_c_project("return add(2, 0) != 2;"); }
  Scratch scratch;
};

TEST_F(Commands, EditsAppliedByHandGiveTheVerdictsThatWerePrinted) {
  const Json result = scratch.json("run");
  const std::string original = read_file(scratch.root() / "code.c");
  EXPECT_EQ(result["score"]["percent"], 50);
  for (const Json& mutant : result["mutants"]) {
    const Json& edit = mutant["edits"][0];
    scratch.write("code.c", std::string(original).replace(edit["offset"], edit["length"],
                                                          edit["replacement"].get<std::string>()));
    EXPECT_EQ(scratch.shell("gcc -o test code.c test.c && ./test").status != 0,
              mutant["status"] == "killed")
        << mutant;
  }
}

TEST_F(Commands, ListAndShowWorkBeforeAndAfterARun) {
  const Json listed = mutant_with(scratch.json("list"), "+", "-");
  const std::string id = listed["id"];
  EXPECT_FALSE(listed.contains("status"));
  EXPECT_THAT(scratch.assay("list").out, HasSubstr(id + "  code.c:2:12  arithmetic  +  ->  -"));
  EXPECT_THAT(scratch.assay("show " + id).out, HasSubstr("not run yet"));
  scratch.json("run");
  const Json shown = scratch.json("show " + id.substr(0, 6));
  EXPECT_THAT(shown["reached_by"], ElementsAre("unit"));
  EXPECT_THAT(scratch.assay("show " + id).out,
              HasSubstr("never with a value that makes a difference"));
  EXPECT_THAT(scratch.shell(shown["reproduce"]).out, HasSubstr("1 survived"));
  EXPECT_EQ(scratch.json("report")["mutants"].size(), 2U);
}

TEST_F(Commands, StoredVerdictsLastOnlyAsLongAsTheTestsAndTheirData) {
  scratch.write_c_project(
      "int b = 0; fscanf(fopen(\"input\", \"r\"), \"%d\", &b); return add(2, b) != 2 + b;");
  scratch.write("input", "0");
  EXPECT_EQ(mutant_with(scratch.json("run"), "+", "-")["status"], "survived");
  scratch.write("notes.txt", "nothing reads this");
  EXPECT_THAT(scratch.assay("run").err, HasSubstr("Resuming: 2 of 2"));
  scratch.write("input", "1");
  EXPECT_EQ(mutant_with(scratch.json("run"), "+", "-")["status"], "killed");
  scratch.write_c_project("add(2, 1);");
  EXPECT_EQ(mutant_with(scratch.json("run"), "+", "-")["status"], "survived");
}

TEST_F(Commands, VerifyPassesOnASoundProject) {
  const Json result = scratch.json("verify");
  EXPECT_EQ(result["controls"].size(), 5U);
  EXPECT_EQ(result["agreed"], 2);
}

TEST_F(Commands, VerifyPrintsADisagreement) {
  // A test that can tell which engine runs it.
  scratch.write_c_project(
      "int sum = add(2, 3);\n#ifndef __ASSAY_PRELUDE\nreturn sum != 5;\n#endif");
  const Ran ran = scratch.assay("verify");
  EXPECT_EQ(ran.status, 1);
  EXPECT_THAT(ran.out, testing::ContainsRegex("fast: +survived\n +rebuild: killed"));
}

TEST_F(Commands, InitAndDoctorSetAProjectUp) {
  EXPECT_EQ(scratch.assay("init").status, 2);
  EXPECT_EQ(scratch.assay("doctor").status, 0);
  fs::remove(scratch.root() / "assay.toml");
  EXPECT_EQ(scratch.assay("doctor").status, 1);
  scratch.write("Makefile", "unit: code.o test.o\n\t$(CC) -o $@ $^\ntest: unit\n\t./unit\n");
  EXPECT_EQ(scratch.assay("init").status, 0);
  EXPECT_EQ(scratch.json("run")["score"]["detected"], 1);
}

TEST_F(Commands, ATerminalGetsABarAndColourUnlessNoColorIsSet) {
  scratch.environment["TERM"] = "xterm";
  const std::string on_terminal = "script -qec 'assay run --fresh' /dev/null";
  EXPECT_THAT(scratch.shell(on_terminal).out,
              testing::AllOf(HasSubstr("\x1b[31m"), HasSubstr("Running 2 mutants\r ")));
  EXPECT_THAT(scratch.shell("NO_COLOR=1 " + on_terminal).out, Not(HasSubstr("\x1b")));
  const Ran piped = scratch.assay("run");
  EXPECT_THAT(piped.out + piped.err, testing::AllOf(Not(HasSubstr("\x1b")), Not(HasSubstr("\r"))));
}

} // namespace
} // namespace assay
