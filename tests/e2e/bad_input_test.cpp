#include "tests/scratch.h"

namespace assay {
namespace {

void expect_error(const Ran& ran, int status, const std::vector<std::string>& phrases) {
  EXPECT_EQ(ran.status, status) << ran.err;
  EXPECT_EQ(ran.out, "");
  for (const std::string& phrase : phrases) {
    EXPECT_THAT(ran.err, HasSubstr(phrase));
  }
}

TEST(BadInput, NoProjectLeavesNothingBehind) {
  const Scratch scratch;
  expect_error(scratch.assay("run"), 2, {"there is no project", "-C DIR"});
  expect_error(scratch.assay("run -C missing"), 2, {"missing is not a folder"});
  expect_error(scratch.assay("report"), 2, {"assay run"});
  EXPECT_TRUE(fs::is_empty(scratch.root()));
  scratch.write("Makefile", "all:\n");
  expect_error(scratch.assay("run"), 3, {"compiled no C or C++ file", "[build] command"});
}

TEST(BadInput, UsageGetsASuggestion) {
  const Scratch scratch;
  scratch.write_c_project("return add(1, 2) != 3;");
  expect_error(scratch.assay(""), 2, {"no command"});
  expect_error(scratch.assay("covrage"), 2, {"Did you mean 'coverage'?"});
  expect_error(scratch.assay("run --fresj"), 2, {"Did you mean '--fresh'?"});
  expect_error(scratch.assay("run --engine rebuidl"), 2, {"Did you mean 'rebuild'?"});
  expect_error(scratch.assay("run --jobs -1"), 2, {"--jobs"});
  expect_error(scratch.assay("run --min-score 101"), 2, {"0 to 100"});
  expect_error(scratch.assay("run --suite unti"), 2, {"Did you mean 'unit'?"});
  expect_error(scratch.assay("run --json missing/out.json"), 2, {"missing/out.json"});
  expect_error(scratch.assay("show zzz"), 2, {"assay list"});
}

TEST(BadInput, ABrokenConfigurationNamesItsLine) {
  const Scratch scratch;
  scratch.write("assay.toml", "# fine\nsources = [\"a\" \"b\"]\n");
  expect_error(scratch.assay("run"), 2, {"assay.toml:2:"});
}

TEST(BadInput, AFailingBuildShowsTheUsersOwnError) {
  const Scratch scratch;
  scratch.write("CMakeLists.txt",
                "cmake_minimum_required(VERSION 3.16)\nproject(p C)\nadd_executable(app code.c)\n");
  scratch.write("code.c", "int main(void) {\n  return 1 + missing;\n}\n");
  expect_error(scratch.assay("run"), 3,
               {"does not build", "code.c:2:14", "return 1 + missing;", "Fix the build"});
  scratch.write("code.c", "int missing(int);\nint main(void) {\n  return missing(1 + 2);\n}\n");
  expect_error(scratch.assay("run"), 3, {"does not build", "undefined reference"});
  scratch.write(
      "CMakeLists.txt",
      "cmake_minimum_required(VERSION 3.16)\nproject(p C)\nfind_package(Missing REQUIRED)\n");
  expect_error(scratch.assay("run"), 3, {"does not configure", "Missing"});
}

TEST(BadInput, AFileThatOnlyGccCanParseIsNeverSkippedInSilence) {
  const Scratch scratch;
  scratch.write_c_project("return add(1, 2) != 3;");
  scratch.write("nested.c",
                "int outer(int a) {\n  int inner(void) { return a + 1; }\n  return inner();\n}\n");
  scratch.configure("$CC -o test *.c");
  EXPECT_THAT(scratch.json("run")["warnings"],
              ElementsAre(testing::ResultOf(
                  [](const Json& warning) { return warning.dump(); },
                  testing::ContainsRegex("nested.c has no mutants.*nested.c:2:"))));
  scratch.configure("$CC -o test *.c", "./test", "exclude = ['nested.c']");
  EXPECT_THAT(scratch.json("run")["left_out"]["files"],
              Contains(Json{{"file", "nested.c"}, {"reason", "excluded"}}));
}

} // namespace
} // namespace assay
