// Verdicts that chance, or the state of the machine, could decide.
#include "support/text.h"
#include "tests/scratch.h"

namespace assay {
namespace {

std::set<std::string> all_statuses(const Json& result) {
  std::set<std::string> found;
  for (const auto& [id, status] : statuses(result)) {
    found.insert(status);
  }
  return found;
}

TEST(Chance, ATestThatFailsOneTimeInFortyKillsNothing) {
  const Scratch scratch;
  scratch.copy("tests/cases/rare-flaky-test");
  scratch.write("tests/t.c",
                replace_all(read_file(scratch.root() / "tests/t.c"), "usleep(60000);", ""));
  const Ran ran = scratch.assay("run --no-proofs --json -");
  EXPECT_THAT(ran.err, HasSubstr("unit is flaky"));
  if (ran.status != 3) { // Or the baseline has already seen it fail.
    EXPECT_THAT(all_statuses(Json::parse(ran.out)), ElementsAre("survived"));
  }
}

TEST(Chance, AMutantThatDependsOnAnAddressGetsTheSameVerdictEachTime) {
  const Scratch scratch;
  scratch.write_c_project("int here;\nreturn add(0, 0) != 0 && (unsigned long)&here >> 12 & 1;");
  scratch.write("code.c", "int add(int a, int b) { return 0; }\n");
  for (int run = 0; run < 3; ++run) {
    const Json result = scratch.json("run --fresh");
    const Json mutant = mutant_with(result, "0", "1");
    EXPECT_EQ(mutant["status"], "survived");
    EXPECT_EQ(mutant.value("varies", false), true);
    EXPECT_THAT(result["warnings"].dump(), HasSubstr("the outcome varies from run to run"));
  }
}

TEST(Chance, AMutantThatVariesIsNoSuitesOwnKillAndMovesNoGate) {
  const Scratch scratch;
  scratch.write_c_project(
      "int here;\nreturn add(0, 0) != 0 && (getenv(\"SURE\") || (unsigned long)&here >> 12 & 1);");
  scratch.write("code.c", "int add(int a, int b) { return 0; }\n");
  scratch.write("assay.toml", read_file(scratch.root() / "assay.toml") +
                                  "[[suite]]\nname = 'sure'\ncommand = 'env SURE=1 ./test'\n");
  EXPECT_THAT(scratch.assay("compare").out, testing::ContainsRegex("Only it kills +0 +0"));
  scratch.assay("run --suite sure --json .assay/sure.json");
  EXPECT_THAT(
      scratch.json("run --suite unit --baseline .assay/sure.json")["baseline"]["newly_surviving"],
      IsEmpty());
}

/// The test checks nothing, and is slow once the marker is there.
TEST(Chance, AMachineThatSlowsDownAfterTheProbeMakesNoTimeouts) {
  Scratch scratch;
  const fs::path slow = scratch.root().parent_path() / "slow";
  scratch.environment["SLOW"] = slow;
  scratch.write_c_project(
      "add(2, 3);\nusleep(access(getenv(\"SLOW\"), F_OK) == 0 ? 3600000 : 40000);",
      "[mutate]\noperators = ['arithmetic']");
  const fs::path log = scratch.root().parent_path() / "log";
  const pid_t run = scratch.start("assay run --json - 2>" + shell_quote(log.native()));
  ASSERT_TRUE(
      eventually([&] { return contains(try_read_file(log).value_or(""), "Running 1 mutant"); }));
  write_file(slow, "");
  EXPECT_THAT(all_statuses(Json::parse(scratch.finish(run).out)), ElementsAre("survived"));
}

} // namespace
} // namespace assay
