#include "reports/fuzz/fuzzing.h"

#include <gmock/gmock.h>

namespace assay {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

FuzzResult failing() {
  return {"dates",
          "assay",
          7,
          "a.jsonl",
          1000,
          20,
          3,
          5,
          4,
          {{"it hangs", "ab\xFF", "\xFF", "", 1, true, false},
           {"it crashed", "cd", "c", "\none\n\n\x1b[two\n", 2, false, true}}};
}

std::string text_of(const FailureGroup& group) {
  return render_fuzzing({{.failures = {group}}}, Style());
}

TEST(FuzzingText, GivesEachFailureAndThenTheCounts) {
  EXPECT_EQ(render_fuzzing({failing()}, Style()), R"(Still fails: it hangs
  Shrunk        "\xff"
  Found as      "ab\xff"

Failure: it crashed
  Shrunk        "c"
  Found as      "cd", and 1 other input
  It did not fail so when it was run again, and is not in the ledger.
    one
    \x1b[two

Campaign        dates, seed 7
Replayed        5 inputs from the ledger: 4 still failing
Inputs          1,000 accepted, 20 rejected, 3 failed
Failures        2 causes, kept in a.jsonl
)");
}

TEST(FuzzingText, ShowsOnlyWhatEachEngineDid) {
  EXPECT_EQ(render_fuzzing({{"a", "replay"}, {"b", "libFuzzer", 2}}, Style()), R"(Campaign        a
Replayed        0 inputs from the ledger: 0 still failing
Failures        none

Campaign        b, seed 2, with libFuzzer
Inputs          0 accepted, 0 rejected, 0 failed
Failures        none
)");
  EXPECT_THAT(render_fuzzing({{.replayed = 1}}, Style()), HasSubstr("Replayed        1 input"));
}

TEST(FuzzingText, LeavesWarningsToStderr) {
  EXPECT_EQ(render_fuzzing({{.warnings = {"little"}}}, Style()),
            render_fuzzing({FuzzResult()}, Style()));
}

TEST(FuzzingText, CutsLongInputsAndLongOutput) {
  const std::string most(200, 'a');
  EXPECT_THAT(text_of({.shrunk = most}), HasSubstr('"' + most + "\"\n"));
  EXPECT_THAT(text_of({.input = most + "b"}), HasSubstr('"' + most + "\"... (201 bytes)\n"));
  EXPECT_THAT(text_of({.error = "1\n2\n3\n4\n5\n6\n7\n8\n9"}), HasSubstr("    8\n\nCampaign"));
}

TEST(FuzzingText, ColoursTheFailure) {
  EXPECT_THAT(render_fuzzing({failing()}, Style(true)), StartsWith("\x1b[31mStill fails:\x1b[0m"));
}

TEST(FuzzingJson, HasTheTotalsEveryFailureAndEachCampaign) {
  const FuzzResult other{"b", "replay", 8, "b.jsonl", 1, 2, 3, 4, 5, {}, {"little"}};
  EXPECT_EQ(Json::parse(to_text(json_of_fuzzing({failing(), other}))), Json::parse(R"({
    "schema": 1, "seed": 7, "accepted": 1001, "rejected": 22, "failed": 6,
    "replayed": 9, "still_failing": 9,
    "failures": [
      {"input": "ab\ufffd", "shrunk": "\ufffd", "input_hex": "6162ff", "shrunk_hex": "ff",
       "cause": "it hangs", "error": "", "count": 1, "known": true, "unsteady": false,
       "campaign": "dates"},
      {"input": "cd", "shrunk": "c", "input_hex": "6364", "shrunk_hex": "63",
       "cause": "it crashed", "error": "\none\n\n\u001b[two\n", "count": 2, "known": false,
       "unsteady": true, "campaign": "dates"}],
    "warnings": ["little"],
    "campaigns": [
      {"name": "dates", "engine": "assay", "ledger": "a.jsonl", "seed": 7, "accepted": 1000,
       "rejected": 20, "failed": 3, "replayed": 5, "still_failing": 4},
      {"name": "b", "engine": "replay", "ledger": "b.jsonl", "seed": 8, "accepted": 1,
       "rejected": 2, "failed": 3, "replayed": 4, "still_failing": 5}]})"));
}

TEST(FuzzingJson, HasAnEmptyListWhenNothingFails) {
  EXPECT_EQ(json_of_fuzzing({FuzzResult()}).at("failures").dump(), "[]");
}

} // namespace
} // namespace assay
