#include "support/text.h"
#include "tests/scratch.h"

namespace assay {
namespace {

using testing::AllOf;

class KnownDefects : public testing::Test {
protected:
  KnownDefects() {
    scratch.configure("gcc -o test fee.c test.c");
    scratch.write("limits.h", "#define GRACE 10\n");
    write_fee("days >= GRACE");
    write_test("fee(20) != 5");
    scratch.commit("Add fees");
    write_fee("days > GRACE");
    scratch.write("limits.h", "#define GRACE 14\n");
    write_test("fee(20) != 5 || fee(0) != 0");
    scratch.commit("Fix the last day of grace");
  }

  void write_fee(const std::string& late) const {
    scratch.write("fee.c", "#include \"limits.h\"\nint fee(int days) {\n  if (" + late +
                               ") {\n    return 5;\n  }\n  return 0;\n}\n");
  }
  void write_test(const std::string& fails) const {
    scratch.write("test.c", "int fee(int);\nint main(void) { return " + fails + "; }\n");
  }
  std::string catalog() const {
    return try_read_file(scratch.root() / "assay-catalog.toml").value_or("");
  }

  Scratch scratch;
  const std::string by_hand =
      "catalog add --id dear --simulates 'Too dear.' --file ./fee.c --original 'return 5' ";
};

TEST_F(KnownDefects, AFixBecomesAMutantThatAGateRequiresKilled) {
  scratch.write("assay-catalog.toml", "# Ours.\r\n");
  const Json added = scratch.json("catalog add --from-commit HEAD --group spec");
  EXPECT_EQ(added["source"], "commit " + scratch.shell("git rev-parse HEAD").out.substr(0, 12));
  EXPECT_EQ(added["edits"].size(), 2U);
  EXPECT_THAT(catalog(), testing::StartsWith(
                             "# Ours.\r\n\r\n[[defect]]\r\nid = \"fix-the-last-day-of-grace\""));
  EXPECT_THAT(scratch.assay("catalog add --from-commit HEAD").err,
              HasSubstr("is this defect already"));

  const Ran missed = scratch.assay("run --require-killed empirical");
  EXPECT_EQ(missed.status, 1);
  EXPECT_THAT(missed.out,
              testing::StartsWith("fee.c:3:3  fix-the-last-day-of-grace  empirical defect"));

  scratch.write("fee.c", "#include \"limits.h\"\n\nint\nfee(int days)\n{\n\tif(days>GRACE)\n\t{ "
                         "return 5; }\n\treturn 0;\n}\n");
  write_test("fee(14) != 0");
  const Json score = scratch.json("run --require-killed empirical")["score"];
  EXPECT_EQ(score["by_evidence"]["empirical"]["percent"], 100);
  EXPECT_EQ(score["by_group"]["spec"]["detected"], 1);
  EXPECT_EQ(scratch.assay("report --require-killed generic").status, 1);
}

TEST_F(KnownDefects, AGateOnThemHoldsWhateverAChangeTouches) {
  scratch.json("catalog add --from-commit HEAD");
  scratch.commit("Keep the defect");
  EXPECT_THAT(scratch.json("run --diff HEAD")["mutants"], IsEmpty());
  EXPECT_EQ(scratch.assay("run --diff HEAD --require-killed empirical").status, 1);
  scratch.write("assay-catalog.toml", replace_all(catalog(), "days > GRACE", "days < GRACE"));
  EXPECT_EQ(scratch.assay("run --diff HEAD").status, 2);
}

TEST_F(KnownDefects, AStaleEntryFailsTheRunAfterTheOtherMutants) {
  scratch.json("catalog add --from-commit HEAD");
  EXPECT_EQ(scratch.json("catalog check")["passed"], true);
  write_fee("days > GRACE + 0");
  const auto shows_nearest = AllOf(HasSubstr("is stale"), HasSubstr("if (days > GRACE + 0) {"));
  const Ran checked = scratch.assay("catalog check");
  EXPECT_EQ(checked.status, 1);
  EXPECT_THAT(checked.out, shows_nearest);
  const Ran ran = scratch.assay("run");
  EXPECT_EQ(ran.status, 2);
  EXPECT_THAT(ran.err,
              AllOf(shows_nearest, HasSubstr(R"(replacement = "if (days >= GRACE + 0) {")")));
  EXPECT_THAT(ran.out, AllOf(HasSubstr("Mutation score"), HasSubstr("is missing from the score")));
  EXPECT_EQ(scratch.assay("report").status, 2);
}

TEST_F(KnownDefects, AFixIsReducedToWhatItsTestNeeds) {
  const auto write_code = [&](const std::string& head, const std::string& guard,
                              const std::string& last) {
    scratch.write("fee.c", head + "int fee(int days) {\n" + guard + "  if (days > 14) return 5;\n" +
                               "  return " + last + ";\n}\n");
  };
  write_code("", "", "1 - 1");
  scratch.commit("Inline the grace");
  const std::string helper = "int is_absurd(int days) { return days > 999; }\n";
  write_code(helper, "", "0");
  scratch.commit("Prepare");
  write_code(helper, "  if (is_absurd(days)) return -1;\n", "0");
  write_test("fee(1000) != -1 || fee(20) != 5");
  scratch.commit("Fix absurd days, closes #7");
  write_code(helper + "int other(int days) { return is_absurd(days); }\n",
             "  if (is_absurd(days)) return -1;\n", "0");
  scratch.commit("Use it elsewhere");

  const Json edits = scratch.json("catalog add --dry-run --from-commit HEAD~3..HEAD~1")["edits"];
  ASSERT_EQ(edits.size(), 1U) << edits;
  EXPECT_THAT(edits[0]["original"].get<std::string>(), HasSubstr("is_absurd(days)) return -1;"));
  EXPECT_THAT(edits[0]["replacement"].get<std::string>(), Not(HasSubstr("is_absurd")));

  const Json mined = scratch.json("catalog mine");
  EXPECT_THAT(mined["defects"].at(0)["proposed_because"],
              ElementsAre("its subject tells of a fault", "it names an issue", "it changes a test",
                          "unit fails when it is undone"));
  EXPECT_EQ(mined["unnoticed"], mined["defects"].size() - 1);
}

TEST_F(KnownDefects, AFixThatWasRewrittenIsPutBackOnlyIfTheTestsShowItsBug) {
  const auto commit = [&](const std::string& body, const std::string& fails) {
    scratch.write("fee.c", "int fee(int days) {\n" + body + "  return days > 14 ? 5 : 0;\n}\n");
    write_test(fails);
    scratch.commit("Change the fee");
  };
  commit("", "fee(20) != 5");
  commit("  if (days < 0) { return -1; }\n", "fee(-3) != -1");
  commit("  switch (days >> 31) case -1: return ~0;\n", "fee(-3) != -1");
  const Json edit = scratch.json("catalog add --dry-run --from-commit HEAD~1")["edits"].at(0);
  EXPECT_THAT(edit["original"].get<std::string>(), HasSubstr("switch"));
  EXPECT_THAT(edit["replacement"].get<std::string>(), Not(HasSubstr("switch")));

  // This test fails with the fix too, so it says nothing about the bug.
  commit("  switch (days >> 31) case -1: return ~1;\n", "fee(-3) != -2");
  EXPECT_THAT(scratch.assay("catalog add --dry-run --from-commit HEAD~2").err,
              HasSubstr("gives no entry"));
}

TEST_F(KnownDefects, AreNotKilledByATestThatReadsTheSources) {
  scratch.configure("gcc -o test fee.c test.c",
                    "./test && ! grep -q -e '>=' -e 'GRACE 10' fee.c limits.h");
  scratch.json("catalog add --from-commit HEAD");
  for (const std::string engine : {"fast", "rebuild"}) {
    const Json result = scratch.json("run --engine " + engine);
    EXPECT_EQ(statuses(result)["fix-the-last-day-of-grace"], "survived") << engine;
    EXPECT_EQ(mutant_with(result, ">", ">=")["status"], "survived") << engine;
  }
  EXPECT_EQ(scratch.assay("verify").status, 0);
}

TEST_F(KnownDefects, AnEntryMustCompileAndCanChangeWithoutLosingOtherVerdicts) {
  EXPECT_THAT(scratch.assay(by_hand + "--replacement 'return five'").err,
              HasSubstr("does not compile"));
  EXPECT_EQ(catalog(), "");
  write_test("fee(30) != 5"); // The work copy, which last held that mutant, must recover.
  EXPECT_EQ(scratch.json(by_hand + "--replacement 'return 6'")["evidence"], "speculative");
  EXPECT_EQ(statuses(scratch.json("run"))["dear"], "killed");
  const std::string sound = catalog();
  scratch.write("assay-catalog.toml", replace_all(sound, "return 6", "return 2 + 3"));
  const Ran again = scratch.assay("run --json -");
  EXPECT_EQ(statuses(Json::parse(again.out))["dear"], "survived");
  EXPECT_THAT(again.err, AllOf(HasSubstr("Resuming"), HasSubstr("Running 1 mutant\n")));
  scratch.write("assay-catalog.toml", replace_all(sound, "return 6", "return five"));
  EXPECT_EQ(scratch.assay("catalog check").status, 1);
  EXPECT_EQ(scratch.assay("run").status, 2);
}

TEST_F(KnownDefects, ComeFromPatchesMutantsAndHistory) {
  ASSERT_EQ(
      scratch
          .shell(
              "git format-patch -1 --stdout > ../fix.patch && git diff HEAD HEAD^ > ../bug.patch")
          .status,
      0);
  const Json edits = scratch.json("catalog add --dry-run --from-commit HEAD")["edits"];
  EXPECT_EQ(scratch.json("catalog add --dry-run --from-patch ../fix.patch")["edits"], edits);
  EXPECT_THAT(scratch.assay("catalog add --from-patch ../bug.patch").err,
              HasSubstr("add --forward"));
  EXPECT_EQ(scratch.json("catalog add --dry-run --forward --from-patch ../bug.patch")["edits"],
            edits);
  EXPECT_EQ(scratch.json("catalog add --dry-run --from-commit HEAD --only fee.c")["edits"].size(),
            1U);
  EXPECT_EQ(scratch.json("catalog mine")["defects"].at(0)["edits"], edits);
  EXPECT_EQ(catalog(), "");

  const std::string id = mutant_with(scratch.json("list"), ">", ">=")["id"];
  EXPECT_EQ(scratch.json("catalog add --source 'issue 7' --from-mutant " + id)["evidence"],
            "empirical");
  scratch.json("catalog mine --add");
  EXPECT_THAT(scratch.json("catalog mine")["defects"], IsEmpty());
  EXPECT_EQ(scratch.json("catalog list")["defects"].size(), 2U);
}

TEST_F(KnownDefects, BadUsageChangesNothing) {
  for (const std::string& arguments : {std::string("catalog"), std::string("catalog add"), by_hand,
                                       by_hand + "--replacement 1 --evidence empirical",
                                       std::string("catalog add --from-commit nowhere"),
                                       std::string("catalog add --from-commit HEAD^"),
                                       std::string("catalog add --from-patch fee.c")}) {
    EXPECT_EQ(scratch.assay(arguments).status, 2) << arguments;
  }
  EXPECT_EQ(catalog(), "");
}

TEST_F(KnownDefects, AProjectAddsAPatternOfItsOwn) {
  scratch.write("assay-catalog.toml",
                "[[pattern]]\nid = 'negated'\nsimulates = 'A refund for a fee.'\n[[pattern.rule]]\n"
                "match = 'returnStmt(has(integerLiteral(equals(5)).bind(\"fee\")))'\nreplace = { "
                "fee = '-{fee}' }\n");
  const Json mutant = mutant_with(scratch.json("run"), "5", "-5");
  EXPECT_EQ(mutant["pattern"], "negated");
  EXPECT_EQ(mutant["evidence"], "speculative");
  EXPECT_EQ(mutant["status"], "killed");
  EXPECT_EQ(mutant["method"], "switch");
  scratch.configure("gcc -o test fee.c test.c", "./test", "mutate.skip_patterns = ['neg*']");
  EXPECT_THAT(scratch.assay("list").out, AllOf(HasSubstr("literal"), Not(HasSubstr("negated"))));
}

} // namespace
} // namespace assay
