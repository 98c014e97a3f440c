#include "support/toml_table.h"
#include "tests/scratch.h"

namespace assay {
namespace {

using testing::Pair;
using Words = TomlTable::Words;
using Strings = std::map<std::string, std::string>;

TomlTable parse(std::string_view text) {
  return TomlTable::parse("a.toml", text);
}

std::string complaint(std::string_view text, const std::function<void(TomlTable&)>& use) {
  try {
    TomlTable top = parse(text);
    use(top);
  } catch (const Error& error) {
    EXPECT_EQ(error.code(), ExitCode::bad_input);
    return error.what();
  }
  return "none";
}

template <typename Value>
Value value_in(std::string_view text, Value value = {}) {
  parse(text).read("k", value);
  return value;
}

template <typename Value>
std::string complaint_about(std::string_view text) {
  return complaint(text, [](TomlTable& top) {
    Value value{};
    top.read("k", value);
  });
}

TEST(Toml, ReadsEachKindOfValue) {
  EXPECT_EQ(value_in<std::string>("k = ' a'"), " a");
  EXPECT_EQ(value_in<std::string>("k = 2024-05-06"), "2024-05-06");
  EXPECT_THAT(value_in<Words>("k = ['a', 'b']"), ElementsAre("a", "b"));
  EXPECT_THAT(value_in<Words>("k = 'a'"), ElementsAre("a"));
  EXPECT_THAT(value_in<Strings>("k = {a = 'x', b = ''}"),
              ElementsAre(Pair("a", "x"), Pair("b", "")));
  EXPECT_EQ(value_in<std::uint64_t>("k = 1"), 1U);
  EXPECT_EQ(value_in<std::uint64_t>("k = 1_000_000_000"), 1'000'000'000U);
  EXPECT_TRUE(value_in("k = true", false));
  EXPECT_FALSE(value_in("k = false", true));
}

TEST(Toml, ReadsANumberWithOrWithoutAFraction) {
  EXPECT_EQ(value_in<double>("k = 0.5"), 0.5);
  EXPECT_EQ(value_in<double>("k = 3"), 3);
  EXPECT_EQ(value_in<double>("", 7), 7);
  EXPECT_EQ(complaint_about<double>("k = '3'"), "a.toml:1:5: 'k' must be a number.");
}

TEST(Toml, ReadsAListOfWholeNumbersInPlaceOfTheOld) {
  using Numbers = std::vector<std::uint64_t>;
  EXPECT_EQ(value_in<Numbers>("k = [0, 2]", {7}), (Numbers{0, 2}));
  EXPECT_EQ(value_in<Numbers>("k = 3"), Numbers{3});
  EXPECT_EQ(value_in<Numbers>("", {7}), Numbers{7});
  for (const char* text : {"k = -1", "k = 1.0", "k = [1, 'a']"}) {
    EXPECT_EQ(complaint_about<Numbers>(text),
              "a.toml:1:5: 'k' must be a whole number, or a list of them.");
  }
}

TEST(Toml, ReadsACountFromZeroUp) {
  const auto count_in = [](std::string_view text) {
    std::uint64_t count = 7;
    parse(text).read_count("k", count);
    return count;
  };
  EXPECT_EQ(count_in("k = 0"), 0U);
  EXPECT_EQ(count_in("k = 5_000_000_000"), 5'000'000'000U);
  EXPECT_EQ(count_in(""), 7U);
  for (const char* text : {"k = -1", "k = '1'"}) {
    EXPECT_EQ(complaint("", [&](TomlTable&) { count_in(text); }),
              "a.toml:1:5: 'k' must be a whole number.");
  }
}

TEST(Toml, ReadsTextsThatAreBlank) {
  const auto texts_in = [](std::string_view text) {
    Words texts;
    parse(text).read_texts("k", texts);
    return texts;
  };
  EXPECT_EQ(texts_in("k = ['', ' ', 'a']"), (Words{"", " ", "a"}));
  EXPECT_EQ(texts_in("k = 'a'"), Words{"a"});
  EXPECT_THAT(texts_in("k = []"), IsEmpty());
  EXPECT_THAT(texts_in(""), IsEmpty());
  EXPECT_THAT(complaint("", [&](TomlTable&) { texts_in("k = ['a', 1]"); }),
              HasSubstr("a.toml:1:11: 'k' must be a list of strings"));
}

TEST(Toml, LeavesAValueAloneIfItsKeyIsAbsent) {
  EXPECT_EQ(value_in<std::string>("", "old"), "old");
  EXPECT_THAT(value_in<Words>("", {"old"}), ElementsAre("old"));
  EXPECT_THAT(value_in<Strings>(""), IsEmpty());
  EXPECT_EQ(value_in<std::uint64_t>("", 7), 7U);
  EXPECT_TRUE(value_in("", true));
}

TEST(Toml, PointsAtAValueOfTheWrongKind) {
  for (const char* text : {"k = 1", "k = ' '"}) {
    EXPECT_EQ(complaint_about<std::string>(text),
              "a.toml:1:5: 'k' must be a string in quotes, and not empty.");
  }
  for (const char* text : {"k = 0", "k = 1_000_000_001", "k = '1'"}) {
    EXPECT_EQ(complaint_about<std::uint64_t>(text),
              "a.toml:1:5: 'k' must be a whole number from 1 to 1,000,000,000.");
  }
  EXPECT_EQ(complaint_about<Words>("k = ['a',\n 2]"),
            R"(a.toml:2:2: 'k' must be a list of strings, as in k = ["a", "b"].)");
  EXPECT_EQ(complaint_about<bool>("k = 1"), "a.toml:1:5: 'k' must be true or false.");
  EXPECT_EQ(complaint_about<Strings>("k = 1"), "a.toml:1:5: 'k' must be a table: write [k].");
  EXPECT_EQ(complaint_about<Strings>("[k]\na = 1"), "a.toml:2:5: 'a' must be a string in quotes.");
}

TEST(Toml, TellsAMergeConflictFromOtherBadSyntax) {
  EXPECT_THAT(complaint_about<bool>("\nk = <<<<<<< "),
              testing::MatchesRegex("a.toml:2:5: .+\nThe file must be TOML; correct that line."));
  EXPECT_THAT(complaint_about<bool>("<<<<<<< HEAD\n"),
              testing::EndsWith("\nThe file holds a merge conflict; resolve it."));
}

TEST(Toml, RequiresKeysAndSpotsTheirMisspellings) {
  const auto needs_name = [](TomlTable& top) {
    TomlTable table = *top.table("t");
    table.table("game");
    EXPECT_EQ(table.require("name", "what it is called"), "x");
  };
  EXPECT_EQ(complaint("[t]\nname = 'x'", needs_name), "none");
  EXPECT_EQ(complaint("[t]\nnme = 'x'", needs_name),
            "a.toml:2:7: there is no key 'nme' in [t]. Did you mean 'name'?");
  EXPECT_EQ(complaint("\n[t]\nother = 1\ngame = {}", needs_name),
            "a.toml:2:1: this [t] needs 'name': what it is called.");
  EXPECT_EQ(
      complaint("[t]", [](TomlTable& top) { top.table("t")->require_even_if_empty("k", "a key"); }),
      "a.toml:1:1: this [t] needs 'k': a key.");
}

TEST(Toml, ListsTheChoices) {
  const auto choose = [](TomlTable& top) {
    EXPECT_EQ(top.table("t")->require_choice("k", {"fast", "slow"}), "slow");
  };
  EXPECT_EQ(complaint("[t]\nk = 'slow'", choose), "none");
  EXPECT_EQ(complaint("[t]\nk = 'slo'", choose),
            "a.toml:2:5: 'k' cannot be 'slo'. Did you mean 'slow'?\nChoose from: fast, slow.");
  EXPECT_EQ(complaint("[t]", choose), R"(a.toml:1:1: this [t] needs 'k': "fast" or "slow".)");
}

TEST(Toml, RefusesANewerVersion) {
  const auto check = [](TomlTable& top) { top.check_version(1); };
  EXPECT_EQ(complaint("", check), "none");
  EXPECT_EQ(complaint("version = 1", check), "none");
  EXPECT_EQ(complaint("version = 2", check),
            "a.toml:1:11: this file is in version 2 of its format, and this assay reads up to 1.\n"
            "It has been left untouched. Upgrade assay.");
}

TEST(Toml, FindsRepeatedTablesWithTheirPlaces) {
  TomlTable top = parse("none = []\n[[t]]\nb = 1\na = 2\n[[t]]");
  const std::vector<TomlTable> tables = top.tables("t");
  ASSERT_EQ(tables.size(), 2U);
  EXPECT_THAT(tables[0].keys(), ElementsAre("a", "b"));
  EXPECT_EQ(tables[0].line(), 2U);
  EXPECT_EQ(tables[1].place(), "a.toml:5");
  EXPECT_STREQ(tables[1].error("bell\a").what(), "a.toml:5:1: bell\\x07");
  EXPECT_TRUE(top.tables("none").empty());
  EXPECT_TRUE(top.tables("absent").empty());
  EXPECT_FALSE(top.table("absent"));
}

TEST(Toml, AsksForDoubleBrackets) {
  for (const char* text : {"[a]\nb = {}", "[a]\nb = [1]"}) {
    EXPECT_EQ(complaint(text, [](TomlTable& top) { top.table("a")->tables("b"); }),
              "a.toml:2:5: each b must begin with [[a.b]], in double brackets.");
  }
}

TEST(Toml, RejectsKeysThatNobodyAskedFor) {
  const auto check = [](TomlTable& top) {
    top.table("suite");
    for (TomlTable& suite : top.tables("list")) {
      suite.table("name");
      suite.reject_other_keys();
    }
    top.table("suite");
    top.reject_other_keys();
  };
  EXPECT_EQ(complaint("[suite]\n[[list]]", check), "none");
  EXPECT_EQ(complaint("suit = 1", check), "a.toml:1:1: there is no key 'suit'. Did you mean "
                                          "'suite'?\nThe keys here are: suite, list.");
  EXPECT_EQ(complaint("[[list]]\nother = 1", check),
            "a.toml:2:1: there is no key 'other' in [[list]].\nThe keys here are: name.");
}

TEST(Toml, WritesAStringOnOneLine) {
  EXPECT_EQ(toml_string("a \"\\\n\t\x1f\x7f\u00e9"),
            "\"a \\\"\\\\\\n\\u0009\\u001f\\u007f\u00e9\"");
}

TEST(Toml, WritesCodeReadablyAndReadsItBack) {
  const Strings spellings{{"a + b", R"("a + b")"},      {"f(\"a\")", R"x('f("a")')x"},
                          {"a\\b", R"('a\b')"},         {"'\\0' + 1", R"(''''\0' + 1''')"},
                          {"a\n\tb", "'''\na\n\tb'''"}, {"a\r\nb", R"("a\u000d\nb")"},
                          {"a\n'b'", R"("a\n'b'")"},    {"'''\nb", R"("'''\nb")"}};
  for (const auto& [code, spelling] : spellings) {
    EXPECT_EQ(toml_code(code), spelling);
    EXPECT_EQ(value_in<std::string>(fmt::format("k = {}", spelling)), code);
  }
}

} // namespace
} // namespace assay
