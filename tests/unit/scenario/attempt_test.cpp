#include "scenario/attempt.h"

#include "tests/scratch.h"

namespace assay::scenario {
namespace {

TEST(Attempt, OnlyAReportedViolationCountsAgainstTheProduct) {
  const std::string passed = R"({"check": "a", "passed": true})";
  const std::string failed = R"({"check": "a", "passed": false})";
  const std::string traceback = "Traceback (most recent call last):\n  File \"a.py\"\n";
  const std::vector<std::pair<ProcessResult, std::string>> cases{
      {{Ending::exited, 0, "chatter {\n" + passed}, "PASS"},
      {{Ending::exited, 0, failed}, "DOMAIN_FAIL"},
      {{Ending::exited, 1, failed}, "DOMAIN_FAIL"},
      {{Ending::exited, 1}, "DOMAIN_FAIL"},
      {{Ending::exited, 1, traceback + "AssertionError: twice"}, "DOMAIN_FAIL"},
      {{Ending::exited, 1, traceback + "KeyError: 'MODE'"}, "BROKEN"},
      {{Ending::exited, 1, "    x = (\n        ^\nSyntaxError: never closed"}, "BROKEN"},
      {{Ending::exited, 1, passed}, "BROKEN"},
      {{Ending::exited, 0, R"({"check": "a", "passed": "no"})"}, "BROKEN"},
      {{Ending::exited, 0, R"({"check": "a", "pas)"}, "BROKEN"},
      {{Ending::exited, 2, failed}, "BROKEN"},
      {{Ending::signalled, 1}, "BROKEN"},
      {{Ending::output_limit}, "BROKEN"},
      {{Ending::time_limit}, "TIMEOUT"},
      {{Ending::exited, 3}, "INFRA_FAIL"},
      {{Ending::exited, 127}, "INFRA_FAIL"},
      {{Ending::not_started}, "INFRA_FAIL"}};
  for (const auto& [result, verdict] : cases) {
    EXPECT_EQ(name_of(attempt_of(result).verdict), verdict) << result.code << result.output;
  }
}

TEST(Attempt, KeepsEveryCheckAndMetric) {
  const Attempt attempt = attempt_of({Ending::exited, 0, R"(hello
    {"check": "a", "passed": false, "message": "twice"}
    {"metric": "ms", "value": 1.5}
    {"check": "b", "passed": false})"});
  EXPECT_EQ(attempt.reason, "failed a, b");
  EXPECT_EQ(attempt.checks.at(0).message, "twice");
  EXPECT_THAT(attempt.metrics, ElementsAre(testing::Pair("ms", 1.5)));
  EXPECT_EQ(attempt.output, "hello\n");
}

} // namespace
} // namespace assay::scenario
