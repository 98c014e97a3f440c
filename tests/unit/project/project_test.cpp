#include "project/ctest.h"
#include "project/file_roles.h"
#include "project/work_copy.h"
#include "support/error.h"
#include "tests/scratch.h"

namespace assay {
namespace {

std::string complaint_about(const std::string& toml) {
  try {
    parse_config(toml, {"relational"});
  } catch (const Error& error) {
    EXPECT_EQ(error.code(), ExitCode::bad_input);
    return error.what();
  }
  return "";
}

TEST(Config, ReadsTheDocumentedKeys) {
  const Config config =
      parse_config("\xEF\xBB\xBFsources = 'src'\r\n[build]\r\ncmake_args = ['-DA=1']\r\n"
                   "[mutate]\nconstants = 'all'\n[[suite]]\nname = 'ai'\nfilter = 'Gen*'\n",
                   {});
  EXPECT_THAT(config.sources, ElementsAre("src"));
  EXPECT_THAT(config.cmake_args, ElementsAre("-DA=1"));
  EXPECT_EQ(config.mutation.constants, ConstantScope::all);
  EXPECT_THAT(config.suites.at(0).filters, ElementsAre("Gen*"));
}

TEST(Config, NamesTheLineAndTheCause) {
  EXPECT_THAT(complaint_about("\nsources = [\"a\""), HasSubstr("assay.toml:2:"));
  EXPECT_THAT(
      complaint_about("[build]\ncmake_arg = []"),
      HasSubstr(
          "assay.toml:2:1: there is no key 'cmake_arg' in [build]. Did you mean 'cmake_args'?"));
  EXPECT_THAT(complaint_about("sources = 3"), HasSubstr("must be a list of strings"));
  EXPECT_THAT(complaint_about("[suite]\nname = 'a'"), HasSubstr("double brackets"));
  EXPECT_THAT(complaint_about("[[suite]]\nname = 'a'\n[[suite]]\nname = 'a'"),
              HasSubstr("two suites"));
  EXPECT_THAT(complaint_about("[mutate]\noperators = ['relatonal']"),
              HasSubstr("Did you mean 'relational'?"));
  EXPECT_THAT(complaint_about("[limits]\nmemory_mb = 0"), HasSubstr("whole number"));
}

TEST(FileRoles, AreGuessedFromFoldersNamesAndContent) {
  const auto role = [](const char* path, const char* text = "") {
    return name_of(role_of(path, text, {}));
  };
  EXPECT_EQ(role("src/latest.c"), "mutated");
  EXPECT_EQ(role("src/a.h", "#include <gtest/gtest_prod.h>"), "mutated");
  EXPECT_EQ(role("tests/common.h"), "test code");
  EXPECT_EQ(role("db/log_test.cc"), "test code");
  EXPECT_EQ(role("xmltest.cpp", "int main(int, char**)"), "test code");
  EXPECT_EQ(role("src/checks.cpp", "#include <gtest/gtest.h>"), "test code");
  EXPECT_EQ(role("tests/third_party/a.c"), "vendored");
  EXPECT_EQ(role("src/table.c", "/* Automatically generated. */"), "generated");
}

TEST(FileRoles, FollowWhatTheUserSpellsOut) {
  const Config config{.sources = {"vendor/lib/**", "src/self_test.c"},
                      .exclude = {"vendor/lib/old"}};
  EXPECT_EQ(role_of("vendor/lib/a.c", "", config), FileRole::mutated);
  EXPECT_EQ(role_of("vendor/lib/a_test.c", "", config), FileRole::test);
  EXPECT_EQ(role_of("vendor/lib/old/a.c", "", config), FileRole::excluded);
  EXPECT_EQ(role_of("src/self_test.c", "", config), FileRole::mutated);
  EXPECT_EQ(role_of("src/other.c", "", config), FileRole::not_in_sources);
}

TEST(CompilerLine, TellsCompilesFromLinks) {
  const CompilerLine compile = read_compiler_line(
      split_words(R"(cc -c -o a.o -DX="\"a b\"" -include x.c 'my dir/a.c')"), "/");
  EXPECT_THAT(compile.sources, ElementsAre("my dir/a.c"));
  EXPECT_THAT(compile.flags, ElementsAre("-c", "-DX=\"a b\"", "-include", "x.c"));
  EXPECT_FALSE(compile.links);
  EXPECT_TRUE(read_compiler_line({"cc", "a.o", "-o", "a"}, "/").links);
  EXPECT_FALSE(read_compiler_line({"cc", "--version"}, "/").has_inputs);
}

TEST(Ctest, PutsFixturesAroundTheirUsers) {
  const auto tests = read_ctest_listing(Json::parse(R"({"tests": [
    {"name": "up", "properties": [{"name": "FIXTURES_SETUP", "value": ["db"]}]},
    {"name": "use", "properties": [{"name": "FIXTURES_REQUIRED", "value": ["db"]},
      {"name": "ENVIRONMENT_MODIFICATION", "value": ["P=path_list_prepend:/new", "Q=unset:"]}]},
    {"name": "down", "properties": [{"name": "FIXTURES_CLEANUP", "value": ["db"]}]}]})"),
                                        {{"P", "/old"}, {"Q", "1"}});
  EXPECT_THAT(tests.at(1).before, ElementsAre("up"));
  EXPECT_THAT(tests.at(1).after, ElementsAre("down"));
  EXPECT_EQ(tests.at(1).environment, (Environment{{"P", "/new:/old"}}));
}

TEST(WorkCopy, FollowsTheProjectAndLeavesUnchangedFilesAlone) {
  const Scratch scratch;
  scratch.write("kept.c", "1");
  scratch.write("gone.c", "2");
  scratch.write("build/CMakeCache.txt", "");
  fs::create_symlink(scratch.root() / "kept.c", scratch.root() / "link.c");
  const auto synced = [&] {
    const Inventory inventory = take_inventory(scratch.root());
    WorkCopy copy(scratch.root() / ".assay/copy", scratch.root(), inventory, "recipe");
    copy.sync();
    return copy.source();
  };
  const fs::path source = synced();
  const auto stamp = stamp_of(source / "kept.c");
  fs::remove(scratch.root() / "gone.c");
  synced();
  EXPECT_EQ(stamp_of(source / "kept.c"), stamp);
  EXPECT_FALSE(fs::exists(source / "gone.c"));
  EXPECT_FALSE(fs::exists(source / "build"));
  EXPECT_EQ(fs::canonical(source / "link.c"), source / "kept.c");
}

} // namespace
} // namespace assay
