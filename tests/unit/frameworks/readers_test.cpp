// The readers of programs that always run all of their cases.
#include "frameworks/framework.h"
#include "tests/scratch.h"
#include "tests/unit/frameworks/summary.h"

namespace assay {
namespace {

std::string summary(const ResultReader& reader, std::string_view text,
                    const fs::path& folder = "/") {
  const auto report = reader.read(text, folder);
  return report ? assay::summary(*report) : "not this format";
}

TEST(ResultReaders, AreTriedFromTheOutermostFormatInwards) {
  std::string readers;
  for (const ResultReader* reader : result_readers()) {
    readers += fmt::format("{} [{}] ", reader->name, reader->signature);
    EXPECT_EQ(summary(*reader, "hello\n"), "not this format");
  }
  EXPECT_EQ(readers, "Automake [] Unity [UnityEnd] CMocka or GoogleTest [_cmocka_run_group_tests] "
                     "TAP [] JUnit XML [] ");
}

TEST(Tap, HoldsAProgramToItsPlan) {
  EXPECT_EQ(
      summary(frameworks::tap, "1..3\nok 1 - a\nnot ok 2 - b # TODO later\nok 3 c # skip no gpu\n"),
      "a passed, b passed, c skipped, complete");
  EXPECT_EQ(summary(frameworks::tap, "1..2\nnot ok 1\n    ok 1 - inner\n"), "1 failed, cut short");
  EXPECT_EQ(summary(frameworks::tap, "ok 1 - a\n"), "a passed, cut short");
  EXPECT_EQ(summary(frameworks::tap, "1..2\nok 1\nok 1\n"), "1 passed, 2 passed, cut short");
  EXPECT_EQ(summary(frameworks::tap, "all\nok\n"), "not this format");
}

TEST(Tap, NeedsNeitherNumbersNorNames) {
  EXPECT_EQ(summary(frameworks::tap,
                    "ok\nnot ok\nokay\nnot okay\nok - x#1\nok # SKIP\nnot ok 90 -y #why\n1..5"),
            "1 passed, 2 failed, x#1 passed, 4 skipped, y failed, complete");
  EXPECT_EQ(summary(frameworks::tap, "not ok 1 #todo\nok 2 #skip"),
            "1 passed, 2 skipped, cut short");
  EXPECT_EQ(summary(frameworks::tap, "ok 2\n1..x\n"), "not this format");
}

TEST(Tap, AddsUpThePlansOfSeveralPrograms) {
  EXPECT_EQ(summary(frameworks::tap, "1..1\nok 1 a\n1..1 # more\nok 1 b\n"),
            "a passed, b passed, complete");
  EXPECT_EQ(summary(frameworks::tap, "1..0 # SKIP all\n"), "none, complete");
}

TEST(Tap, StaysBrokenAfterBailingOut) {
  EXPECT_EQ(summary(frameworks::tap, "1..1\nBail out! no disk\nok 1 a\n"), "a passed, cut short");
}

TEST(Automake, ReadsEachTag) {
  EXPECT_EQ(summary(frameworks::automake, "PASS: a\nXFAIL: b\nSKIP: c\nFAIL: d\nXPASS: e\nERROR: "
                                          "f: g\nPASS\n# TOTAL: 6\n# PASS: 1\n"),
            "a passed, b passed, c skipped, d failed, e failed, f: g failed, complete");
  EXPECT_EQ(summary(frameworks::automake, "\n# TOTAL: 0\n"), "none, complete");
  EXPECT_EQ(summary(frameworks::automake, "PASS: a\n"), "not this format");
}

TEST(Bracketed, ReadsEachTagOnlyForTheRunningCase) {
  EXPECT_EQ(summary(frameworks::bracketed, R"([==========] Running 5 tests.
[ RUN      ] a
[  FAILED  ] other
output[       OK ] a (0 ms)
[ RUN      ] b
[  SKIPPED ] b
[ RUN      ] c
[  FAILED  ] c
[ RUN      ] d
[  ERROR   ] d
[ DISABLED ] e
[==========] 4 tests ran.
[  FAILED  ] c
)"),
            "a passed, b skipped, c failed, d failed, e disabled, complete");
}

TEST(Bracketed, NeedsEveryGroupToEnd) {
  const std::string empty_group = "[==========] Running 0 test(s).\n[==========] 0 test(s) run.\n";
  const std::string opening = "[==========] Running 1 test(s).\n[ RUN      ] a\n";
  EXPECT_EQ(summary(frameworks::bracketed, empty_group), "none, complete");
  EXPECT_EQ(summary(frameworks::bracketed, opening), "a unfinished, cut short");
  EXPECT_EQ(summary(frameworks::bracketed, empty_group + opening + "[       OK ] a"),
            "a passed, cut short");
}

TEST(Unity, NeedsItsSummary) {
  EXPECT_EQ(
      summary(
          frameworks::unity_output,
          "t.c:9:a:PASS\nt.c:4:b:FAIL: Expected 1\n\n---\n2 Tests 1 Failures 0 Ignored \nFAIL\n"),
      "a passed (t.c:9:a:PASS), b failed (t.c:4:b:FAIL: Expected 1), complete");
  EXPECT_EQ(summary(frameworks::unity_output, "t.c:9:a:PASS\n"),
            "a passed (t.c:9:a:PASS), cut short");
}

TEST(Unity, SaysThatItHasNoCasesOnlyIfNoProgramHadAny) {
  EXPECT_EQ(summary(frameworks::unity_output, "0 Tests 0 Failures 0 Ignored"), "none, complete");
  EXPECT_EQ(summary(frameworks::unity_output, "2 Tests 0 Failures 0 Ignored"), "complete");
  EXPECT_EQ(summary(frameworks::unity_output, "t.c:1:a:IGNORE\n0 Tests 0 Failures 0 Ignored"),
            "a skipped, complete");
  EXPECT_EQ(summary(frameworks::unity_output, "2 Tests 0 Failures 0 Ignored\nnote: t.c:1:a:IGNORE"),
            "a skipped, cut short");
}

TEST(Unity, PassesOverLinesThatOnlyLookAlike) {
  EXPECT_EQ(summary(frameworks::unity_output,
                    "t.c:x:a:PASS\nt.c:x:a:IGNORE\nt.c:1:a:INFO\n1:a:PASS\nAll Tests ran"),
            "not this format");
}

TEST(Unity, ATestIsSwitchedOffOnlyByABareIgnoreAtItsStart) {
  const Scratch scratch;
  const auto with_source = [&](std::string_view source, int line) {
    scratch.write("t.c", source);
    return summary(frameworks::unity_output, fmt::format("t.c:{}:a:IGNORE", line), scratch.root());
  };
  EXPECT_EQ(with_source("static void a(void) { \n  TEST_IGNORE();", 2), "a disabled, cut short");
  EXPECT_EQ(with_source("void a(void) {\n  TEST_IGNORE_MESSAGE(m);", 2), "a skipped, cut short");
  EXPECT_EQ(with_source("TEST_IGNORE();", 1), "a skipped, cut short");
  EXPECT_EQ(with_source("{", 2), "a skipped, cut short");
}

TEST(Unity, DoesNotWaitForAPipeThatTheOutputNames) {
  const Scratch scratch;
  ASSERT_EQ(scratch.shell("mkfifo t.c").status, 0);
  EXPECT_EQ(summary(frameworks::unity_output, "t.c:2:a:IGNORE", scratch.root()),
            "a skipped, cut short");
}

TEST(Unity, TellsATestThatIsSwitchedOffFromOneThatSkips) {
  const Scratch scratch;
  scratch.write("t.c", "void off(void)\n{\n  TEST_IGNORE();\n}\nvoid maybe(void) {\n  if (x) {\n   "
                       " TEST_IGNORE();\n  }\n}\n");
  EXPECT_EQ(summary(frameworks::unity_output,
                    "t.c:3:off:IGNORE\nt.c:7:maybe:IGNORE\n2 Tests 0 Failures 2 Ignored\n",
                    scratch.root()),
            "off disabled, maybe skipped, complete");
}

TEST(Junit, IsFoundAmongOtherOutput) {
  EXPECT_EQ(summary(frameworks::junit, "hello\n<testsuite><testcase classname='A' "
                                       "name='a'/><testcase name='b'><skipped/></testcase>"
                                       "<testcase name='c'><error/></testcase></testsuite>\nbye"),
            "A.a passed, b skipped, c failed, complete");
  EXPECT_EQ(summary(frameworks::junit, "<testsuite><testcase name='a'/>"), "a passed, cut short");
}

TEST(Junit, ReadsMessagesAndStatuses) {
  EXPECT_EQ(summary(frameworks::junit, R"(<a> <testsuites><testsuite>
    <testcase name="a"><failure message="1 != 2"/></testcase>
    <testcase name="b" status="disabled"><skipped/></testcase></testsuite>
    <testsuite><testcase name="c" status="notrun"/></testsuite></testsuites><)"),
            "a failed (1 != 2), b disabled, c skipped, complete");
}

TEST(Junit, HasNoCasesOnlyIfItIsWhole) {
  EXPECT_EQ(summary(frameworks::junit, "<testsuite/>"), "none, complete");
  EXPECT_EQ(summary(frameworks::junit, "<testsuite>"), "cut short");
}

} // namespace
} // namespace assay
