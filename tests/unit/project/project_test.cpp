// A project's configuration, its kind of build, and the files that its user writes.
#include "project/project.h"
#include "support/user_files.h"
#include "tests/scratch.h"
#include "tests/unit/process/complaint.h"

namespace assay {
namespace {

using Words = std::vector<std::string>;

std::string complaint_about(const std::string& toml) {
  return complaint(ExitCode::bad_input, [&] { parse_config(toml, {"relational"}); });
}

TEST(Config, ReadsTheTopLevelAndBuildKeys) {
  const Config config = parse_config(
      "\xEF\xBB\xBFsources = 'a'\r\nexclude = 'b'\nallow_skipped = 'c'\nquarantine = 'd'\n"
      "[build]\ncmake_args = ['e', 'f']\npreset = 'g'\nmeson_args = 'h'\ncommand = 'i'\n",
      {});
  EXPECT_EQ(config.sources, Words{"a"});
  EXPECT_EQ(config.exclude, Words{"b"});
  EXPECT_EQ(config.allow_skipped, Words{"c"});
  EXPECT_EQ(config.quarantine, Words{"d"});
  EXPECT_EQ(config.build.cmake_args, (Words{"e", "f"}));
  EXPECT_EQ(config.build.preset, "g");
  EXPECT_EQ(config.build.meson_args, Words{"h"});
  EXPECT_EQ(config.build.command, "i");
}

TEST(Config, ReadsWhatToMutateAndWhatToFilter) {
  const Config config =
      parse_config("[mutate]\noperators = 'a'\nskip_patterns = 'b'\nprove = false\n"
                   "[filter]\nlogging = 'c'\nassertions = 'd'\ncapacity_hints = 'e'\nkeep = 'f'\n",
                   {"a"});
  EXPECT_EQ(config.mutation.operators, Words{"a"});
  EXPECT_EQ(config.skip_patterns, Words{"b"});
  EXPECT_FALSE(config.prove);
  EXPECT_EQ(config.mutation.logging, Words{"c"});
  EXPECT_EQ(config.mutation.assertions, Words{"d"});
  EXPECT_EQ(config.mutation.capacity_hints, Words{"e"});
  EXPECT_EQ(config.mutation.keep, Words{"f"});
  EXPECT_EQ(config.mutation.constants, ConstantScope::sources);
}

TEST(Config, ReadsTheScopeOfConstants) {
  for (const auto& [name, scope] :
       {std::pair("none", ConstantScope::none), std::pair("sources", ConstantScope::sources),
        std::pair("all", ConstantScope::all)}) {
    EXPECT_EQ(parse_config(fmt::format("mutate.constants = '{}'", name), {}).mutation.constants,
              scope);
  }
}

TEST(Config, ReadsLimitsAndHasDefaultsForThem) {
  const auto limits = [](const char* toml) {
    const LimitConfig read = parse_config(toml, {}).limits;
    return fmt::format("{} {} {} {} {} {}", read.memory_mb, read.output_mb, read.disk_mb,
                       read.processes, read.baseline_seconds, read.sandbox);
  };
  EXPECT_EQ(limits(""), "1024 256 512 256 1500 true");
  EXPECT_EQ(limits("[limits]\nmemory_mb = 1\noutput_mb = 2\ndisk_mb = 3\nprocesses = 4\n"
                   "baseline_seconds = 5\nsandbox = false"),
            "1 2 3 4 5 false");
  EXPECT_TRUE(parse_config("", {}).prove);
}

TEST(Config, ReadsSuitesAndNumbersThoseWithoutAName) {
  const auto suites =
      parse_config("[[suite]]\nname = 'a'\ncommand = 'b'\nfilter = 'c'\nresults = 'd'\n[[suite]]",
                   {})
          .suites;
  ASSERT_EQ(suites.size(), 2U);
  EXPECT_EQ(suites[0].name, "a");
  EXPECT_EQ(suites[0].command, "b");
  EXPECT_EQ(suites[0].filters, Words{"c"});
  EXPECT_EQ(suites[0].results, "d");
  EXPECT_EQ(suites[1].name, "suite 2");
}

TEST(Config, NamesTheLineAndTheCause) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"\nsources = [\"a\"", "assay.toml:2:"},
      {"[build]\ncmake_arg = []",
       "assay.toml:2:1: there is no key 'cmake_arg' in [build]. Did you mean 'cmake_args'?"},
      {"other = 1", "there is no key 'other'."},
      {"[[suite]]\nother = 1", "there is no key 'other' in [[suite]]."},
      {"sources = 3", "must be a list of strings"},
      {"[suite]\nname = 'a'", "double brackets"},
      {"[[suite]]\nname = 'a'\n[[suite]]\nname = 'a'",
       "assay.toml:3:1: two suites are named 'a'. Rename one."},
      {"[[suite]]\nresults = 'a'", "'results' needs a 'command' that writes them."},
      {"[mutate]\noperators = ['relatonal']", "Did you mean 'relational'?"},
      {"[limits]\nmemory_mb = 0", "whole number"}};
  for (const auto& [toml, cause] : cases) {
    EXPECT_THAT(complaint_about(toml), HasSubstr(cause));
  }
}

TEST(Project, OpensThroughALinkAndMakesPatternsRelative) {
  const Scratch scratch;
  fs::create_symlink(".", scratch.root() / "link");
  EXPECT_THAT(open_project(scratch.root(), {}).config.sources, IsEmpty());
  scratch.write("assay.toml",
                fmt::format("sources = ['a\\b', '{}/c']\nexclude = '/d'", scratch.root().string()));
  const Project project = open_project(scratch.root() / "link", {});
  EXPECT_EQ(project.root, scratch.root());
  EXPECT_EQ(project.state_folder(), scratch.root() / ".assay");
  EXPECT_EQ(project.config.sources, (Words{"a/b", "c"}));
  EXPECT_EQ(project.config.exclude, Words{"d"});
}

TEST(Project, MustBeAFolder) {
  for (const char* path : {"/no/such", "/dev/null"}) {
    EXPECT_EQ(complaint(ExitCode::bad_input, [&] { open_project(path, {}); }),
              fmt::format("{} is not a folder. Give -C the root of a project.", path));
  }
}

TEST(UserFiles, AreReadAsBytesOrAsText) {
  const Scratch scratch;
  const std::string utf16("\xFF\xFEh\0i\0", 6);
  scratch.write("file", utf16);
  EXPECT_EQ(read_user_file(scratch.root() / "file"), utf16);
  EXPECT_EQ(read_named_file(scratch.root() / "file"), "hi");
}

TEST(UserFiles, ThatAreMissingAreToldFromThoseThatCannotBeRead) {
  EXPECT_EQ(read_user_file("/no/such"), std::nullopt);
  EXPECT_EQ(complaint(ExitCode::bad_input, [] { read_named_file("/no/such"); }),
            "there is no file /no/such. Check its name.");
  EXPECT_EQ(complaint(ExitCode::bad_input, [] { read_user_file("/"); }),
            "cannot read /: Is a directory. Check that it is a file that you may read.");
}

TEST(UserFiles, AreEditedAsWholeLinesThatEndInLf) {
  const Scratch scratch;
  EXPECT_EQ(text_for_editing(scratch.root() / "file"), "");
  for (const char* bytes : {"a\r\nb", "a\nb\n"}) {
    scratch.write("file", bytes);
    EXPECT_EQ(text_for_editing(scratch.root() / "file"), "a\nb\n");
  }
}

TEST(UserFiles, AreSavedThroughALinkWithTheirLineEnds) {
  const Scratch scratch;
  scratch.write("file", "old\r\n");
  fs::create_symlink("file", scratch.root() / "link");
  save_edited(scratch.root() / "link", "a\nb\n");
  EXPECT_EQ(read_file(scratch.root() / "file"), "a\r\nb\r\n");
  save_edited(scratch.root() / "new", "a\n");
  save_edited(scratch.root() / "new", "b\n");
  EXPECT_EQ(read_file(scratch.root() / "new"), "b\n");
}

} // namespace
} // namespace assay
