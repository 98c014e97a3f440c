#include "support/text.h"
#include "tests/scratch.h"

namespace assay {
namespace {

using namespace std::string_literals;

TEST(Text, SplitsWithoutAFinalEmptyPart) {
  EXPECT_THAT(split(":a::bc:", ':'), ElementsAre("", "a", "", "bc"));
  EXPECT_THAT(split("", ':'), IsEmpty());
  EXPECT_THAT(split_lines("a\r\n\nb\rc\nd"), ElementsAre("a", "", "b\rc", "d"));
}

TEST(Text, TrimsEveryKindOfSpace) {
  EXPECT_EQ(trim(" \t\r\n\f\va b \t\r\n\f\v"), "a b");
  EXPECT_EQ(trim("a"), "a");
  EXPECT_EQ(trim(" \n"), "");
}

TEST(Text, ReplacesJoinsAndSearches) {
  EXPECT_EQ(replace_all("abxababy", "ab", "aab"), "aabxaabaaby");
  EXPECT_EQ(join({"a", "", "b"}, ", "), "a, , b");
  EXPECT_EQ(to_lower("AbC-1"), "abc-1");
  EXPECT_TRUE(contains("abc", "ab"));
  EXPECT_FALSE(contains("abc", "ac"));
}

TEST(Text, AnIntegerIsTheWholeText) {
  EXPECT_EQ(parse_integer("-42"), -42);
  for (const char* text : {"", "4x", " 4", "99999999999999999999"}) {
    EXPECT_EQ(parse_integer(text), std::nullopt) << text;
  }
}

TEST(Text, CountsInWords) {
  EXPECT_EQ(with_commas(999), "999");
  EXPECT_EQ(with_commas(1000), "1,000");
  EXPECT_EQ(with_commas(999'002'034), "999,002,034");
  EXPECT_EQ(count_of(0, "test"), "0 tests");
  EXPECT_EQ(count_of(1, "test"), "1 test");
  EXPECT_EQ(count_of(1204, "test"), "1,204 tests");
  EXPECT_EQ(some_of({"a", "b"}, 2), "a, b");
  EXPECT_EQ(some_of({"a", "b", "c"}, 2), "a, b and 1 more");
}

TEST(Text, QuotesTheLastLinesOfOutput) {
  EXPECT_EQ(quote_tail("a\nb\nc\x07\n\n", 2), "    | b\n    | c\\x07\n");
  EXPECT_EQ(quote_tail("a", 2), "    | a\n");
  EXPECT_EQ(quote_tail("", 2), "");
  EXPECT_EQ(quote_tail(std::string(401, 'x'), 1), "    | " + std::string(400, 'x') + "\n");
}

TEST(Text, SpellsOutControlCharacters) {
  EXPECT_EQ(printable("a\x1b[2Jb"), "a\\x1b[2Jb");
  EXPECT_EQ(printable("\x1f \t\n\r~\x7f\u00e9"), "\\x1f \t\n\\x0d~\\x7f\u00e9");
}

TEST(Text, KeepsTheFirstAndLastCharacterOfEachRangeOfUtf8) {
  for (const char* text : {"\x7F", "\u0080", "\u07FF", "\u0800", "\uD7FF", "\uE000", "\uFFFF",
                           "\U00010000", "\U0010FFFF", "a\u00e9b\u20acc"}) {
    EXPECT_EQ(valid_utf8(text), text);
  }
}

TEST(Text, ReplacesEachByteThatIsNotUtf8) {
  const std::map<std::string, std::string> malformed{
      {"a lone continuation", "\x80"},          {"cut short", "\xE2\x82"},
      {"overlong in two bytes", "\xC1\xBF"},    {"overlong in three", "\xE0\x9F\xBF"},
      {"overlong in four", "\xF0\x8F\xBF\xBF"}, {"the first surrogate", "\xED\xA0\x80"},
      {"the last surrogate", "\xED\xBF\xBF"},   {"past the last character", "\xF4\x90\x80\x80"},
      {"five bytes", "\xF8\x80\x90\x80\x80"},   {"two leads", "\xC3\xC3"}};
  for (const auto& [fault, bytes] : malformed) {
    EXPECT_EQ(valid_utf8(bytes), replace_all(std::string(bytes.size(), '?'), "?", "\uFFFD"))
        << fault;
  }
  EXPECT_EQ(valid_utf8("\xC3(\xE2\x82)"), "\uFFFD(\uFFFD\uFFFD)");
}

TEST(Text, IsCutShortBetweenCharacters) {
  EXPECT_EQ(in_brief("\n  ab\n\n  cd \n", 5), "ab cd");
  EXPECT_EQ(in_brief("abcdef", 5), "ab...");
  EXPECT_EQ(in_brief("a\u20acbcd", 6), "a...");
  EXPECT_EQ(in_brief("\u20acbcd", 5), "...");
}

TEST(Text, IsQuotedForAShellOnlyIfItMustBe) {
  EXPECT_EQ(shell_quote("aZ9_-./=:,+@%"), "aZ9_-./=:,+@%");
  EXPECT_EQ(shell_quote(""), "''");
  EXPECT_EQ(shell_quote("it's"), R"('it'\''s')");
  const std::string word = "it's $(a) `b` \"c\"";
  EXPECT_EQ(Scratch().shell("printf %s " + shell_quote(word)).out, word);
}

TEST(Text, SuggestsOnlyWhatIsClose) {
  EXPECT_EQ(suggestion("sorces", {"exclude", "sources"}), " Did you mean 'sources'?");
  EXPECT_EQ(suggestion("banana", {"exclude", "sources"}), "");
  EXPECT_EQ(suggestion("banana", {}), "");
}

TEST(Text, CloseMeansTwoEditsOrAThirdOfTheWord) {
  for (const char* word : {"xbxd", "cd", "ab", "xxabcd", "abcdxx", "abxxcd", "bacd"}) {
    EXPECT_EQ(suggestion(word, {"abcd"}), " Did you mean 'abcd'?") << word;
  }
  for (const char* word : {"xxxd", "d", "a", "xxxabcd", "abcdxxx", "abxxxcd"}) {
    EXPECT_EQ(suggestion(word, {"abcd"}), "") << word;
  }
  EXPECT_EQ(suggestion("xbcxefxhi", {"abcdefghi"}), " Did you mean 'abcdefghi'?");
  EXPECT_EQ(suggestion("xbcxefxhx", {"abcdefghi"}), "");
}

TEST(Text, DecodesWhatEditorsSave) {
  EXPECT_EQ(decode_text("\xEF\xBB\xBFx"), "x");
  EXPECT_EQ(decode_text("\xFF\xFEx\0\xE9\0"s), "x\u00e9");
  EXPECT_EQ(decode_text("\xFE\xFF\x20\xAC\x20\xAC\x20\xAC\x20\xAC"), "\u20ac\u20ac\u20ac\u20ac");
}

TEST(Text, LeavesOtherBytesAsTheyAre) {
  for (const std::string& bytes : {""s, "x"s, "xy"s, "\0\0"s, "x\0y"s}) {
    EXPECT_EQ(decode_text(bytes), bytes);
  }
}

} // namespace
} // namespace assay
