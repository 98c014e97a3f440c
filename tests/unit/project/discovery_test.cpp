// What assay reads from a project's files, before it tries anything.
#include "discovery/description.h"
#include "discovery/option_names.h"
#include "discovery/readings.h"
#include "execution/printed_failures.h"
#include "project/build_failure.h"
#include "support/mapped.h"
#include "tests/scratch.h"
#include "tests/unit/process/complaint.h"

namespace assay {
namespace {

class Discovery : public testing::Test {
protected:
  std::vector<std::string> readings(const BuildSettings& given = {}) const {
    return mapped(readings_of({scratch.root(), {.build = given}}), [](const BuildSettings& one) {
      return describe_build(one) + (one.test_command.empty() ? "" : " | " + one.test_command);
    });
  }

  Scratch scratch;
};

TEST_F(Discovery, TakesCMakeThenMesonThenMakeUnlessTheUserSays) {
  scratch.write("CMakeLists.txt", "");
  scratch.write("meson.build", "");
  scratch.write("Makefile", "all:\n");
  EXPECT_THAT(readings(), ElementsAre("CMake", "Meson", "make"));
  EXPECT_THAT(readings({.meson_args = {"-Da=1"}}), ElementsAre("Meson, with -Da=1"));
  EXPECT_THAT(readings({.system = BuildKind::make}), ElementsAre("make"));
  EXPECT_THAT(readings({.command = "./b"}), ElementsAre("./b"));
  const Readings all = readings_of({scratch.root()});
  EXPECT_EQ(describe_alternative(all[0], all),
            "Meson; system = \"meson\" under [build] in assay.toml picks that");
}

TEST_F(Discovery, FindsAProjectBelowAndNamesSeveral) {
  const auto refusal = [&] { return complaint(ExitCode::bad_input, [&] { readings(); }); };
  scratch.write("third_party/z/CMakeLists.txt", "project(z)");
  scratch.write("part/CMakeLists.txt", "add_library(a a.c)");
  EXPECT_THAT(refusal(), HasSubstr("there is no project in"));
  scratch.write("client/CMakeLists.txt", "PROJECT (client)");
  EXPECT_THAT(readings(), ElementsAre("CMake in client"));
  scratch.write("server/meson.build", "project('s')");
  EXPECT_THAT(refusal(), HasSubstr("several projects: client, server"));
  EXPECT_THAT(readings({.folder = "server"}), ElementsAre("Meson in server"));
  scratch.write("build/cmake/CMakeLists.txt", "project(all)");
  EXPECT_THAT(readings(), ElementsAre("CMake in build/cmake"));
}

TEST_F(Discovery, ReadsTheGoalsOfAMakefile) {
  scratch.write("Makefile",
                "A := b:c\r\n.PHONY: all\r\nall: lib \\\r\n tool\r\ncheck:\r\n\tlint\r\n"
                "test : unit # runs\r\n");
  EXPECT_THAT(readings(), ElementsAre("make | make test", "make | make check", "make"));
  scratch.write("Makefile", "all: tool verify $(X)\nverify: test\ntest:\n");
  EXPECT_THAT(readings(), ElementsAre("make tool | make test", "make tool"));
  scratch.write("Makefile", "test: unit\n");
  EXPECT_THAT(readings(), ElementsAre("make test | make test"));
}

TEST_F(Discovery, BootstrapsAutotoolsAndRepairsThatStepByStep) {
  scratch.write("configure.ac", "AC_ARG_ENABLE([tests], [])\nAC_ARG_ENABLE(doc, [])\n");
  scratch.write("Makefile.am", "");
  EXPECT_EQ(readings()[0], "autoreconf -fi && ./configure --enable-tests && make | make check");
  scratch.write("configure", "");
  scratch.write("config.status", "ac_cs_config=\"'CFLAGS=-O1 -g'\"\n");
  const Project project{scratch.root()};
  BuildSettings settings = readings_of(project)[0];
  const std::string flags = "./configure 'CFLAGS=-O1 -g' --enable-tests";
  EXPECT_EQ(settings.configure, "sh " + flags);
  for (const char* more : {"", " --disable-doc", " --disable-doc"}) {
    settings = repaired_make_reading(project, settings);
    EXPECT_EQ(settings.configure, "autoreconf -fi && " + flags + more);
  }
}

TEST_F(Discovery, ChoosesAnEverydayPreset) {
  scratch.write("CMakeLists.txt", "");
  scratch.write("CMakePresets.json", R"({"configurePresets": [{"name": "default", "hidden": true},
    {"name": "windows-debug"}, {"name": "release"}, {"name": "gcc-debug"}]})");
  EXPECT_THAT(readings(), ElementsAre("CMake, with the preset gcc-debug", "CMake"));
  scratch.write("CMakePresets.json", "[");
  EXPECT_THAT(readings(), ElementsAre("CMake"));
}

TEST(BuildChoices, ReadBackAsTheyWereWritten) {
  const BuildSettings settings{
      BuildKind::meson, "a", {"-DA=\"b\\\""}, {"c", "d"}, "e", {"f"}, "g\n", "h", "i"};
  EXPECT_EQ(parse_config("[build]\n" + as_toml(settings), {}).build, settings);
}

TEST(OptionNames, SayWhatTheyAreFor) {
  const std::map<Purpose, std::vector<std::string>> names{
      {Purpose::main_tests,
       {"BUILD_TESTING", "FOO_BUILD_TESTS", "WITH_TESTS", "tests", "FooBuildTests",
        "ENABLE_MYLIB_TEST", "UNIT_TESTING", "SKIP_TESTS"}},
      {Purpose::some_tests, {"FOO_ENABLE_PARSER_TESTS"}},
      {Purpose::extras, {"BUILD_DOCS", "FOO_BUILD_BENCHMARKS", "examples", "ENABLE_FUZZ_TESTS"}},
      {Purpose::system_framework, {"USE_SYSTEM_GTEST", "FOO_DOWNLOAD_CATCH"}},
      {Purpose::other,
       {"USE_LATEST", "gtest_build_tests", "INSTALL_TESTS", "TEST_COVERAGE", "DOCKER"}}};
  for (const auto& [purpose, some] : names) {
    for (const std::string& name : some) {
      EXPECT_EQ(meaning_of_option(name, "MyLib").purpose, purpose) << name;
    }
  }
  EXPECT_EQ(meaning_of_option("dev", "", "Enable the testsuite").purpose, Purpose::described_tests);
  EXPECT_EQ(meaning_of_option("oss_fuzz", "", "Enable tests").purpose, Purpose::extras);
  EXPECT_EQ(meaning_of_option("lean", "", "Without the tests").purpose, Purpose::other);
  EXPECT_TRUE(meaning_of_option("SKIP_TESTS", "").is_negated);
  EXPECT_TRUE(meaning_of_option("FOO_DOWNLOAD_CATCH", "").is_negated);
}

TEST(MissingParts, AreNamedFromEachToolsWords) {
  for (const auto& [output, part] : std::map<std::string, std::string>{
           {"a.c:1:10: fatal error: png/x.h: No such file or directory", "header png/x.h"},
           {"a.c:1:10: fatal error: 'x.h' file not found", "header x.h"},
           {"/usr/bin/ld: cannot find -lz: No such file", "library z"},
           {"-- Could NOT find A\nCMake Error at F.cmake:230 (message):\n  Could NOT find B "
            "(missing",
            "package B"},
           {"meson.build:2:0: ERROR: Dependency \"glib-2.0\" not found, tried", "package glib-2.0"},
           {"/bin/sh: 1: bison: not found\n", "program bison"},
           {"make[1]: flex: No such file or directory\n", "program flex"}}) {
    EXPECT_THAT(advice_on_missing_part(output), testing::StartsWith("The " + part + " is missing"));
  }
  EXPECT_EQ(advice_on_missing_part("a.c:1:1: error: expected ';'"), "");
}

TEST(PrintedFailures, AreThoseBeyondWhatAPassPrints) {
  const FailureTalk usual = failure_talk_in("open failed, as it should\nTests failed: 0\n");
  EXPECT_FALSE(printed_failure("read failed, as it should\n0 tests failed\n", usual));
  const PrintedFailure none;
  const PrintedFailure word = printed_failure("open failed\nf(1) - FAILED\n", usual).value_or(none);
  EXPECT_EQ(word.line, "f(1) - FAILED");
  EXPECT_EQ(word.sign, "FAILED");
  const PrintedFailure count =
      printed_failure("open failed\nTests failed: 2\n", usual).value_or(none);
  EXPECT_EQ(count.line, "Tests failed: 2");
  EXPECT_EQ(count.sign, "");
}

} // namespace
} // namespace assay
