// Random numbers, inputs, and their smaller forms.
#include "fuzz/generator.h"
#include "fuzz/shrink.h"
#include "support/hash.h"
#include "support/text.h"
#include "tests/scratch.h"
#include "tests/unit/process/complaint.h"

namespace assay {
namespace {

using Words = std::vector<std::string>;
using namespace std::string_literals;

TEST(Random, IsSplitMix64WithAStreamForEachInput) {
  Random random(1, 2);
  EXPECT_EQ(random.next(), 0xe68e6fc01df08360U);
  EXPECT_EQ(random.next(), 0x47b76c954434f7e4U);
  EXPECT_EQ(random.below(1000), 653U);
  EXPECT_EQ(random.between(10, 100), 23U);
  EXPECT_FALSE(random.one_in(2));
  EXPECT_EQ(random.choose(std::vector{0, 1, 2}), 2);
  EXPECT_TRUE(random.one_in(1));
  EXPECT_EQ(Random(1, 3).next(), 0xd5159b73432a2795U);
  EXPECT_EQ(Random(2, 2).next(), 0xf88ed945105f9739U);
}

Words inputs_of(const FuzzSettings& settings, const fs::path& folder = {}) {
  const Generator generator(language_of(settings, folder), settings);
  Words inputs;
  inputs.reserve(generator.count());
  for (std::size_t index = 0; index < generator.count(); ++index) {
    inputs.push_back(generator.input(index));
  }
  return inputs;
}

std::string complaint_about(const FuzzSettings& settings, const fs::path& folder = {}) {
  return complaint(ExitCode::bad_input, [&] { language_of(settings, folder); });
}

// If one of these must change, so must `generator_version`.
TEST(Generator, GivesTheSameInputsForASeedEverywhere) {
  EXPECT_EQ(generator_version, 1);
  EXPECT_EQ(join(inputs_of({.alphabet = "abc", .max_length = 6, .seed = 7, .runs = 8}), ","),
            ",ccccca,abcbbb,,,aaab,ccb,acacac");
  const Scratch scratch;
  scratch.write("words", "if\nelse\n");
  scratch.write("corpus/a", "0123456789ABCDEF");
  scratch.write("corpus/b", "xy");
  const auto digest = [&](FuzzSettings settings) {
    settings.runs = 200;
    return hash_of_parts(inputs_of(settings, scratch.root())).substr(0, 8);
  };
  EXPECT_EQ(digest({}), "864f9087");
  EXPECT_EQ(digest({.bytes = true, .min_length = 3, .max_length = 20}), "2ca6617b");
  EXPECT_EQ(digest({.dictionary = "words"}), "42f17841");
  EXPECT_EQ(digest({.min_length = 4, .max_length = 20, .corpus = "corpus"}), "0d86c9f4");
  EXPECT_EQ(digest({.dictionary = "words", .corpus = "corpus"}), "276fed24");
}

TEST(Generator, AlwaysRunsTheCasesTheExtremesAndTheCorpus) {
  const Scratch scratch;
  scratch.write("corpus/a", "second");
  scratch.write("corpus/sub/b", "first");
  scratch.write("corpus/.gitkeep", "");
  EXPECT_THAT(inputs_of({.alphabet = "x",
                         .min_length = 2,
                         .max_length = 4,
                         .cases = {"case", ""},
                         .corpus = "corpus",
                         .runs = 1},
                        scratch.root()),
              ElementsAre("case", "", "xx", "xxxx", "first", "second"));
}

TEST(Generator, CountsLengthsInCharacters) {
  const Words inputs =
      inputs_of({.alphabet = "０１", .min_length = 1, .max_length = 2, .runs = 60});
  EXPECT_EQ(inputs.size(), 60U);
  EXPECT_THAT(std::set(inputs.begin(), inputs.end()),
              ElementsAre("０", "００", "０１", "１", "１０", "１１"));
}

TEST(Generator, KeepsItsRandomInputsWhenACaseIsAdded) {
  Words inputs = inputs_of({.runs = 9});
  inputs.insert(inputs.begin(), "new");
  EXPECT_EQ(inputs_of({.cases = {"new"}, .runs = 10}), inputs);
}

TEST(Language, SplitsIntoCharactersOrBytes) {
  EXPECT_THAT(Language().split("aé０😀"), ElementsAre("a", "é", "０", "😀"));
  EXPECT_THAT(Language().split("\x80z\x80\xC0\x80\xC0"),
              ElementsAre("\x80", "z", "\x80", "\xC0\x80", "\xC0"));
  EXPECT_THAT(Language{.is_bytes = true}.split("é"), ElementsAre("\xC3", "\xA9"));
}

TEST(Language, HasEachSymbolOfItsAlphabetOnce) {
  EXPECT_THAT(language_of({.alphabet = "béb"}, {}).alphabet, ElementsAre("b", "é"));
  const Symbols ascii = language_of({}, {}).alphabet;
  EXPECT_EQ(std::set(ascii.begin(), ascii.end()).size(), 95U);
  const Symbols bytes = language_of({.bytes = true}, {}).alphabet;
  EXPECT_EQ(bytes.size(), 256U);
  EXPECT_EQ(bytes.front(), "\0"s);
  EXPECT_EQ(bytes.back(), "\xFF");
  EXPECT_EQ(language_of({.input = "argument", .bytes = true}, {}).alphabet.front(), "\x01");
}

TEST(Language, RefusesAnAlphabetOrLengthsThatMakeNoSense) {
  EXPECT_EQ(complaint_about({.alphabet = "a", .bytes = true}),
            "give an alphabet or bytes, not both.");
  EXPECT_THAT(complaint_about({.alphabet = "\xFF"}), HasSubstr("not UTF-8"));
  EXPECT_THAT(complaint_about({.min_length = 3, .max_length = 2}),
              HasSubstr("the lengths 3 to 2 are no range within 0 to 1,048,576."));
  EXPECT_EQ(complaint_about({.min_length = 1 << 20, .max_length = 1 << 20}), "");
  EXPECT_NE(complaint_about({.max_length = (1 << 20) + 1}), "");
  EXPECT_EQ(complaint_about({.input = "argument", .max_length = 30'000}), "");
  EXPECT_NE(complaint_about({.input = "argument", .max_length = 30'001}), "");
}

TEST(Language, RefusesAZeroByteOnlyInAnArgument) {
  const Scratch scratch;
  scratch.write("words", R"("\x00")");
  scratch.write("corpus/a", "abc\0"s);
  for (FuzzSettings settings : std::vector<FuzzSettings>{{.alphabet = "\0"s},
                                                         {.cases = {"a", "\0"s}},
                                                         {.dictionary = "words"},
                                                         {.corpus = "corpus"}}) {
    EXPECT_EQ(complaint_about(settings, scratch.root()), "");
    settings.input = "argument";
    EXPECT_THAT(complaint_about(settings, scratch.root()), HasSubstr("a zero byte"));
  }
}

TEST(Language, RefusesACorpusThatIsMissingOrHoldsAHugeFile) {
  const Scratch scratch;
  const FuzzSettings settings{.corpus = "corpus"};
  EXPECT_THAT(complaint_about(settings, scratch.root()), HasSubstr("corpus is not a folder."));
  scratch.write("corpus/a", std::string(1 << 20, 'a'));
  EXPECT_EQ(complaint_about(settings, scratch.root()), "");
  scratch.write("corpus/a", std::string((1 << 20) + 1, 'a'));
  EXPECT_THAT(complaint_about(settings, scratch.root()), HasSubstr("corpus/a is over 1 MiB"));
}

Words passes_over(const std::string& text, const Language& language) {
  Words passes;
  while (const auto candidates = language.smaller(text, passes.size())) {
    passes.push_back(join(*candidates, " "));
  }
  return passes;
}

TEST(Shrinking, CutsHalvesThenShortRunsAndThenMakesSymbolsPlainer) {
  EXPECT_THAT(
      passes_over("abéd", {.alphabet = {"a", "b", "c"}}),
      ElementsAre("", "éd ab", "béd aéd abd abé", "éd ad ab", "d a", "aaéd abad abbd abéa abéb"));
}

TEST(Shrinking, KeepsTheLeastLength) {
  EXPECT_THAT(passes_over("abc", {.alphabet = {"a"}, .min_length = 1}),
              ElementsAre("c", "bc ac ab", "c a", "", "aac aba"));
  EXPECT_THAT(passes_over("b", {.alphabet = {"a"}, .min_length = 5}), ElementsAre("", "", "a"));
}

TEST(Shrinking, MakesFewCopiesOfALongInput) {
  const auto counts = [](std::size_t length, std::size_t least) {
    const Language language{.alphabet = {"a"}, .min_length = least};
    std::vector<std::size_t> sizes;
    while (const auto candidates = language.smaller(std::string(length, 'a'), sizes.size())) {
      sizes.push_back(candidates->size());
    }
    return sizes;
  };
  EXPECT_THAT(counts(1024, 0), ElementsAre(1, 2, 4, 8, 16, 32, 64, 128, 256));
  EXPECT_THAT(counts(1024, 1023), ElementsAre(256));
  EXPECT_THAT(counts(257, 257), IsEmpty());
  EXPECT_THAT(counts(256, 256), ElementsAre(0, 0, 0));
}

TEST(Shrinking, GoesOnUntilNoPassFindsAnything) {
  std::vector<int> tried;
  // The first pass halves an even number, and the second subtracts one.
  const Shrinker<int> shrinker{
      [](int number, std::size_t pass) -> std::optional<std::vector<int>> {
        if (pass == 0) {
          return number % 2 == 0 ? std::vector{0, number / 2} : std::vector<int>();
        }
        return pass == 1 ? std::optional(std::vector{0, number - 1}) : std::nullopt;
      },
      [&](const std::vector<int>& candidates) {
        tried.push_back(candidates.at(1));
        return std::set{10, 5, 4, 2}.contains(candidates[1]) ? std::optional<std::size_t>(1)
                                                             : std::nullopt;
      }};
  EXPECT_EQ(shrinker.shrink(20), 2);
  EXPECT_THAT(tried, ElementsAre(10, 5, 4, 3, 2, 1, 1, 1, 1));
}

TEST(Shrinking, LeavesOutRunsOfASequence) {
  using Lists = std::vector<std::vector<int>>;
  const std::vector items{1, 2, 3, 4};
  EXPECT_EQ(without_runs(items, 2, 1), (Lists{{3, 4}, {1, 4}, {1, 2}}));
  EXPECT_EQ(without_runs(items, 1, 2), (Lists{{2, 3, 4}, {1, 2, 4}}));
  EXPECT_THAT(without_runs(items, 0, 1), IsEmpty());
  EXPECT_THAT(without_runs(items, 5, 1), IsEmpty());
}

} // namespace
} // namespace assay
