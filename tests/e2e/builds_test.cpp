// With the real build systems.
#include "support/text.h"
#include "tests/scratch.h"

namespace assay {
namespace {

class Builds : public testing::Test {
protected:
  Builds() {
    scratch.write("code.c", "int add(int a, int b) { return a + b; }\n");
    scratch.write("test.c", "int add(int, int);\nint main(void) { return add(2, 3) != 5; }\n");
  }

  void write_cmake(const std::string& rest) {
    scratch.write("CMakeLists.txt",
                  "cmake_minimum_required(VERSION 3.22)\nproject(p C)\nenable_testing()\n" + rest);
  }

  Json expect_kill(const std::string& by, int tests = 1) {
    const auto before = scratch.snapshot();
    const Json result = scratch.json("run");
    EXPECT_EQ(result["tests"]["ran"], tests);
    const Json mutant = mutant_with(result, "+", "-");
    EXPECT_THAT(mutant["killed_by"], ElementsAre(by));
    EXPECT_EQ(mutant["method"], "switch");
    EXPECT_EQ(mutant_with(
                  scratch.json("run --engine rebuild --mutant " + mutant["id"].get<std::string>()),
                  "+", "-")["status"],
              "killed");
    EXPECT_EQ(scratch.snapshot(), before);
    return result;
  }

  Scratch scratch{"caf\xC3\xA9 project"};
};

TEST_F(Builds, CmakeWithAPresetCcacheAndATestOutsideAll) {
  scratch.write("CMakePresets.json",
                R"({"version": 3, "configurePresets": [{"name": "ci", "generator": "Ninja",
    "binaryDir": "${sourceDir}/out", "cacheVariables": {"TESTS": "ON", "CMAKE_C_COMPILER_LAUNCHER": "ccache", "CMAKE_BUILD_TYPE": "Release"}}]})");
  scratch.write("assay.toml", "[build]\npreset = 'ci'\n");
  write_cmake("if(TESTS)\nadd_executable(unit EXCLUDE_FROM_ALL code.c test.c)\nadd_test(NAME unit "
              "COMMAND unit)\nendif()\n"
              "set_property(TARGET unit PROPERTY INTERPROCEDURAL_OPTIMIZATION ON)");
  expect_kill("unit");
}

TEST_F(Builds, CmakeWithGeneratedSourcesAndAFolderOutsideTheProject) {
  scratch.write("../common/CMakeLists.txt", "add_library(common SHARED common.c)");
  scratch.write("../common/common.c", "int one(void) { return 3 - 2; }\n");
  scratch.write("two.in", "static int two(void) { return 4 / 2; }\n");
  scratch.write("code.c", "#include \"two.h\"\nint one(void);\nint add(int a, int b) { return "
                          "one() == two() ? 0 : a + b; }\n");
  write_cmake("add_subdirectory(../common common)\n"
              "add_custom_command(OUTPUT two.h COMMAND ${CMAKE_COMMAND} -E copy "
              "${CMAKE_SOURCE_DIR}/two.in two.h VERBATIM)\n"
              "add_executable(unit code.c test.c two.h)\ntarget_include_directories(unit PRIVATE "
              "${CMAKE_BINARY_DIR})\n"
              "target_link_libraries(unit common)\nadd_test(NAME unit COMMAND unit)");
  const Json result = expect_kill("unit");
  for (const Json& mutant : result["mutants"]) {
    EXPECT_EQ(mutant["file"], "code.c");
  }
}

TEST_F(Builds, ATestsDriverIsNotMutatedWhateverItIsCalled) {
  fs::rename(scratch.root() / "test.c", scratch.root() / "main.c");
  write_cmake("add_executable(unit code.c main.c)\nadd_test(NAME unit COMMAND unit)");
  EXPECT_THAT(scratch.json("list")["left_out"]["files"],
              ElementsAre(Json{{"file", "main.c"}, {"reason", "test code"}}));
}

TEST_F(Builds, CtestsTimeoutHoldsForMutants) {
  scratch.write("test.c", "#include <unistd.h>\nint add(int, int);\nint main(void) { usleep(add(2, "
                          "3) == -1 ? 2000000 : 0); }\n");
  write_cmake("add_executable(unit code.c test.c)\nadd_test(NAME unit COMMAND "
              "unit)\nset_tests_properties(unit PROPERTIES TIMEOUT 1)");
  EXPECT_EQ(mutant_with(scratch.json("run"), "+", "-")["status"], "timeout");
}

TEST_F(Builds, CtestProperties) {
  scratch.write("test.c", "#include <stdio.h>\n#include <stdlib.h>\nint add(int, int);\nint "
                          "main(int argc, char** argv) {\n"
                          "  if (argc > 1) { puts(argv[1]); return atoi(argv[1]); }\n"
                          "  return !fopen(\"made\", \"r\") || !fopen(\"input\", \"r\") || add(2, "
                          "3) != atoi(getenv(\"SUM\"));\n}\n");
  scratch.write("data/input", "");
  write_cmake(R"(add_executable(unit code.c test.c)
    add_test(NAME unit COMMAND unit WORKING_DIRECTORY ${CMAKE_SOURCE_DIR}/data)
    set_tests_properties(unit PROPERTIES ENVIRONMENT SUM=5 FIXTURES_REQUIRED made)
    add_test(NAME up COMMAND touch ${CMAKE_SOURCE_DIR}/data/made)
    set_tests_properties(up PROPERTIES FIXTURES_SETUP made)
    add_test(NAME down COMMAND rm ${CMAKE_SOURCE_DIR}/data/made)
    set_tests_properties(down PROPERTIES FIXTURES_CLEANUP made)
    add_test(NAME fails COMMAND unit 1)
    set_tests_properties(fails PROPERTIES WILL_FAIL ON)
    add_test(NAME prints COMMAND unit 42)
    set_tests_properties(prints PROPERTIES PASS_REGULAR_EXPRESSION "^4[0-9]")
    add_test(NAME off COMMAND unit 1)
    set_tests_properties(off PROPERTIES DISABLED ON)
    add_test(NAME skips COMMAND unit 77)
    set_tests_properties(skips PROPERTIES SKIP_RETURN_CODE 77))");
  EXPECT_THAT(scratch.assay("run").err, HasSubstr("skips skipped itself"));
  scratch.write("assay.toml", "allow_skipped = ['skips']");
  EXPECT_THAT(expect_kill("unit", 5)["tests"]["disabled"], ElementsAre("off"));
}

TEST_F(Builds, CtestTestsThatNeedEachOtherWithoutSayingSo) {
  write_cmake("add_executable(unit code.c test.c)\nadd_test(NAME writes COMMAND sh -c \"./unit; "
              "echo $? >result\")\n"
              "add_test(NAME reads COMMAND grep 0 result)");
  EXPECT_THAT(expect_kill("reads", 2)["warnings"].dump(),
              HasSubstr("'reads' passes only after the tests before it"));
}

TEST_F(Builds, ATestThatFailsOnlyInCtestsWholeRunIsNamed) {
  write_cmake("add_executable(unit code.c test.c)\nadd_test(NAME unit COMMAND unit)\n"
              "add_test(NAME off COMMAND false)\n"
              "set_tests_properties(off PROPERTIES DISABLED ON)\n"
              "add_test(NAME skips COMMAND false)\n"
              "set_tests_properties(skips PROPERTIES SKIP_RETURN_CODE 1)\n"
              "add_test(NAME litters COMMAND touch litter)\n"
              "add_test(NAME tidy COMMAND test ! -e litter)");
  scratch.write("assay.toml", "allow_skipped = ['skips']");
  const Ran ran = scratch.assay("run");
  EXPECT_EQ(ran.status, 3);
  EXPECT_THAT(ran.err, HasSubstr("quarantine = [\"tidy\"]"));
}

TEST_F(Builds, CmakeWithDiscoveredGoogleTests) {
  scratch.write("test.cpp",
                "#include <gtest/gtest.h>\nextern \"C\" int add(int, int);\nstruct Many : "
                "testing::TestWithParam<int> {};\n"
                "TEST_P(Many, Calls) { add(GetParam(), 1); }\nINSTANTIATE_TEST_SUITE_P(All, Many, "
                "testing::Range(0, 40));\n"
                "TEST(Math, Adds) { EXPECT_EQ(add(2, 3), 5); }\nTEST(Math, DISABLED_Old) {}\n");
  write_cmake("enable_language(CXX)\nfind_package(GTest "
              "REQUIRED)\ninclude(GoogleTest)\nadd_executable(unit code.c test.cpp)\n"
              "target_link_libraries(unit GTest::gtest_main)\ngtest_discover_tests(unit)");
  EXPECT_EQ(expect_kill("Math.Adds", 41)["tests"]["disabled"].size(), 1U);
}

TEST_F(Builds, Meson) {
  scratch.write(
      "meson.build",
      "project('p', 'c')\nlib = shared_library('code', 'code.c')\n"
      "test('unit', executable('unit', 'test.c', link_with: lib, build_by_default: false))\n"
      "test('fails', find_program('false'), should_fail: true)\n");
  expect_kill("unit", 2);
}

TEST_F(Builds, MakeWithAFixedCompilerStaleObjectsAndNoHeaderDependencies) {
  scratch.write("code.h", "static int add(int a, int b) { return a + b; }\n");
  scratch.write("test.c", "#include \"code.h\"\nint main(void) { return add(2, 3) != 5; }\n");
  scratch.write("Makefile", "CC = /usr/bin/gcc\nunit: test.o\n\t$(CC) -o $@ $^\n");
  scratch.configure("make", "./unit");
  ASSERT_EQ(scratch.shell("make").status, 0);
  expect_kill("unit");
}

TEST_F(Builds, MakeThatDoesNotRelinkAfterALibraryChanges) {
  scratch.write("Makefile", "all: libcode.a unit\nlibcode.a: code.o\n\tar rcs $@ $^\n"
                            "unit: test.o | libcode.a\n\t$(CC) -o $@ test.o -L. -lcode\n");
  scratch.configure("make", "./unit");
  expect_kill("unit");
}

TEST_F(Builds, ASanitizersReportIsAKill) {
  scratch.write("code.c", "int last(const int* values, int size) { return values[size - 1]; }\nint "
                          "clamp(int a) { return a * 2; }\n"
                          "int up(int a) { return a + -2; }\n");
  scratch.write("test.c",
                "#include <stdlib.h>\nint last(const int*, int);\nint up(int);\nint main(void) {\n"
                "  int* values = calloc(2, sizeof(int));\n  last(values, 2);\n  free(values);\n  "
                "up(2147483647);\n}\n");
  scratch.configure("$CC $CFLAGS -o test code.c test.c");
  for (const char* compiler : {"gcc", "clang-" LLVM_MAJOR}) {
    scratch.environment["CC"] = compiler;
    scratch.environment["CFLAGS"] = "-fsanitize=address,undefined";
    const Json result = scratch.json("run");
    EXPECT_EQ(mutant_with(result, "-", "+")["status"], "killed")
        << "an overflow of the heap, with " << compiler;
    EXPECT_EQ(mutant_with(result, "+", "-")["status"], "killed")
        << "an overflow of an int, with " << compiler;
  }
  scratch.environment["CFLAGS"] = "";
  EXPECT_EQ(mutant_with(scratch.json("run"), "+", "-")["status"], "survived");
}

TEST_F(Builds, AGccOutsideTheSystemIsParsedWithItsOwnHeaders) {
  scratch.write("../gcc/lib/include/unused.h", "");
  scratch.write("../gcc/more/own.h", "typedef int number;\n");
  scratch.write("../gcc/g++", "#!/bin/sh\nexec env -u LD_PRELOAD g++ -B${0%/*}/lib/ "
                              "-idirafter ${0%/*}/more \"$@\"\n");
  scratch.shell("chmod +x ../gcc/g++");
  scratch.environment["CXX"] = scratch.root().parent_path() / "gcc/g++";
  scratch.write("code.cpp", "#include <cstdlib>\n#include <own.h>\n"
                            "int add(number a, number b) { return std::abs(a) + b; }\n");
  scratch.write("CMakeLists.txt", "cmake_minimum_required(VERSION 3.22)\nproject(p CXX)\n"
                                  "add_library(code code.cpp)\n");
  EXPECT_EQ(mutant_with(scratch.json("list"), "+", "-")["file"], "code.cpp");
}

TEST_F(Builds, EachCommandStartsWithAnEmptyTemporaryFolder) {
  scratch.configure("gcc -o test code.c test.c");
  scratch.write(".assay/tmp/stale", "");
  scratch.json("list");
  EXPECT_TRUE(fs::is_empty(scratch.root() / ".assay/tmp"));
}

TEST_F(Builds, NoReportNamesAPathOfTheWorkCopy) {
  scratch.write("code.c", "int add(int a, int b) { return a + b; }\n"
                          "int less(int a, int b) { return a < b; }\n"
                          "const char* text(void) { return \"../tree/project/a\"; }\n");
  scratch.write("test.c", R"(#include <stdio.h>
int add(int, int), less(int, int);
int main(int count, char** words) {
  if (less(2, 1)) printf("FAILED: %s in %s\n", __FILE__, words[0]);
  return add(2, 3) != 5;
})");
  write_cmake("add_executable(t code.c test.c)\n"
              "add_test(NAME ${CMAKE_SOURCE_DIR}/test.c COMMAND t)\n");
  const Ran ran = scratch.assay("run --matrix");
  EXPECT_THAT(ran.out, HasSubstr("\"../tree/project/a\"")); // The user's own text stays.
  EXPECT_THAT(ran.err, HasSubstr("test.c printed 'FAILED: test.c in build/t'"));
  EXPECT_THAT(mutant_with(scratch.json("report"), "+", "-")["killed_by"], ElementsAre("test.c"));
  std::string said = ran.out + ran.err;
  for (const char* format : {"json", "html", "markdown", "sarif", "stryker", "junit", "agent"}) {
    said += scratch.assay(fmt::format("report --format {}", format)).out;
  }
  scratch.write("test.c", "#include <assert.h>\nint main(void) { assert(0); }\n");
  said += scratch.assay("run").err;
  const Ran refused = scratch.assay("report");
  EXPECT_THAT(refused.err, HasSubstr(" test.c:2: "));
  EXPECT_FALSE(contains(said + refused.err, ".assay/")) << refused.err;
}

} // namespace
} // namespace assay
