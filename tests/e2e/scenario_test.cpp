#include "support/text.h"
#include "tests/e2e/examples.h"
#include "tests/scratch.h"

#include <csignal>

namespace assay {
namespace {

class Scenario : public testing::Test {
protected:
  Scenario() {
    scratch.write("m.json", R"json({"spec_version": "1", "title": "Two modes", "slots": [
      {"sheet": "MODE", "alias": "choose_one", "raw": true, "values": ["safe", "fast"]},
      {"sheet": "OPS", "alias": "permute(2)", "flags": ["FW_Concatenator="], "raw": true,
       "values": ["A", "B", "C"]}]})json");
  }

  Ran run(const std::string& script, const std::string& flags = "") const {
    scratch.write("adapter.sh", script);
    return scratch.assay("scenario run m.json " + flags + " -- sh adapter.sh");
  }

  std::size_t lines_in(const char* name) const {
    return split_lines(try_read_file(scratch.root() / name).value_or("")).size();
  }

  Scratch scratch;
};

TEST_F(Scenario, PlansAndListsTheCases) {
  scratch.write("c.properties", "cf.coverage.strength=0\ncf.coverage.budget = 0\n"
                                "cf.plan.autoPromoteSingleVerb=true\n");
  const Json plan = scratch.json("scenario plan m.json --config c.properties");
  EXPECT_EQ(Json({plan["generated"], plan["excluded"], plan["selected"]}), Json({12, 0, 12}));
  const Json candidates = scratch.json("scenario candidates m.json")["candidates"];
  EXPECT_EQ(candidates.size(), 12U);
  EXPECT_EQ(candidates[0], Json::parse(R"({"MODE": ["safe"], "OPS": ["A", "B"]})"));
  EXPECT_EQ(scratch.assay("scenario candidates m.json --format tsv --limit 2").out,
            "MODE\tOPS\nsafe\tAB\nsafe\tAC\n");
  EXPECT_THAT(scratch.assay("scenario validate m.json").out, HasSubstr("m.json is valid: 2 slots"));
}

TEST_F(Scenario, TheTableForGoogleTestCompilesAndRuns) {
  scratch.write("m.json",
                replace_all(read_file(scratch.root() / "m.json"), "fast", R"(\"*/??/\\)"));
  scratch.assay("scenario candidates m.json --format gtest -o cases.h");
  scratch.write("test.cpp", R"(#include "cases.h"
    #include <gtest/gtest.h>
    class Shop : public testing::TestWithParam<ScenarioCase> {};
    TEST_P(Shop, Works) { ASSERT_EQ(GetParam().slot_ops.size(), 2U); ASSERT_NE(GetParam().slot_mode, ""); }
    INSTANTIATE_TEST_SUITE_P(All, Shop, testing::ValuesIn(scenario_cases()),
                             testing::PrintToStringParamName());)");
  EXPECT_THAT(scratch.shell("g++ -Wall -Werror test.cpp -lgtest -lgtest_main && ./a.out").out,
              HasSubstr("PASSED  ] 12 tests"));
}

TEST_F(Scenario, ACaseReachesTheAdapterAsTextAndASpreadsheetAsText) {
  scratch.write("m.json",
                R"json({"slots": [{"sheet": "a b", "values": ["=$(touch x); \"q\""]}]})json");
  const Ran ran = run(R"(cat > in.json; printf %s "$ASSAY_SLOT_A_B" > variable)", "--csv out.csv");
  EXPECT_EQ(ran.status, 0);
  EXPECT_THAT(ran.out, HasSubstr("no violation seen at this strength in this model"));
  EXPECT_EQ(read_file(scratch.root() / "variable"), "=$(touch x); \"q\"");
  EXPECT_EQ(Json::parse(read_file(scratch.root() / "in.json"))["slots"]["a b"][0],
            "=$(touch x); \"q\"");
  EXPECT_THAT(read_file(scratch.root() / "out.csv"), HasSubstr(R"(,"'=$(touch x); ""q""",)"));
  EXPECT_FALSE(fs::exists(scratch.root() / "x"));
}

TEST_F(Scenario, TroubleIsNotADefect) {
  for (const auto& [script, verdict] : {std::pair("exit 2", "BROKEN"),
                                        {"kill -SEGV $$", "BROKEN"},
                                        {"sleep 60", "TIMEOUT"},
                                        {"exit 3", "INFRA_FAIL"}}) {
    const Ran ran =
        run(fmt::format("[ $ASSAY_SLOT_MODE$ASSAY_SLOT_OPS = safeAB ] || exit 0; {}", script),
            "--timeout 3");
    EXPECT_EQ(ran.status, 3);
    EXPECT_THAT(ran.out, HasSubstr(fmt::format("11 PASS, 1 {}", verdict)));
    EXPECT_THAT(ran.out, Not(HasSubstr("no violation")));
  }
  EXPECT_EQ(scratch.assay("scenario run m.json -- ./missing").status, 3);
  EXPECT_EQ(scratch.assay("scenario run m.json").status, 2);
}

TEST_F(Scenario, RepeatsExposeAnUnstableCaseWhichCanBeReplayed) {
  EXPECT_EQ(run("echo hello; [ $ASSAY_SLOT_OPS$ASSAY_ATTEMPT != CA2 ]", "--repeat 3").status, 1);
  const Json result = scratch.json("scenario report m.json");
  EXPECT_EQ(result["unstable"], 2);
  EXPECT_EQ(result["groups"][0]["leads"][0]["text"], "OPS has C before A");
  const Ran again = scratch.assay("scenario replay m.json --repeat 2 " +
                                  result["groups"][0]["smallest"].get<std::string>());
  EXPECT_EQ(again.status, 1);
  EXPECT_EQ(again.out, "MODE=safe OPS=CA\n    | hello\nPASS\n    | hello\n"
                       "DOMAIN_FAIL: exited with status 1\n");
  EXPECT_EQ(scratch.assay("scenario replay m.json 13").status, 2);
}

TEST_F(Scenario, AnInterruptedRunGoesOnAndAFinishedOneStartsAgain) {
  const std::string script = "echo >> log; [ -e go ] || [ $ASSAY_SLOT_MODE = safe ] || sleep 60";
  scratch.write("adapter.sh", script);
  const pid_t process = scratch.start("exec assay scenario run m.json -j 1 -- sh adapter.sh");
  ASSERT_TRUE(eventually([&] { return lines_in("log") == 7; }));
  kill(process, SIGINT);
  EXPECT_EQ(scratch.finish(process).status, 130);
  EXPECT_THAT(scratch.assay("scenario report m.json").out, HasSubstr("6 PASS, 6 not run yet"));
  scratch.write("go", "");
  EXPECT_THAT(run(script).out, HasSubstr("12 PASS"));
  EXPECT_EQ(lines_in("log"), 7U + 6);
  run(script);
  EXPECT_EQ(lines_in("log"), 7U + 6 + 12);
}

TEST_F(Scenario, AModelTooLargeToRunIsRefusedWithItsCount) {
  scratch.write("m.json", R"({"slots": [{"sheet": "S", "alias": "permute",
                              "values": [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14]}]})");
  const Ran ran = run("touch ran");
  EXPECT_EQ(ran.status, 3);
  EXPECT_THAT(ran.err, HasSubstr("87,178,291,200 cases"));
  EXPECT_FALSE(fs::exists(scratch.root() / "ran"));
  EXPECT_EQ(run("true", "--sequence-strength 3").status, 0);
}

TEST_F(Scenario, BothEnginesFeedASuiteItsCases) {
  scratch.write("code.c", "int is_safe(char letter) { return letter == 's'; }\n");
  scratch.write("test.c", R"(#include <stdio.h>
    #include <string.h>
    int is_safe(char);
    int main(void) {
      char line[200];
      int expected = strstr(fgets(line, sizeof line, stdin), "safe") != 0;
      printf("{\"check\": \"mode\", \"passed\": %s}\n",
             is_safe(expected ? 's' : 'f') == expected ? "true" : "false");
    })");
  scratch.configure("$CC -o test code.c test.c");
  scratch.write("assay.toml", read_file(scratch.root() / "assay.toml") + "\nscenario = 'm.json'\n");
  for (const std::string engine : {"fast", "rebuild"}) {
    const Json result = scratch.json("run --engine " + engine);
    EXPECT_EQ(result["tests"]["ran"], 12);
    EXPECT_THAT(mutant_with(result, "==", "!=").value("reason", ""),
                HasSubstr("failed mode (DOMAIN_FAIL)"));
  }
}

TEST(CheckoutExample, OnlyHistoriesFindTheDoubleChargeAndOnlyInStoredState) {
  const Scratch& scratch = example("checkout");
  ASSERT_EQ(scratch.shell("cmake -B build && cmake --build build && build/checkout_test").status,
            0);
  EXPECT_EQ(scratch.assay("scenario run context.pict -- build/checkout_adapter").status, 0);
  EXPECT_EQ(scratch.assay("scenario run checkout.json -- build/checkout_adapter").status, 1);
  const Json groups = scratch.json("scenario report checkout.json")["groups"];
  ASSERT_EQ(groups.size(), 1U);
  EXPECT_EQ(groups[0]["cause"], "cents-booked");
  EXPECT_EQ(groups[0]["leads"][1]["text"], "STEPS has pay before retry");
  const Json suites = scratch.json("compare")["suites"];
  ASSERT_EQ(suites.size(), 5U);
  for (const Json& suite : suites) {
    EXPECT_EQ(suite["score"]["by_evidence"]["speculative"]["detected"],
              suite["name"] == "histories" ? 1 : 0);
  }
  EXPECT_LT(suites[1]["score"]["detected"], suites[2]["score"]["detected"]);
}

} // namespace
} // namespace assay
