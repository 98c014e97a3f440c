// Running a build's commands, and learning from them what was compiled and linked.
#include "project/compile_database.h"
#include "project/link_record.h"
#include "tests/unit/project/building.h"

namespace assay {
namespace {

std::string numbered(int first, int last, const char* prefix = "") {
  std::string text;
  for (int number = first; number <= last; ++number) {
    text += fmt::format("{}{}\n", prefix, number);
  }
  return text;
}

constexpr const char* margin = "    | ";

TEST(NeutralEnvironment, DropsWhatSteersTestsAndKeepsTheRest) {
  const auto dropped = split_words(
      "GTEST_FILTER GMOCK_VERBOSE TESTBRIDGE_TEST_ONLY TEST_SHARD_INDEX TEST_TOTAL_SHARDS "
      "TEST_PREMATURE_EXIT_FILE XML_OUTPUT_FILE BAZEL_TEST BOOST_TEST_LOG_LEVEL BOOST_TESTS_TO_RUN "
      "CMOCKA_XML_FILE CK_RUN_CASE CTEST_PARALLEL_LEVEL MAKEFLAGS MFLAGS MAKELEVEL ASSAY_STATE "
      "ASSAY_FORK_SERVER ASSAY_HELPER ASSAY_INSTRUMENT ASSAY_COMPILER_LOG");
  for (const std::string& name : dropped) {
    const ScopedVariable variable(name, "1");
    EXPECT_FALSE(neutral_environment().contains(name)) << name;
  }
  for (const char* name : {"GTEST_ROOT", "GTEST_DIR", "TEST_DATA"}) {
    const ScopedVariable variable(name, "1");
    EXPECT_EQ(value_in(neutral_environment(), name), "1") << name;
  }
}

TEST(BuildErrors, AreQuotedFromTheFirstForTwentyLines) {
  for (const char* error : {"a.c: error: x", "CMake Error at", "ERROR: x", "undefined reference"}) {
    for (const int more : {1, 19, 20, 30}) {
      EXPECT_EQ(quote_build_errors(fmt::format("noise\n{}\n{}", error, numbered(1, more))),
                fmt::format("{}{}\n{}", margin, error, numbered(1, std::min(more, 19), margin)));
    }
  }
  EXPECT_EQ(quote_build_errors(numbered(1, 30)), numbered(11, 30, margin));
}

TEST(BuildErrors, BeginWithTheLinkersCauseAndNotWithItsWarnings) {
  EXPECT_EQ(
      quote_build_errors("/usr/bin/ld: a.o: in function `f':\n"
                         "/usr/bin/ld: warning: a.o: missing .note.GNU-stack section\n"
                         "/usr/bin/ld: NOTE: This behaviour is deprecated\n"
                         "/usr/bin/ld: cannot find -lz\ncollect2: error: ld returned 1\n"),
      fmt::format("{0}/usr/bin/ld: cannot find -lz\n{0}collect2: error: ld returned 1\n", margin));
}

TEST_F(Building, WritesOutTheRuntimeAndDropsObjectsOfAnEarlierOne) {
  for (const char* name : {"prelude.h", "protocol.h", "kernel.h", "points.c", "fork_server.c"}) {
    EXPECT_THAT(read_file(tools.folder() / name), HasSubstr("#")) << name;
  }
  write_file(tools.folder() / "points.o", "");
  EXPECT_EQ(Toolbox(tools.folder()).runtime_version(), tools.runtime_version());
  EXPECT_TRUE(fs::exists(tools.folder() / "points.o"));
  EXPECT_NE(tools.runtime_version(), "");
  write_file(tools.folder() / "version", "earlier");
  EXPECT_FALSE(fs::exists(Toolbox(tools.folder()).folder() / "points.o"));
}

TEST_F(Building, GivesCommandsItsOwnSettings) {
  const Words argv{"sh", "-c",
                   "echo $MAKEFLAGS $CCACHE_DISABLE $GIT_OPTIONAL_LOCKS $LANGUAGE $TMPDIR "
                   "${ASSAY_HELPER-plain} $PWD; echo noise >&2"};
  EXPECT_EQ(runner.ask(argv, root),
            fmt::format("-j3 1 0 en {0}/.assay/tmp plain {0}\n", root.string()));
}

TEST_F(Building, HasATemporaryFolderWhosePathNeedsNoQuotes) {
  BuildRunner spaced({root / "a b"}, tools, sandbox, false, 1);
  EXPECT_TRUE(fs::is_directory(root / "a b/.assay/tmp"));
  EXPECT_EQ(spaced.ask({"printenv", "TMPDIR"}, root), "/tmp\n");
}

TEST_F(Building, InterceptsCompilersAndInstrumentsOnlyWhenAsked) {
  Environment environment{{"LD_PRELOAD", "own.so"}};
  runner.intercept_compilers(environment);
  EXPECT_EQ(environment,
            (Environment{{"LD_PRELOAD", root / ".assay/tools/libassay-intercept.so:own.so"},
                         {"ASAN_OPTIONS", "verify_asan_link_order=0"},
                         {"ASSAY_HELPER", root / ".assay/tools/assay-helper"}}));
  BuildRunner(project, tools, sandbox, true, 1).intercept_compilers(environment);
  EXPECT_EQ(environment["ASSAY_INSTRUMENT"], (root / ".assay").string());
}

TEST_F(Building, ReportsTheWholeCompilerRunsOfThisBuildOnly) {
  fake("cc");
  runner.build({"sh", "-c", "cc earlier.c"}, root);
  const BuildResult result = runner.build(
      {"sh", "-c", R"(cc -c a.c; cc a.o; printf '99\ncut' >>"$ASSAY_COMPILER_LOG")"}, root);
  EXPECT_TRUE(result.succeeded());
  ASSERT_EQ(result.compiler_runs.size(), 2U);
  EXPECT_EQ(result.compiler_runs[0].argv.back(), "a.c");
  EXPECT_EQ(result.compiler_runs[1].argv.back(), "a.o");
}

TEST_F(Building, TellsHowManyFilesItHasCompiled) {
  fake("cc");
  std::size_t told = 99;
  runner.on_progress = [&](std::size_t count) {
    // `compiled` is looked for one round early, so that the count is taken after it appeared.
    if (fs::exists(root / "seen")) {
      told = count;
      scratch.write("go", "");
    } else if (fs::exists(root / "compiled")) {
      scratch.write("seen", "");
    }
  };
  const std::string wait = "until [ -e go ]; do sleep 0.02; done";
  runner.build({"sh", "-c", "cc -c a.c; cc -c b.c; cc a.o; : >compiled; " + wait}, root);
  EXPECT_EQ(told, 2U);
}

TEST_F(Building, TellsAFullDiskFromAFailedBuild) {
  EXPECT_FALSE(runner.build({"false"}, root).succeeded());
  EXPECT_TRUE(runner.build({"echo", "No space left on device"}, root).succeeded());
  const auto fill = [&] {
    runner.build({"sh", "-c", "echo No space left on device; false"}, root);
  };
  EXPECT_EQ(complaint(ExitCode::failed, fill),
            fmt::format("the disk is full.\nFree some space for {}/.assay; the next run resumes.",
                        root.string()));
}

TEST_F(Building, SaysThatAToolIsMissingOrFails) {
  EXPECT_EQ(complaint(ExitCode::failed, [&] { runner.run({"no-such-tool", "a"}, root); }),
            "no-such-tool could not start (there is no program 'no-such-tool' on the PATH).\n"
            "Install it; 'assay doctor' checks the set-up.");
  fake("tool", "seq 20 >&2; exit 2");
  EXPECT_EQ(complaint(ExitCode::refused, [&] { runner.ask({"tool", "a"}, root); }),
            fmt::format("'tool a' exited with status 2:\n{}Check that it works outside assay.",
                        numbered(6, 20, margin)));
}

TEST_F(Building, HasARecipeThatChangesWithAllThatDecidesTheBuild) {
  scratch.write("CMakeLists.txt", "");
  std::set<std::string> recipes{build_recipe(project, {}, tools)};
  const auto is_new = [&](const Config& config) {
    return recipes.insert(build_recipe({root, config}, {}, tools)).second;
  };
  EXPECT_FALSE(is_new({.sources = {"src"}}));
  EXPECT_TRUE(is_new({.build = {.cmake_args = {"a"}}}) &&
              is_new({.build = {.meson_args = {"a"}}}) && is_new({.build = {.preset = "a"}}) &&
              is_new({.build = {.command = "a"}}) && is_new({.build = {.command = "b"}}));
  for (const std::string& name :
       split_words("CC CXX CFLAGS CXXFLAGS CPPFLAGS LDFLAGS CMAKE_GENERATOR CMAKE_BUILD_TYPE "
                   "CMAKE_PREFIX_PATH CMAKE_TOOLCHAIN_FILE")) {
    const ScopedVariable variable(name, "other");
    EXPECT_TRUE(is_new({})) << name;
  }
  for (const char* name : {"CMakePresets.json", "CMakeUserPresets.json"}) {
    scratch.write(name, "{}");
    EXPECT_TRUE(is_new({})) << name;
  }
}

TEST(CompileDatabase, GivesAUnitForEachSourceInEitherForm) {
  const Scratch scratch;
  const fs::path file = scratch.root() / "db.json";
  EXPECT_TRUE(read_compile_database(file).empty());
  write_file(file, R"([{"directory": "/no/b", "command": "ccache cc -c ../a.c -o 'a b.o'"},
                       {"directory": "/no", "arguments": ["c++", "b.cc", "c.cc"]}])");
  EXPECT_EQ(Json(read_compile_database(file)),
            Json(std::vector<Unit>{{"/no/a.c", "/no/b", "cc", {"-c"}, "a b.o"},
                                   {"/no/b.cc", "/no", "c++"},
                                   {"/no/c.cc", "/no", "c++"}}));
  write_file(file, "[{");
  EXPECT_EQ(complaint(ExitCode::failed, [&] { read_compile_database(file); }),
            file.string() + " is not a list in JSON.\nDelete .assay and run again.");
}

class Links : public testing::Test {
protected:
  void note(const char* line, bool failed = false) const {
    record.note({{split_words(line), scratch.root(), failed}});
  }

  void stamp(const char* name, std::int64_t second) const {
    scratch.write(name, "");
    set_modified(scratch.root() / name, second * 1'000'000'000);
  }

  std::vector<std::string> outdated() const {
    std::vector<std::string> lines;
    for (const CompilerRun& run : record.outdated()) {
      lines.push_back(join(run.argv, " "));
    }
    return lines;
  }

  Scratch scratch;
  const LinkRecord record{scratch.root() / "links"};
};

TEST_F(Links, AreOutdatedByAnythingNewerThatIsCopiedIn) {
  note("cc -o p a.c b.o c.a d.so -Lone -L two -lx -l y -L");
  EXPECT_THAT(outdated(), IsEmpty());
  stamp("p", 5);
  stamp("d.so", 6);
  for (const char* input : {"a.c", "b.o", "c.a", "one/libx.a", "two/liby.a"}) {
    stamp(input, 6);
    EXPECT_EQ(outdated().size(), 1U) << input;
    stamp(input, 5);
    EXPECT_THAT(outdated(), IsEmpty()) << input;
  }
}

TEST_F(Links, AreKeptInOrderEachAsItLastSucceeded) {
  stamp("p", 1);
  stamp("q", 1);
  stamp("r", 1);
  stamp("a.c", 2'000'000'000);
  note("cc a.c -o q");
  note("cc a.c -o p");
  note("cc -g a.c -o ./q");
  note("cc -broken a.c -o p", true);
  note("cc -c a.c -o r");
  note("cc a.c");
  EXPECT_THAT(outdated(), ElementsAre("cc -g a.c -o ./q", "cc a.c -o p"));
}

TEST(BuildErrors, TheFirstOfACompilerIsNotOneOfAScript) {
  EXPECT_EQ(first_compiler_error("ERROR: no tag\na.c:1: error: x\nb.c:2: error: y"),
            "a.c:1: error: x");
  EXPECT_EQ(first_compiler_error("CMake Error\nld: cannot find -lz"), "ld: cannot find -lz");
  EXPECT_EQ(first_compiler_error("ERROR: no tag"), "");
}

} // namespace
} // namespace assay
