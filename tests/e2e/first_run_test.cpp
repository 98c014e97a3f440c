// `assay run` with no settings, on projects of each usual shape.
#include "support/text.h"
#include "tests/scratch.h"

#include <csignal>

namespace assay {
namespace {

class FirstRun : public testing::Test {
protected:
  FirstRun() {
    scratch.link_quickly();
    scratch.write("code.c", "int add(int a, int b) { return a + b; }\n");
    scratch.write("tests/unit.c",
                  "int add(int, int);\nint main(void) { return add(2, 3) != 5; }\n");
  }

  void write_cmake(const std::string& rest, const std::string& folder = ".") const {
    scratch.write(folder + "/CMakeLists.txt",
                  "cmake_minimum_required(VERSION 3.22)\nproject(p C)\n" + rest);
  }

  void write_autotools(const std::string& rules) const {
    scratch.write("configure.ac", "AC_INIT([p], [1])\nAM_INIT_AUTOMAKE([foreign subdir-objects])\n"
                                  "AC_PROG_CC\nAC_CONFIG_FILES([Makefile])\nAC_OUTPUT\n");
    scratch.write("Makefile.am",
                  "check_PROGRAMS = unit\nunit_SOURCES = code.c tests/unit.c\n" + rules);
  }

  /// Returns what the run has said on the way.
  std::string expect_kill(const std::string& by) const {
    const auto before = scratch.snapshot();
    const Ran ran = scratch.assay("run --json -");
    EXPECT_EQ(ran.status, 0) << ran.err;
    if (ran.status == 0) {
      const Json mutant = mutant_with(Json::parse(ran.out), "+", "-");
      EXPECT_THAT(mutant["killed_by"], ElementsAre(by));
      EXPECT_EQ(mutant["method"], "switch");
    }
    EXPECT_EQ(scratch.snapshot(), before);
    return ran.err;
  }

  /// Writes the first setting of that name which the output gives.
  void follow_advice(const std::string& output, const std::string& key,
                     const std::string& head = "") const {
    const std::size_t start = output.find(key + " = ");
    ASSERT_NE(start, std::string::npos) << output;
    scratch.write("assay.toml", head + output.substr(start, output.find(" in a", start) - start));
  }

  static constexpr const char* unit_test = "enable_testing()\nadd_executable(unit code.c "
                                           "tests/unit.c)\nadd_test(NAME unit COMMAND unit)\n";
  Scratch scratch;
};

TEST_F(FirstRun, TurnsOnCmakesTestOptionAndLeavesOffWhatDoesNotConfigure) {
  write_cmake(fmt::format(
      "option(P_BUILD_TESTS \"\" OFF)\noption(P_FUZZ_TESTS \"\" OFF)\noption(P_DOCS \"\" ON)\n"
      "if(P_DOCS OR P_FUZZ_TESTS)\nfind_package(Missing REQUIRED)\nendif()\n"
      "if(P_BUILD_TESTS)\n{}endif()",
      unit_test));
  EXPECT_THAT(expect_kill("unit"),
              HasSubstr("Build: CMake, with -DP_BUILD_TESTS=ON, -DP_DOCS=OFF\n"));
  EXPECT_EQ(scratch.assay("verify --sample 1").status, 0);
  ASSERT_EQ(scratch.assay("init").status, 0);
  EXPECT_THAT(read_file(scratch.root() / "assay.toml"),
              testing::EndsWith("cmake_args = [\"-DP_DOCS=OFF\", \"-DP_BUILD_TESTS=ON\"]\n"));
  EXPECT_THAT(expect_kill("unit"), Not(HasSubstr("Build:")));
}

TEST_F(FirstRun, TurnsOnMesonsTestOptionWhereCmakeHasNoTests) {
  write_cmake("add_library(code code.c)");
  scratch.write("meson_options.txt", "option('tests', type: 'feature', value: 'disabled')\n");
  scratch.write("pch/all.h", "int add(int, int);\n");
  scratch.write("tests/unit.c",
                "int main(void) { int (*f)(int, int) = add; return f(2, 3) != 5; }\n");
  scratch.write(
      "meson.build",
      "project('p', 'c')\nif get_option('tests').enabled()\n"
      "test('unit', executable('unit', 'code.c', 'tests/unit.c', c_pch: 'pch/all.h'))\nendif\n");
  EXPECT_THAT(expect_kill("unit"), HasSubstr("Build: Meson, with -Dtests=enabled\n"));
}

TEST_F(FirstRun, LeavesOffAnExampleThatDoesNotBuild) {
  scratch.write("examples/demo.c", "#include <missing.h>\n");
  write_cmake(std::string("add_executable(demo examples/demo.c)\n") + unit_test);
  EXPECT_THAT(expect_kill("unit"), HasSubstr("only unit"));
}

TEST_F(FirstRun, FollowsTheUsersBuildFolderToAProjectInASubfolder) {
  write_cmake(
      "if(NOT FLAVOUR STREQUAL \"a b\")\nmessage(FATAL_ERROR no)\nendif()\nenable_testing()\n"
      "add_executable(unit ../code.c ../tests/unit.c)\nadd_test(NAME unit COMMAND unit)",
      "cmake");
  ASSERT_EQ(scratch.shell("cmake -S cmake -B out '-DFLAVOUR=a b'").status, 0);
  EXPECT_THAT(expect_kill("unit"), HasSubstr("Build: CMake in cmake, with -DFLAVOUR=a b"));
}

TEST_F(FirstRun, TakesTheSystemsFrameworkInPlaceOfADownload) {
  write_cmake(
      std::string(
          "enable_language(CXX)\ninclude(FetchContent)\nFetchContent_Declare(doctest "
          "GIT_REPOSITORY ${CMAKE_SOURCE_DIR}/nowhere)\nFetchContent_MakeAvailable(doctest)\n") +
      unit_test);
  expect_kill("unit");
}

TEST_F(FirstRun, UsesACustomTarget) {
  write_cmake("add_executable(unit EXCLUDE_FROM_ALL code.c tests/unit.c)\nadd_custom_target(check "
              "COMMAND unit)");
  expect_kill("cmake --build . --target check");
}

TEST_F(FirstRun, FindsTestProgramsAndTheFolderThatTheyNeed) {
  scratch.write("tests/data", "");
  scratch.write("tests/unit.c",
                "#include <stdio.h>\nint add(int, int);\n"
                "int main(void) { return add(2, 3) != 5 || !fopen(\"data\", \"r\"); }\n");
  scratch.write("tests/tool.c", "int main(void) { return 2; }\n");
  write_cmake("add_executable(unit code.c tests/unit.c)\nadd_executable(tool tests/tool.c)");
  EXPECT_THAT(expect_kill("unit"), HasSubstr("Tests: unit, which the build does not list"));
  EXPECT_EQ(scratch.assay("verify --sample 1").status, 0);
  ASSERT_EQ(scratch.assay("init").status, 0);
  EXPECT_THAT(read_file(scratch.root() / "assay.toml"),
              HasSubstr("directory = \"@source@/tests\""));
  expect_kill("unit");
}

TEST_F(FirstRun, FindsAScriptAroundAProgramThatForksAndEndsAbruptly) {
  scratch.write(
      "examples/tool.c",
      "#include <stdio.h>\n#include <signal.h>\n#include <unistd.h>\n"
      "int add(int, int);\nint main(int argc, char** argv) {\n"
      "  if (argc == 1 && fork() == 0) execl(argv[0], argv[0], \"child\", (char*)0);\n"
      "  if (argc == 1) _exit(0);\n  dprintf(1, \"%d\", add(2, 3));\n  raise(SIGKILL);\n}\n");
  scratch.write("scripts/run-tests.py",
                "import subprocess\nassert subprocess.check_output('./tool') == b'5'\n");
  write_cmake("add_executable(tool code.c examples/tool.c)");
  expect_kill("scripts/run-tests.py");
  EXPECT_THAT(scratch.assay("report").out, HasSubstr("Line coverage   100.0%"));
}

TEST_F(FirstRun, RunsAPythonFileOfCasesByItsFramework) {
  fs::rename(scratch.root() / "tests/unit.c", scratch.root() / "tool.c");
  scratch.write("Makefile", "tool: code.c tool.c\n\t$(CC) -o $@ $^\n");
  scratch.write("tests/test_tool.py",
                "import subprocess, unittest\nclass Tool(unittest.TestCase):\n"
                "    def test_runs(self):\n        subprocess.check_call('./tool')\n");
  expect_kill("tests.test_tool.Tool.test_runs");
}

TEST_F(FirstRun, BuildsApartIfConfigureDemandsThat) {
  write_autotools("TESTS = unit\n");
  scratch.write("configure.ac",
                replace_all(read_file(scratch.root() / "configure.ac"), "AC_PROG_CC",
                            "AS_IF([test $srcdir = .], [AC_MSG_ERROR([use a separate folder])])\n"
                            "AC_PROG_CC"));
  expect_kill("_build/unit");
}

TEST_F(FirstRun, ScoresAMakeTargetWhoseTestOpensALibraryOfTheBuild) {
  fs::remove(scratch.root() / "tests/unit.c");
  scratch.write("Makefile", "code.so: code.c\n\t$(CC) -shared -fPIC -o $@ $^\n"
                            "test: code.so\n\tpython3 sums.py\n");
  scratch.write("sums.py", "import ctypes\nassert ctypes.CDLL('./code.so').add(2, 3) == 5\n");
  expect_kill("make test");
  EXPECT_EQ(mutant_with(scratch.json("run --engine rebuild"), "+", "-")["reason"],
            mutant_with(scratch.json("run"), "+", "-")["reason"]);
}

TEST_F(FirstRun, BuildsTheTestsOfAMakeTargetOnceAndKeepsNoneOfTheirResults) {
  scratch.write("Makefile",
                "all: test\ntest: passed\npassed: unit\n\t./unit > $@ || (rm $@; false)\n"
                "unit: code.c tests/unit.c\n\t$(CC) -o $@ $^\n");
  EXPECT_THAT(expect_kill("make test"), HasSubstr("Tests: make test\n"));
  EXPECT_TRUE(fs::exists(scratch.root() / ".assay/shared/tree/project/unit"));
  EXPECT_EQ(scratch.assay("verify --sample 2").status, 0);
}

TEST_F(FirstRun, NamesTheOtherTargetAndThatWorksWithItsOwnLibraryPath) {
  scratch.write("Makefile",
                "export LD_LIBRARY_PATH = .\nall:\nunit: code.c tests/unit.c\n\t$(CC) -o $@ $^\n"
                "test: unit\n\t./unit && false\ncheck: unit\n\t./unit\n");
  const Ran refused = scratch.assay("run");
  EXPECT_EQ(refused.status, 3);
  EXPECT_THAT(refused.err,
              HasSubstr("Also possible: make check; test_command = \"make check\" under [build]"));
  scratch.write("assay.toml", "[build]\ntest_command = \"make check\"");
  expect_kill("make check");
}

TEST_F(FirstRun, CopesWithRulesThatWorkOnlyInACleanTree) {
  scratch.write("Makefile", "unit: real\n\tln -s real $@\nreal: code.c tests/unit.c\n"
                            "\t$(CC) -o $@ $^\n.PHONY: unit\ncheck:\n\t./unit\n");
  expect_kill("make check");
  EXPECT_EQ(scratch.assay("verify --sample 1").status, 0);
}

TEST_F(FirstRun, GetsPastARaceInTheBuild) {
  scratch.write("Makefile",
                "all: late.h unit\nlate.h:\n\tsleep 0.5; touch $@\n"
                "unit: code.c tests/unit.c\n\t$(CC) -include late.h -o $@ $^\ncheck:\n\t./unit\n");
  EXPECT_EQ(scratch.assay("list -j2").status, 0);
  expect_kill("make check");
}

TEST_F(FirstRun, ScoresAutomakesTestsOneByOneAndItsAdviceWorks) {
  scratch.write("bad.sh", "exit 1");
  scratch.write("worse.sh", "exit 2");
  scratch.write("known.sh", "test \"$WHO\" != me");
  write_autotools(
      "TEST_EXTENSIONS = .sh\nSH_LOG_COMPILER = sh\nAM_TESTS_ENVIRONMENT = export WHO=me;\n"
      "TESTS = bad.sh known.sh unit worse.sh\nXFAIL_TESTS = known.sh\n");
  const Ran refused = scratch.assay("run");
  EXPECT_EQ(refused.status, 3);
  EXPECT_THAT(refused.err, HasSubstr("This is so in a plain build too"));
  follow_advice(refused.err, "quarantine");
  expect_kill("unit");
  EXPECT_EQ(scratch.json("report")["tests"]["ran"], 2);
}

TEST_F(FirstRun, TakesMakeCheckWholeIfItRunsMoreThanAutomakesList) {
  scratch.write("fine.sh", "#!/bin/sh\n");
  fs::permissions(scratch.root() / "fine.sh", fs::perms::owner_all);
  write_autotools("TESTS = fine.sh\ncheck-local: unit\n\t./unit\n");
  expect_kill("make check");
}

TEST_F(FirstRun, NamesThePackageThatTheTestsLack) {
  write_cmake(fmt::format("option(WITH_TESTS \"\" OFF)\nadd_library(code code.c)\nif(WITH_TESTS)\n"
                          "find_package(Checker REQUIRED)\n{}endif()",
                          unit_test));
  const Ran refused = scratch.assay("run");
  EXPECT_EQ(refused.status, 3);
  EXPECT_THAT(refused.err, HasSubstr("The package Checker is missing"));
  scratch.write("../prefix/lib/cmake/Checker/CheckerConfig.cmake", "");
  scratch.environment["CMAKE_PREFIX_PATH"] = scratch.root().parent_path() / "prefix";
  expect_kill("unit");
}

TEST_F(FirstRun, NamesASubmoduleThatIsNotCheckedOutAndThenWorksWithIt) {
  const Scratch library("library");
  library.write("CMakeLists.txt", "");
  library.commit("start");
  write_cmake(
      std::string(
          "if(EXISTS ${CMAKE_SOURCE_DIR}/.git AND EXISTS ${CMAKE_SOURCE_DIR}/deps/lib/.git)\n"
          "execute_process(COMMAND git submodule update --init WORKING_DIRECTORY "
          "${CMAKE_SOURCE_DIR} COMMAND_ERROR_IS_FATAL "
          "ANY)\nendif()\nadd_subdirectory(deps/lib)\n") +
      unit_test);
  scratch.commit("start");
  const std::string git = "git -c protocol.file.allow=always submodule ";
  ASSERT_EQ(scratch.shell(git + "add " + shell_quote(library.root().native()) + " deps/lib").status,
            0);
  scratch.commit("add the library");
  ASSERT_EQ(scratch.shell(git + "deinit --all").status, 0);
  EXPECT_THAT(scratch.assay("run").err, HasSubstr("Run 'git submodule update --init --recursive'"));
  ASSERT_EQ(scratch.shell(git + "update --init --recursive").status, 0);
  expect_kill("unit");
}

TEST_F(FirstRun, AdvisesAFailureSignThatWorks) {
  scratch.write("tests/unit.c", "#include <stdio.h>\nint add(int, int);\n"
                                "int main(void) { if (add(2, 3) != 5) puts(\"add: FAILED\"); }\n");
  write_cmake(unit_test);
  follow_advice(scratch.assay("run").err, "failure_sign", "[[suite]]\n");
  expect_kill("unit");
}

TEST_F(FirstRun, LosesOnlyTheFileThatClangCannotParse) {
  scratch.write("nested.c",
                "int outer(int a) { int inner(void) { return a * 2; } return inner(); }\n");
  scratch.environment["CC"] = "gcc";
  write_cmake(std::string("add_library(nested nested.c)\n") + unit_test);
  EXPECT_THAT(expect_kill("unit"), HasSubstr("nested.c has no mutants and no coverage"));
}

TEST_F(FirstRun, WorksWithMocInAUnityBuildWithLinkTimeOptimisation) {
  scratch.write("adder.h",
                "#pragma once\n#include <QObject>\nclass Adder : public QObject {\n  Q_OBJECT\n"
                "public slots:\n  int add(int a, int b) { return a + b; }\n};\n");
  scratch.write("tests/unit.cpp",
                "#include \"../adder.h\"\nint main() { return Adder().add(2, 3) != 5; }\n");
  write_cmake("enable_language(CXX)\nfind_package(Qt5 REQUIRED Core)\nenable_testing()\n"
              "add_executable(unit adder.h tests/unit.cpp)\ntarget_link_libraries(unit Qt5::Core)\n"
              "set_target_properties(unit PROPERTIES AUTOMOC ON UNITY_BUILD ON "
              "INTERPROCEDURAL_OPTIMIZATION ON)\n"
              "add_test(NAME unit COMMAND unit)");
  expect_kill("unit");
}

TEST_F(FirstRun, DoesNotOptimiseAFileWithVeryManyHooks) {
  std::string code = "int add(int a, int b) { return a + b; }\n";
  for (int number = 0; number < 400; ++number) {
    code +=
        fmt::format("int f{0}(int a) {{ if (a < {0}) return a * 3; return a / 7; }}\n", number + 5);
  }
  scratch.write("code.c", code);
  scratch.write("Makefile", "unit: code.o tests/unit.o\n\t$(CC) -o $@ $^\nCC = gcc\nCFLAGS = -O2 "
                            "-frecord-gcc-switches\n");
  ASSERT_EQ(scratch.assay("coverage").status, 0);
  const fs::path copy = scratch.root() / ".assay/shared/tree/project";
  EXPECT_THAT(read_file(copy / "code.o"), HasSubstr(" -Og"));
  EXPECT_THAT(read_file(copy / "tests/unit.o"), Not(HasSubstr(" -Og")));
}

TEST_F(FirstRun, OptimisesLessWhereTheCompilerRunsAway) {
  scratch.write("../slow/gcc",
                "#!/bin/sh\ncase \"$*\" in *-Og*) ;; *prelude.h*code.c*) "
                "grep -q __ASSAY_ code.c && while :; do :; done;; esac\nexec gcc \"$@\"\n");
  fs::permissions(scratch.root() / "../slow/gcc", fs::perms::owner_all);
  scratch.write("Makefile", fmt::format("unit: code.c tests/unit.c\n\t{}/slow/gcc -O2 -o $@ $^\n",
                                        scratch.root().parent_path().string()));
  expect_kill("unit");
}

TEST_F(FirstRun, ThatIsLongLeavesAnEstimateWhenInterruptedAndGoesOnFromThere) {
  // Many mutants that a slow test notices.
  std::string code = "int sum(int a) {\n  int s = 0;\n";
  for (int number = 0; number < 400; ++number) {
    code += fmt::format("  s += a * {};\n", number + 2);
  }
  scratch.write("code.c", code + "  return s;\n}\n");
  scratch.write("tests/unit.c", "#include <unistd.h>\nint sum(int);\n"
                                "int main(void) { return sum(3) != 241800 || usleep(500000); }\n");
  scratch.configure("cc -o unit code.c tests/unit.c", "./unit");
  const fs::path said = scratch.root().parent_path() / "said";
  const pid_t run =
      scratch.start("exec assay run -j2 --min-score 1 --json - 2>" + shell_quote(said.native()));
  ASSERT_TRUE(eventually(
      [&] { return contains(try_read_file(said).value_or(""), "Estimate from 30 of"); }));
  kill(run, SIGINT);
  const Ran interrupted = scratch.finish(run);
  EXPECT_EQ(interrupted.status, 130);
  EXPECT_THAT(read_file(said), HasSubstr("The mutants will take about"));
  const Json result = Json::parse(interrupted.out);
  EXPECT_TRUE(result["estimate"].is_object()) << result["score"];
  EXPECT_THAT(result["warnings"].dump(), HasSubstr("was interrupted"));
  EXPECT_THAT(scratch.assay("run --sample 30").err, HasSubstr("Resuming: 30 of 30"));
}

} // namespace
} // namespace assay
