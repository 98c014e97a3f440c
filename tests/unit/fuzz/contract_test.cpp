// What a run means, and the regular expressions that help to decide it.
#include "fuzz/contract.h"
#include "tests/scratch.h"
#include "tests/unit/process/complaint.h"

#include <csignal>

namespace assay {
namespace {

TEST(Regex, MatchesTheWholeOrAPart) {
  const Regex whole("a|ab", Regex::Span::whole);
  EXPECT_TRUE(whole.matches("ab"));
  for (const char* text : {"", "abc", "ca", "a\n", "a\xFF", "a\xC3", "\377a"}) {
    EXPECT_FALSE(whole.matches(text)) << text;
  }
  EXPECT_TRUE(Regex("a*", Regex::Span::whole).matches({}));
  EXPECT_FALSE(Regex("a*", Regex::Span::whole).matches("\xFF"));
  EXPECT_EQ(Regex("^b.$", Regex::Span::part).find("ab\xFF\nbc\nd"), "bc");
}

TEST(Regex, FindsItsFirstGroupIfThatTookPart) {
  EXPECT_EQ(Regex("b(c+)(d)", Regex::Span::part).find("abccd"), "cc");
  EXPECT_EQ(Regex("b(c+)", Regex::Span::part).find("abccd"), "cc");
  EXPECT_EQ(Regex("b(x)?(c)", Regex::Span::part).find("abccd"), "bc");
}

TEST(Regex, TakesADotForACharacterOrAByte) {
  EXPECT_TRUE(Regex(".", Regex::Span::whole).matches("０"));
  EXPECT_TRUE(Regex("...", Regex::Span::whole, true).matches("０"));
  EXPECT_FALSE(Regex("\\d", Regex::Span::whole).matches("０"));
}

TEST(Regex, SaysWhatIsWrongWithAPattern) {
  EXPECT_EQ(complaint(ExitCode::bad_input, [] { Regex("a(", Regex::Span::part); }),
            "'a(' is not a regular expression: missing closing parenthesis at byte 2.");
  EXPECT_THAT(
      complaint(ExitCode::bad_input,
                [] { Regex("(*LIMIT_MATCH=9)(a+)+", Regex::Span::whole).matches("aaaaaaaab"); }),
      HasSubstr("gave no answer: match limit exceeded."));
}

/// The cause of a failure, or else the answer.
std::string verdict(const Response& response) {
  return response.answer == Answer::failure    ? response.cause
         : response.answer == Answer::accepted ? "accepted"
                                               : "rejected";
}

std::string judged(const ProcessResult& result, const std::string& reject_output = "") {
  return verdict(Contract({.reject_exits = {1, 6}, .reject_output = reject_output}).judge(result));
}

TEST(Contract, HasThreeOutcomes) {
  EXPECT_EQ(judged({Ending::exited, 0}), "accepted");
  EXPECT_EQ(judged({Ending::exited, 1}), "rejected");
  EXPECT_EQ(judged({Ending::exited, 6}), "rejected");
  EXPECT_EQ(judged({Ending::exited, 2}), "it exited with status 2");
  EXPECT_EQ(judged({Ending::signalled, SIGABRT}), "it crashed (Aborted)");
  EXPECT_EQ(judged({Ending::time_limit}), "it hangs");
  EXPECT_EQ(judged({Ending::memory_limit}), "it went over the cap on memory");
}

TEST(Contract, HoldsARejectionToItsDeclaredOutput) {
  EXPECT_EQ(judged({Ending::exited, 1, "a\nerror: b"}, "^error"), "rejected");
  EXPECT_EQ(judged({Ending::exited, 1, "no error"}, "^error"),
            "it rejects an input without the declared output");
  EXPECT_EQ(judged({Ending::exited, 0}, "^error"), "accepted");
}

TEST(Contract, TakesASanitizersReportForAFailureWhateverTheStatus) {
  const std::vector<std::pair<std::string, std::string>> reports{
      {"==1==ERROR: AddressSanitizer: SEGV on 0x1\nSUMMARY: AddressSanitizer: SEGV a.c:3 in f\n",
       "AddressSanitizer: SEGV a.c:3 in f"},
      {"==1==ERROR: AddressSanitizer: stack-overflow on 0x1\nSUMMARY: AddressSanitizer: "
       "stack-overflow a.c:3 in f\n",
       "AddressSanitizer: stack-overflow"},
      {"==1==ERROR: LeakSanitizer: detected memory leaks\nSUMMARY: AddressSanitizer: 7 byte(s)\n",
       "LeakSanitizer: detected memory leaks"},
      {"a.c:3:5: runtime error: signed integer overflow: 1 + 2147483647\n",
       "a.c:3:5: runtime error: signed integer overflow"},
      {"SUMMARY: libFuzzer: deadly signal\n", "libFuzzer: deadly signal"},
      {"SUMMARY: libFuzzer: \xFF\n", "libFuzzer: \uFFFD"}};
  for (const auto& [output, cause] : reports) {
    EXPECT_EQ(judged({Ending::exited, 0, output}), cause);
    EXPECT_EQ(judged({Ending::exited, 1, output}), cause);
    EXPECT_EQ(judged({Ending::signalled, SIGABRT, output}), cause);
  }
}

TEST(Contract, TakesLastWordsForTheCauseOnlyOfADeath) {
  const std::vector<std::pair<std::string, std::string>> words{
      {"p: a.c:3: f: Assertion `n' failed.\n", "a.c:3: f: Assertion `n' failed"},
      {"terminate called after throwing an instance of 'std::out_of_range'\n  what(): 17\n",
       "terminate called after throwing an instance of 'std::out_of_range'"},
      {"libc++abi: terminating due to uncaught exception of type Bad 17\n",
       "terminating due to uncaught exception of type Bad"}};
  for (const auto& [output, cause] : words) {
    EXPECT_EQ(judged({Ending::signalled, SIGABRT, output}), cause);
    EXPECT_EQ(judged({Ending::exited, 77, output + "SUMMARY: libFuzzer: deadly signal"}), cause);
    EXPECT_EQ(judged({Ending::exited, 0, output}), "accepted");
    EXPECT_EQ(judged({Ending::exited, 1, output}), "rejected");
  }
}

TEST(Contract, KeepsTheHeadOfAReportOrElseTheEndOfTheOutput) {
  const auto excerpt = [](const std::string& output, int status = 2) {
    return Contract({.reject_exits = {1}}).judge({Ending::exited, status, output}).output;
  };
  const std::string filler(1990, 'x');
  EXPECT_EQ(excerpt("a\xFF"), "a\uFFFD");
  EXPECT_EQ(excerpt("why", 1), "why");
  EXPECT_EQ(excerpt("cut0123456789" + filler), "0123456789" + filler);
  EXPECT_EQ(excerpt("before\n=1=ERROR: " + filler + "cut"), "=1=ERROR: " + filler);
  EXPECT_EQ(excerpt("=1=ERROR: a"), "=1=ERROR: a");
  const std::string last_words = "p: a.c:3: f: Assertion `n' failed.\n=1=ERROR: libFuzzer";
  EXPECT_EQ(excerpt("before\n" + last_words), last_words);
  EXPECT_EQ(excerpt("cut0123456789" + filler, 1), "0123456789" + filler);
}

TEST(Contract, NeedsAStatusThatCanMeanRejection) {
  const auto about = [](const FuzzSettings& settings) {
    return complaint(ExitCode::bad_input, [&] { Contract{settings}; });
  };
  EXPECT_EQ(about({}), "");
  EXPECT_EQ(about({.reject_exits = {1, 255}, .valid = "a"}), "");
  EXPECT_THAT(about({.reject_exits = {0}}), HasSubstr("from 1 to 255"));
  EXPECT_THAT(about({.reject_exits = {1, 256}}), HasSubstr("from 1 to 255"));
  EXPECT_THAT(about({.reject_output = "a"}), HasSubstr("--reject-exit"));
  EXPECT_THAT(about({.valid = "a"}), HasSubstr("--reject-exit"));
  EXPECT_THAT(about({.oracle = "a"}), HasSubstr("--reject-exit"));
}

TEST(Oracle, MakesAFailureOfTheWrongAnswer) {
  EXPECT_EQ(verdict(held_to_oracle({Answer::accepted}, true)), "accepted");
  EXPECT_EQ(verdict(held_to_oracle({Answer::accepted}, false)), "it accepts an invalid input");
  EXPECT_EQ(verdict(held_to_oracle({Answer::rejected}, true)), "it rejects a valid input");
  EXPECT_EQ(verdict(held_to_oracle({Answer::rejected}, false)), "rejected");
}

} // namespace
} // namespace assay
