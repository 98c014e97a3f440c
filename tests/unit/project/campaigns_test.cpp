// `[[fuzz]]` tables, their commands, and the suites that they make.
#include "suites/commands.h"
#include "suites/suites.h"
#include "support/mapped.h"
#include "tests/unit/project/building.h"

namespace assay {
namespace {

using Words = std::vector<std::string>;

constexpr const char* table = "[[fuzz]]\nname = 'a'\ncommand = 'p'\n";

Json campaign_in(const std::string& keys) {
  return parse_config(table + keys, {}).fuzz.at(0);
}

TEST(FuzzConfig, ReadsEveryKey) {
  EXPECT_EQ(campaign_in("input = 'file'\nalphabet = 'b'\nbytes = true\nmin_length = 2\n"
                        "max_length = 2\ncases = ['', 'c']\ndictionary = 'd'\ncorpus = 'e'\n"
                        "seed = 0\nruns = 3\nreject_exit = [4, 5]\nreject_output = 'f'\n"
                        "valid = 'g'\noracle = 'h'\ntimeout = 0.5\nledger = 'i'"),
            Json(FuzzSettings{"a", "p", "", {}, "file", "b", true, 2,   2,   {"", "c"},
                              "d", "e", 0,  3,  {4, 5}, "f", "g",  "h", 0.5, "i"}));
  EXPECT_EQ(parse_config("[[fuzz]]\nname = 'a'\nlibfuzzer = 'f.c'", {}).fuzz.at(0).libfuzzer,
            "f.c");
}

TEST(FuzzConfig, HasDefaults) {
  EXPECT_EQ(campaign_in(""), Json(FuzzSettings{"a", "p", "", {},   "", "", false, 0,  32, {},
                                               "",  "",  1,  1000, {}, "", "",    "", 2,  ""}));
  EXPECT_EQ(campaign_in("min_length = 40")["max_length"], 40);
}

TEST(FuzzConfig, NamesTheLineAndTheCause) {
  const std::string first = table;
  const std::vector<std::pair<std::string, std::string>> cases{
      {"[[fuzz]]\ncommand = 'p'", ":1:1: this [[fuzz]] needs 'name'"},
      {"[[fuzz]]\nname = 'a'", ":1:1: a [[fuzz]] needs one target"},
      {first + "libfuzzer = 'f.c'", ":1:1: a [[fuzz]] needs one target"},
      {first + "run = 1", ":4:1: there is no key 'run' in [[fuzz]]. Did you mean 'runs'?"},
      {first + "input = 'pipe'", ":4:9: 'input' cannot be 'pipe'."},
      {first + "min_length = 3\nmax_length = 2", ":4:14: 'min_length' is above 'max_length'."},
      {first + first, ":5:8: the name 'a' is taken."},
      {"[[fuzz]]\nname = 'replay'\ncommand = 'p'", ":2:8: the name 'replay' is taken."},
      {first + "[[suite]]\nfuzz = 'b'", ":5:8: no [[fuzz]] is named 'b'."},
      {first + "[[suite]]\nfuzz = 'a'\ncommand = 'c'", "takes no 'command' and no 'filter'."},
      {first + "[[suite]]\nfuzz = 'a'\nfilter = 'c'", "takes no 'command' and no 'filter'."},
      {"[[fuzz]]\nname = 'a'\nlibfuzzer = 'f.c'\n[[suite]]\nfuzz = 'a'", "-fsanitize=fuzzer"}};
  for (const auto& one : cases) {
    EXPECT_THAT(complaint(ExitCode::bad_input, [&] { parse_config(one.first, {}); }),
                HasSubstr(one.second));
  }
}

TEST(FuzzCommand, GivesAShellItsInputAsAParameter) {
  const auto argv = [](const char* command, const char* way = "") {
    return fuzz_argv({.command = command, .input = way}, "/nowhere", {});
  };
  EXPECT_EQ(argv("p -v @@"), (Words{"p", "-v", "@@"}));
  EXPECT_EQ(argv("p", "file"), Words{"p"});
  EXPECT_EQ(argv("p | q"), (Words{"/bin/sh", "-c", "p | q"}));
  EXPECT_EQ(argv("p | q", "stdin"), (Words{"/bin/sh", "-c", "p | q"}));
  EXPECT_EQ(argv("A=1 p", "argument"), (Words{"/bin/sh", "-c", R"(A=1 p "$1")", "sh", "@@"}));
}

TEST(FuzzCommand, KeepsItsInputAndTheFoldersWholeWithinAnyQuotes) {
  const Scratch scratch;
  for (const char* word : {"=@@=@source@", "'=@@=@source@'", R"("=@@=@source@")",
                           R"x("$(printf %s =@@="@source@")")x", R"x("$(printf =)@@=@source@")x"}) {
    Words argv = fuzz_argv({.command = fmt::format(R"(: \' "'" && printf '<%s>' {})", word)},
                           "/nowhere", {"/it's  \"a $b", ""});
    argv.back() = "x  *";
    EXPECT_EQ(scratch.shell(join(mapped(argv, shell_quote), " ")).out, "<=x  *=/it's  \"a $b>")
        << word;
  }
}

using FuzzSuite = Building;

TEST_F(FuzzSuite, IsOneRunOfTheHelper) {
  const Config config = parse_config("[[fuzz]]\nname = 'other'\ncommand = 'q'\n" +
                                         std::string(table) + "[[suite]]\nname = 's'\nfuzz = 'a'",
                                     {});
  BuildSystem& builder = open(BuildKind::make);
  write_script(build / "p", "");
  const std::vector<Suite> suites = resolve_suites({}, {config, *copy, "helper"}, builder);
  ASSERT_EQ(suites.size(), 1U);
  const TestCommand& command = suites[0].commands.at(0);
  const Json campaign = FuzzSettings{.name = "a", .command = "p", .argv = {build / "p"}};
  EXPECT_EQ(command.argv, (Words{"helper", "fuzz", source, campaign.dump()}));
  EXPECT_EQ(command.name, "s");
  EXPECT_EQ(command.directory, build.string());
  EXPECT_EQ(command.environment, neutral_environment());
  EXPECT_FALSE(command.reads_results);
}

} // namespace
} // namespace assay
