// The readers of plain output. The frameworks that select cases are tested for real, in e2e.
#include "frameworks/framework.h"
#include "tests/scratch.h"

namespace assay {
namespace {

std::string summary(const ResultReader& reader, std::string_view text,
                    const fs::path& folder = "/") {
  const auto report = reader.read(text, folder);
  if (!report) {
    return "not this format";
  }
  constexpr std::array names{"disabled", "passed", "skipped", "failed"};
  std::string words;
  for (const CaseResult& one : report->cases) {
    words += fmt::format("{} {}, ", one.name, names.at(static_cast<std::size_t>(one.outcome)));
  }
  return words + (report->complete ? "complete" : "cut short");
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

TEST(Unity, NeedsItsSummary) {
  EXPECT_EQ(
      summary(
          frameworks::unity,
          "t.c:9:a:PASS\nt.c:4:b:FAIL: Expected 1\n\n---\n2 Tests 1 Failures 0 Ignored \nFAIL\n"),
      "a passed, b failed, complete");
  EXPECT_EQ(summary(frameworks::unity, "t.c:9:a:PASS\n"), "a passed, cut short");
}

TEST(Unity, TellsATestThatIsSwitchedOffFromOneThatSkips) {
  const Scratch scratch;
  scratch.write("t.c", "void off(void)\n{\n  TEST_IGNORE();\n}\nvoid maybe(void) {\n  if (x) {\n   "
                       " TEST_IGNORE();\n  }\n}\n");
  EXPECT_EQ(summary(frameworks::unity,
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

} // namespace
} // namespace assay
