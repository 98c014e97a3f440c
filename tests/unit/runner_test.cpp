#include "runner/blame.h"
#include "runner/changed_tests.h"
#include "runner/outcome.h"
#include "sandbox/mirror.h"
#include "tests/scratch.h"

namespace assay {
namespace {

Outcome outcome_of(PassRules rules, const ProcessResult& result) {
  return judge_fixture({.name = "t", .rules = std::move(rules)}, result).outcome;
}

TEST(Blame, FindsTheFileThatALinkerNames) {
  for (const char* complaint :
       {"node.cpp:(.text+0x18): undefined reference to `Node::Node()'",
        "ld: lib.a(node.o): in function `clone':", ">>> referenced by node.cpp"}) {
    const std::string output = fmt::format("Building src/parse.cpp.o\n{}\n", complaint);
    EXPECT_TRUE(is_named_by_linker("src/node.cpp", output)) << complaint;
    EXPECT_FALSE(is_named_by_linker("src/parse.cpp", output)) << complaint;
  }
}

TEST(Outcome, FollowsCtestsRules) {
  EXPECT_EQ(outcome_of({.will_fail = true}, {Ending::exited, 1}), Outcome::passed);
  EXPECT_EQ(outcome_of({.will_fail = true}, {Ending::exited, 0}), Outcome::failed);
  EXPECT_EQ(outcome_of({.will_fail = true}, {Ending::signalled, 11}), Outcome::failed);
  EXPECT_EQ(outcome_of({.pass_patterns = {"Fail 0"}}, {Ending::exited, 9, "Pass 3, Fail 0"}),
            Outcome::passed);
  EXPECT_EQ(outcome_of({.fail_patterns = {"ERR"}}, {Ending::exited, 0, "an ERR"}), Outcome::failed);
  EXPECT_EQ(outcome_of({}, {Ending::memory_limit}), Outcome::ran_away);
}

TEST(Outcome, AFailedLaunchIsNoFailedTest) {
  EXPECT_EQ(outcome_of({}, {Ending::not_started}), Outcome::not_started);
  EXPECT_EQ(outcome_of({.will_fail = true}, {Ending::not_started}), Outcome::not_started);
}

TEST(Outcome, ReadsCmakesRegularExpressions) {
  EXPECT_TRUE(matches_cmake_pattern(R"(\[  SKIPPED \])", "x\n[  SKIPPED ] y"));
  EXPECT_TRUE(matches_cmake_pattern("a{2}.*[0-9]+$", "a{2}\n42"));
  EXPECT_FALSE(matches_cmake_pattern("^b", "a\nb"));
}

TEST(Mirror, UndoesWritesDeletionsAndNewFiles) {
  const Scratch scratch;
  scratch.write("master/data/a", "1");
  scratch.write("master/b", "2");
  Mirror mirror(scratch.root() / "master", scratch.root() / "copy", true);
  for (int round = 0; round < 2; ++round) { // The second shows that a restored folder is watched.
    scratch.shell("cd copy; cat data/a; printf 3 >b; touch -r ../master/b b; rm -r data; mkdir -p "
                  "new/deep; chmod 0 new");
    mirror.restore();
    EXPECT_EQ(scratch.shell("diff -r master copy").status, 0);
  }
  EXPECT_THAT(mirror.take_reads(), Contains("data/a"));
}

TEST(Blame, BisectsToEachCulpritWhenTheDiagnosticsSayNothing) {
  const std::vector<Hook> hooks(100);
  std::vector<const Hook*> suspects;
  std::ranges::transform(hooks, std::back_inserter(suspects),
                         [](const Hook& hook) { return &hook; });
  const Blamer blamer{[&](const HookSet& without) {
    return Attempt{without.contains(hooks.data()) && without.contains(&hooks[71])};
  }};
  EXPECT_EQ(find_culprits(suspects, blamer), (HookSet{hooks.data(), &hooks[71]}));
  EXPECT_EQ(find_culprits(suspects, {[](const HookSet&) { return Attempt{}; }}), std::nullopt);
}

TEST(DeclaredCases, AreKnownByTheirFrameworksNames) {
  const auto cases =
      declared_cases("TEST_P(Fee, Late) {\n  if (a) {}\n}\nint helper() { return 1; }\n"
                     "TEST_CASE(\"a (b)\", \"[tag]\") {}\nBOOST_AUTO_TEST_CASE(adds) {}\n");
  ASSERT_EQ(cases.size(), 3U);
  EXPECT_EQ(cases[0].last_line, 3U);
  EXPECT_TRUE(cases[0].is_called("Small/Fee.Late/2"));
  EXPECT_FALSE(cases[0].is_called("Fee.Later"));
  EXPECT_TRUE(cases[1].is_called("a (b)"));
  EXPECT_TRUE(cases[2].is_called("maths/adds"));
}

} // namespace
} // namespace assay
