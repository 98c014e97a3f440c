// The frameworks that can list and select cases. The e2e tests run the real ones.
#include "frameworks/framework.h"
#include "support/text.h"
#include "tests/scratch.h"
#include "tests/unit/frameworks/summary.h"

namespace assay {
namespace {

using frameworks::boost_test;
using frameworks::catch2_v2;
using frameworks::catch2_v3;
using frameworks::doctest;
using frameworks::googletest;

/// "kept | selecting | selector"
std::string sorted(const Framework& framework, std::string_view command_line) {
  const std::vector<std::string_view> words = split(command_line, ' ');
  const OwnArguments own = framework.sort_arguments(Arguments(words.begin(), words.end()));
  return join({join(own.kept, " "), join(own.selecting, " "), own.selector}, " | ");
}

/// The names, with a minus before each disabled one. The text is both output and report.
std::string listed(const Framework& framework, std::string_view text, const Arguments& kept = {}) {
  const auto cases = framework.read_list(kept, text, text);
  if (!cases) {
    return "no list";
  }
  std::string names;
  for (const ListedCase& one : *cases) {
    names += fmt::format("{}{};", one.disabled ? "-" : "", one.name);
  }
  return names;
}

TEST(Frameworks, AreKnownByTheStringsInTheirPrograms) {
  const std::map<std::string, const Framework*> signs{
      {"--list-test-names-only", &catch2_v2}, {"Catch2TestRun", &catch2_v3},
      {"libCatch2.so", &catch2_v3},           {"libCatch2d.so", &catch2_v3},
      {"dt-list-test-cases", &doctest},       {"N5boost9unit_test", &boost_test},
      {"gtest_list_tests", &googletest},      {"InitGoogleTest", &googletest},
      {"InitGoogleMock", &googletest},        {"MakeAndRegisterTestInfo", &googletest}};
  for (const auto& [sign, framework] : signs) {
    EXPECT_EQ(detect_framework(sign), framework) << sign;
    EXPECT_EQ(detect_framework("InitGoogleMock " + sign), framework) << sign;
  }
  EXPECT_EQ(detect_framework("main"), nullptr);
  EXPECT_EQ(detect_framework("main", {"a", "--gtest_filter=A.b"}), nullptr);
  EXPECT_EQ(detect_framework("InitGoogleTest Catch2TestRun", {"a", "--gtest_filter=A.b"}),
            &googletest);
  EXPECT_EQ(detect_framework("InitGoogleTest Catch2TestRun", {"a", "[tag]"}), &catch2_v3);
  EXPECT_THAT(
      (std::array{catch2_v2.name, catch2_v3.name, doctest.name, boost_test.name, googletest.name}),
      ElementsAre("Catch2", "Catch2", "doctest", "Boost.Test", "GoogleTest"));
}

TEST(Arguments, GiveUpTheValuesOfFlagsInBothSpellings) {
  Arguments arguments{"-a=1=2", "x", "--bb", "3", "-ab=4", "-a"};
  EXPECT_THAT(take_values(arguments, {"-a", "--bb"}), ElementsAre("1=2", "3"));
  EXPECT_THAT(arguments, ElementsAre("x", "-ab=4"));
}

TEST(Arguments, AreEscapedWithBackslashes) {
  EXPECT_EQ(comma_list({"a,b", "c\\d*"}, "*"), R"(a\,b,c\\d\*)");
  EXPECT_EQ(without_backslashes(R"(\,b\\c\d)"), R"(,b\cd)");
  EXPECT_EQ(without_backslashes("a\\"), "a\\");
}

TEST(GoogleTest, TakesTheLastFilterAndItsOwnReport) {
  EXPECT_EQ(sorted(googletest, "--gtest_filter=A -v --gtest_output=json --gtest_filter=B"),
            "-v | --gtest_filter=B | B");
  EXPECT_EQ(sorted(googletest, "-v"), "-v |  | ");
  EXPECT_THAT(googletest.list_arguments("r"),
              ElementsAre("--gtest_list_tests", "--gtest_output=xml:r"));
  EXPECT_THAT(googletest.run_arguments({}, "r"), ElementsAre("--gtest_output=xml:r"));
  EXPECT_THAT(googletest.run_arguments({"A.a", "B.b"}, "r"),
              ElementsAre("--gtest_output=xml:r", "--gtest_filter=A.a:B.b"));
  EXPECT_EQ(googletest.fail_fast_variable, "GTEST_FAIL_FAST");
  EXPECT_EQ(googletest.failure_sign, ": Failure\n");
}

TEST(GoogleTest, ListsDisabledCasesAsSuchUnlessTheyRun) {
  const char* list = R"(<testsuites>
    <testsuite name="A"><testcase name="NOT_DISABLED_a"/><testcase name="DISABLED_b"/></testsuite>
    <testsuite name="DISABLED_B"><testcase name="c"/></testsuite>
    <testsuite name="P/DISABLED_C"><testcase name="d"/></testsuite></testsuites>)";
  EXPECT_EQ(listed(googletest, list),
            "A.NOT_DISABLED_a;-A.DISABLED_b;-DISABLED_B.c;-P/DISABLED_C.d;");
  EXPECT_EQ(listed(googletest, list, {"--gtest_also_run_disabled_tests"}),
            "A.NOT_DISABLED_a;A.DISABLED_b;DISABLED_B.c;P/DISABLED_C.d;");
  EXPECT_EQ(listed(googletest, "<testsuites>"), "no list");
}

TEST(GoogleTest, ReadsEachOutcome) {
  EXPECT_EQ(summary(googletest.read_report("", R"(<testsuite name="A">
    <testcase name="a" status="run" timestamp="2024-05-06T00:00:00"/>
    <testcase name="b"><failure message="1 != 2"/></testcase>
    <testcase name="c" result="skipped"><skipped message="no gpu"/></testcase>
    <testcase name="d" status="notrun" timestamp="1970-01-01T00:00:00"/></testsuite>)")),
            "A.a passed, A.b failed (1 != 2), A.c skipped (no gpu), A.d disabled, complete");
}

TEST(GoogleTest, ACaseThatNeverBeganWasSkippedInAnyTimeZone) {
  for (const char* start : {"1970-01-01T01:00:00", "1969-12-31T19:00:00"}) {
    const std::string report =
        fmt::format("<testsuite name='A'><testcase name='a' timestamp='{}'/></testsuite>", start);
    EXPECT_EQ(summary(googletest.read_report("", report)),
              "A.a skipped (the SetUp of a global environment or of its suite kept it from "
              "running), complete");
  }
}

TEST(GoogleTest, FallsBackOnItsConsoleWithoutAReport) {
  EXPECT_EQ(summary(googletest.read_report("[==========] Running 1 test\n[ RUN      ] A.a\n[       "
                                           "OK ] A.a\n[==========] 1 test ran",
                                           "")),
            "A.a passed, cut short");
  EXPECT_EQ(summary(googletest.read_report("", "")), "cut short");
}

TEST(Catch2, TellsFiltersFromOptions) {
  EXPECT_EQ(sorted(catch2_v3, R"(a\,b -r x --reporter=x -o x --out x -s)"), R"(-s | a\,b | a,b)");
  EXPECT_EQ(sorted(catch2_v2, "-s a b"), "-s | a b | ");
  EXPECT_EQ(sorted(catch2_v3, "-f x --input-file=y"), " | -f x -f y | ");
  for (const std::string_view flag :
       split("-n --name -x --abortx -w --warn -d --durations -D --min-duration -c --section -v "
             "--verbosity --order --rng-seed --use-colour --colour-mode --wait-for-keypress "
             "--shard-count --shard-index --benchmark-samples --benchmark-resamples "
             "--benchmark-confidence-interval --benchmark-warmup-time",
             ' ')) {
    EXPECT_EQ(sorted(catch2_v3, fmt::format("{} 1 a", flag)), fmt::format("{} 1 | a | a", flag));
  }
}

TEST(Catch2, IsAskedForXmlAndForEscapedNames) {
  EXPECT_THAT(catch2_v2.list_arguments("r"), ElementsAre("--list-test-names-only"));
  EXPECT_EQ(join(catch2_v3.list_arguments("r"), " "),
            "--list-tests --reporter xml --out r --order decl");
  EXPECT_THAT(catch2_v2.run_arguments({}, "r"), ElementsAre("--reporter", "xml", "--out", "r"));
  EXPECT_THAT(catch2_v3.run_arguments({"~[a]", "-\"b"}, "r"),
              ElementsAre("--reporter", "xml", "--out", "r", R"(\~\[a\],\-\"b)"));
}

TEST(Catch2, ListsAsEachVersionDoes) {
  EXPECT_EQ(listed(catch2_v2, " a b \n \n\"#1\"\n\"c\"\n\"#d\n"), "a b;#1;\"c\";\"#d;");
  EXPECT_EQ(listed(catch2_v2, "Error(s) in input:\n"), "no list");
  EXPECT_EQ(listed(catch2_v2, "All tests passed (1 assertion)"), "no list");
  EXPECT_EQ(listed(catch2_v3, "<All><TestCase><Name> a </Name></TestCase></All>"), "a;");
  EXPECT_EQ(listed(catch2_v3, "<All>"), "no list");
}

TEST(Catch2, ReadsEachOutcomeAndTheCaseThatCrashed) {
  EXPECT_EQ(summary(catch2_v3.read_report("", R"(<Run>
    <TestCase name="a"><OverallResult success="true" skips="0"/></TestCase>
    <TestCase name="b"><OverallResult success="true" skips="1"/></TestCase>
    <TestCase name="c"><OverallResult success="false"/></TestCase>
    <TestCase name="d">)")),
            "a passed, b skipped, c failed, d unfinished, cut short");
  EXPECT_EQ(summary(catch2_v2.read_report("", "<Run/>")), "complete");
}

TEST(Catch2, TellsAFailedCheckFromAnEscapedException) {
  const auto message_for = [](std::string_view body) {
    const std::string report =
        fmt::format("<TestCase>{}<OverallResult success='false'/></TestCase>", body);
    return catch2_v3.read_report("", report).cases.at(0).message;
  };
  const auto check = [](std::string_view type, std::string_view inside) {
    return fmt::format("<Section><Expression success='false' type='{}'><Original> f() "
                       "</Original>{}</Expression></Section>",
                       type, inside);
  };
  EXPECT_EQ(message_for("<Expression success='true'/>" + check("CHECK", "")), "f()");
  EXPECT_EQ(message_for(check("CHECK", "") + "<Exception/>"), "f()");
  EXPECT_EQ(message_for(check("CHECK_NOTHROW", "<Exception/>")), "f()");
  EXPECT_EQ(message_for(check("CHECK", "<Exception/>")), escaped_exception);
  EXPECT_EQ(message_for("<FatalErrorCondition/>"), escaped_exception);
}

TEST(Doctest, TakesTheLastFilterInAnySpelling) {
  EXPECT_EQ(sorted(doctest, "-r=x --reporters=x --dt-reporters=x -o=x --out=x --dt-out=x -s"),
            "-s |  | ");
  for (const char* flag : {"-tc", "--tc", "--test-case", "--dt-tc", "--dt-test-case"}) {
    EXPECT_EQ(sorted(doctest, fmt::format(R"(-tc=x {}=a\,b)", flag)),
              R"( | --dt-test-case=a\,b | a,b)");
  }
}

TEST(Doctest, IsAskedForXmlAndForExactNames) {
  EXPECT_THAT(
      doctest.list_arguments("r"),
      ElementsAre("--dt-reporters=xml", "--dt-out=r", "--dt-list-test-cases", "--dt-no-skip=true"));
  EXPECT_THAT(doctest.run_arguments({}, "r"), ElementsAre("--dt-reporters=xml", "--dt-out=r"));
  EXPECT_THAT(doctest.run_arguments({"a,b", "[c]"}, "r"),
              ElementsAre("--dt-reporters=xml", "--dt-out=r", R"(--dt-test-case=a\,b,[c])",
                          "--dt-case-sensitive=true"));
}

TEST(Doctest, ListsSkippedCasesAsDisabledUnlessTheyRun) {
  const char* list = "<doctest><TestCase name='a'/><TestCase name='b' skipped='true'/></doctest>";
  EXPECT_EQ(listed(doctest, list, {"--no-skip=false"}), "a;-b;");
  for (const char* flag : {"-ns", "--no-skip", "--dt-no-skip=true"}) {
    EXPECT_EQ(listed(doctest, list, {"-s", flag}), "a;b;") << flag;
  }
  EXPECT_EQ(listed(doctest, "<doctest>"), "no list");
}

TEST(Doctest, TrustsACasesOwnVerdictOverItsCountOfFailures) {
  EXPECT_EQ(summary(doctest.read_report("", R"(<doctest>
    <TestCase name="a"><Exception/><OverallResultsAsserts failures="1" test_case_success="true"/></TestCase>
    <TestCase name="b"><OverallResultsAsserts failures="0"/></TestCase>
    <TestCase name="c"><Expression success="false"><Original>x</Original></Expression>
      <OverallResultsAsserts failures="1"/></TestCase>
    <TestCase name="d" skipped="true"/></doctest>)")),
            "a passed, b passed, c failed (x), complete");
  EXPECT_EQ(summary(doctest.read_report("", "<doctest><TestCase name='a'>")),
            "a unfinished, cut short");
}

TEST(BoostTest, KeepsEveryFilterAndTakesItsOwnReport) {
  EXPECT_EQ(sorted(boost_test, "--report_format=x -m x --report_level=x -r x --report_sink=x -e x "
                               "--output_format=x -o x -p -t a"),
            "-p | --run_test=a | a");
  EXPECT_EQ(sorted(boost_test, "--run_test=a -t b"), " | --run_test=a --run_test=b | ");
  EXPECT_THAT(boost_test.list_arguments("r"), ElementsAre("--list_content=HRF", "--report_sink=r"));
  EXPECT_EQ(
      join(boost_test.run_arguments({"a", "S/b"}, "r"), " "),
      "--report_format=XML --report_level=detailed --report_sink=r --run_test=a --run_test=S/b");
}

TEST(BoostTest, ListsTheLeavesOfItsTree) {
  EXPECT_EQ(
      listed(boost_test, "a*\nS*\n    T*\n        b*: about b\n\n        c : off\n    d*\ne\n"),
      "a;S/T/b;-S/T/c;S/d;-e;");
  EXPECT_EQ(listed(boost_test, ""), "no list");
  EXPECT_EQ(listed(boost_test, "*** No errors detected"), "no list");
}

TEST(BoostTest, NamesCasesWithoutTheMasterSuite) {
  EXPECT_EQ(summary(boost_test.read_report("", R"(<TestResult><TestSuite name="Master">
    <TestCase name="a" result="passed"/>
    <TestSuite name="S"><TestCase name="b" result="skipped"/><TestCase name="c" result="aborted"/>
    </TestSuite></TestSuite></TestResult>)")),
            "a passed, S/b skipped, S/c failed, complete");
  EXPECT_EQ(summary(boost_test.read_report("", "<TestResult>")), "cut short");
}

} // namespace
} // namespace assay
