#include "support/text.h"
#include "tests/scratch.h"

namespace assay {
namespace {

class Survivors : public testing::Test {
protected:
  Survivors() {
    scratch.write_c_project("return add(2, 0) != 2;");
    scratch.write("code.c", code);
    result = scratch.json("run");
    id = mutant_with(result, "+", "-")["id"];
  }

  Json judged() const { return mutant_with(scratch.json("run"), "+", "-"); }
  std::string file() const {
    return try_read_file(scratch.root() / "assay-judgments.toml").value_or("");
  }

  const std::string code =
      "int add(int a, int b) {\n  int sum = 0;\n  sum = a + b;\n  return sum;\n}\n";
  Scratch scratch;
  Json result;
  std::string id;
};

TEST_F(Survivors, AreProvedEquivalentUnlessThatIsTurnedOff) {
  const Json proved = mutant_with(result, "0", "1");
  EXPECT_EQ(proved["status"], "equivalent");
  EXPECT_EQ(proved["equivalent_by"], "proof");
  EXPECT_EQ(result["score"]["equivalent"], 1);
  EXPECT_EQ(mutant_with(scratch.json("run --no-proofs"), "0", "1")["status"], "survived");
  const Json prover = scratch.json("verify --prover --sample 0")["prover"];
  EXPECT_EQ(prover["detected"], result["score"]["detected"]);
  EXPECT_THAT(prover["called_equivalent"], IsEmpty());
}

TEST_F(Survivors, AJudgmentOutlivesReformattingButNotAChangeOrAKill) {
  EXPECT_EQ(scratch.assay("judge --equivalent " + id).status, 2);
  EXPECT_EQ(scratch
                .assay("judge --equivalent --reason r " +
                       mutant_with(result, "sum", "0")["id"].get<std::string>())
                .status,
            2);
  scratch.json("judge --equivalent --reason 'b is always 0' --author model " + id.substr(0, 6));
  const Json score = scratch.json("report")["score"];
  EXPECT_EQ(score["percent"], 100);
  EXPECT_EQ(score["percent_without_judgments"], result["score"]["percent"]);
  EXPECT_EQ(score["judged"], 1);

  scratch.write("code.c", "int other(void) { return 9; }\n/* Adds. */\n" +
                              replace_all(code, "\n  ", "\n\n\t"));
  EXPECT_EQ(judged()["equivalent_by"], "judgment");
  scratch.write("code.c", replace_all(code, "return sum", "return (long)sum"));
  EXPECT_EQ(judged()["judgment"]["standing"], "needs_review");
  EXPECT_EQ(judged()["status"], "survived");
  scratch.write_c_project("return add(2, 3) != 5;");
  scratch.write("code.c", code);
  EXPECT_THAT(scratch.assay("run").err, HasSubstr("a judgment is overruled: " + id));
  EXPECT_EQ(judged()["status"], "killed");
  scratch.json("judge --withdraw " + id);
  EXPECT_THAT(file(), Not(HasSubstr(id)));
}

TEST_F(Survivors, TriageTakesOneKeyEach) {
  EXPECT_THAT(scratch.shell("printf 'e\\n\\ns\\n' | assay triage").err,
              HasSubstr("without a reason"));
  EXPECT_EQ(file(), "");
  EXPECT_THAT(scratch.shell("printf 'ebecause\\n' | script -qec 'assay triage' /dev/null").out,
              HasSubstr("Judged 1 of 1"));
  EXPECT_EQ(judged()["judgment"]["reason"], "because");
  EXPECT_THAT(scratch.assay("triage").out, HasSubstr("No survivor is waiting"));
}

TEST(Verify, KeepsWhatItsChecksHaveFoundFromTheProverToTheSample) {
  const Scratch scratch;
  scratch.copy("tests/cases/call-pulls-archive-member");
  const Json result = scratch.json("verify --prover");
  EXPECT_GT(result["sampled"], 0);
  EXPECT_EQ(result["agreed"], result["sampled"]);
}

} // namespace
} // namespace assay
