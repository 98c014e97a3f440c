#include "fuzz/dictionary.h"
#include "tests/scratch.h"
#include "tests/unit/process/complaint.h"

namespace assay {
namespace {

using Words = std::vector<std::string>;
using namespace std::string_literals;

Words words_in(std::string_view text) {
  const Scratch scratch;
  scratch.write("words", text);
  return read_dictionary(scratch.root() / "words");
}

std::string complaint_about(std::string_view text) {
  return complaint(ExitCode::bad_input, [&] { words_in(text); });
}

TEST(Dictionary, HasAPlainWordOnEachLine) {
  EXPECT_THAT(words_in("\xEF\xBB\xBF if \r\n\n# kw=\"x\"\na\\b\n\"\nsay \"hi\""),
              ElementsAre("if", "a\\b", "\"", "say \"hi\""));
}

TEST(Dictionary, HasAnyKindOfLineEnd) {
  EXPECT_THAT(words_in("a\rb\r\nc\n"), ElementsAre("a", "b", "c"));
  EXPECT_THAT(complaint_about("a\rb\r\n\"\\n\""), HasSubstr("words:3:"));
}

TEST(Dictionary, ReadsTheQuotedWordsOfLibFuzzer) {
  EXPECT_THAT(words_in("\" a\"\nkw1=\"#\"\nkw2 = \"\\x00\\xfF\"\n\"\"\n\"\\\\\\\"z\""),
              ElementsAre(" a", "#", "\0\xFF"s, "\\\"z"));
}

TEST(Dictionary, NamesTheLineOfABadEscape) {
  for (const std::string word : {R"("\n")", R"("\x1")", R"("\xg0")", R"("\y00")", R"("a\")"}) {
    EXPECT_THAT(complaint_about("a\n" + word), HasSubstr("words:2: in quotes, a backslash must"));
  }
}

TEST(Dictionary, MustBeAFileWithAWord) {
  EXPECT_THAT(complaint_about("# none\n"), HasSubstr("words holds no word."));
  const Scratch scratch;
  for (const fs::path& path : {scratch.root(), scratch.root() / "missing"}) {
    EXPECT_EQ(complaint(ExitCode::bad_input, [&] { read_dictionary(path); }),
              "cannot read the dictionary " + path.string() + ".");
  }
}

TEST(Dictionary, IsWrittenInEscapes) {
  EXPECT_EQ(dictionary_text({"a\n", "\xFF"}), "\"\\x61\\x0a\"\n\"\\xff\"\n");
}

TEST(QuotedInput, ShowsTextAndSpellsOutOtherBytes) {
  EXPECT_EQ(quoted_input(" ~é\"\\\x1F\x7F"), R"(" ~é\"\\\x1f\x7f")");
  EXPECT_EQ(quoted_input("~é\x80"), R"("~\xc3\xa9\x80")");
}

TEST(Hex, KeepsEveryByte) {
  EXPECT_EQ(to_hex("\0a\xFF"s), "0061ff");
  EXPECT_EQ(from_hex("0061fF"), "\0a\xFF"s);
  EXPECT_EQ(from_hex(""), "");
  for (const char* digits : {"0", "611", "6g", "g6", "-1"}) {
    EXPECT_EQ(from_hex(digits), std::nullopt) << digits;
  }
}

} // namespace
} // namespace assay
