// With the real frameworks.
#include "tests/scratch.h"

namespace assay {
namespace {

class Frameworks : public testing::Test {
protected:
  /// `add` is checked by one case and `scale` by another; with MODE set, a case skips or exits.
  void write(const std::string& tests, const std::string& libraries = "") {
    scratch.write(
        "code.cpp",
        "int add(int a, int b) { return a + b; }\nint scale(int a, int b) { return a * b; }\n");
    scratch.write(
        "test.cpp",
        "#include <cstdlib>\nint add(int, int);\nint scale(int, int);\n"
        "bool mode(char c) { return getenv(\"MODE\") && *getenv(\"MODE\") == c; }\n"
        // Enough work that the cases are run apart.
        "void work() { for (int i = 0; i < 200000; ++i) add(i, 0); if (mode('x')) exit(0); }\n" +
            tests);
    scratch.write("Makefile", "test: code.o test.o\n\t$(CXX) -o $@ $^ " + libraries + "\n");
    scratch.configure("make");
  }

  Json expect_single_cases(const std::string& adds, const std::string& scales) {
    const Json result = scratch.json("run");
    EXPECT_THAT(result["warnings"].dump(), Not(HasSubstr("as a unit")));
    EXPECT_EQ(result["tests"]["ran"], 3);
    EXPECT_THAT(mutant_with(result, "+", "-")["killed_by"], ElementsAre(adds));
    EXPECT_THAT(mutant_with(result, "*", "/")["killed_by"], ElementsAre(scales));
    EXPECT_EQ(mutant_with(result, "*", "/")["tests_reaching"], 1);
    return result;
  }

  void expect_refusal(const char* mode, const std::string& phrase) {
    scratch.environment["MODE"] = mode;
    const Ran ran = scratch.assay("run");
    EXPECT_EQ(ran.status, 3);
    EXPECT_THAT(ran.err, HasSubstr(phrase));
  }

  Scratch scratch;
};

constexpr const char* odd_name = R"(scales, [really] "well" <&>)";

std::string catch_cases() {
  return "TEST_CASE(\"adds\") { CHECK(add(2, 3) == 5); }\nTEST_CASE(\"works\") { work(); "
         "}\nTEST_CASE(" +
         Json(odd_name).dump() + ") { CHECK(scale(2, 3) == 6); }\n";
}

TEST_F(Frameworks, GoogleTestWithParameters) {
  write("#include <gtest/gtest.h>\nTEST(Math, Adds) { EXPECT_EQ(add(2, 3), 5); }\nTEST(Math, "
        "Works) { work(); }\n"
        "struct By : testing::TestWithParam<int> {};\nTEST_P(By, Scales) { EXPECT_EQ(scale(2, "
        "GetParam()), 6); }\n"
        "INSTANTIATE_TEST_SUITE_P(Three, By, testing::Values(3));",
        "-lgtest_main -lgtest -pthread");
  expect_single_cases("Math.Adds", "Three/By.Scales/0");
  scratch.configure("make", "./test | cat"); // Behind a script, its console output is read.
  expect_refusal("x", "in Math.Works");
}

TEST_F(Frameworks, Catch2Version2) {
  write("#include <catch2/catch.hpp>\n" + catch_cases(), "-lCatch2WithMain");
  expect_single_cases("adds", odd_name);
  expect_refusal("x", "\n  works "); // Catch2 itself crashes on the way out.
}

TEST_F(Frameworks, Catch2Version3) {
  const std::string prefix = value_in(scratch.environment, "CATCH2_V3_PREFIX");
  if (!fs::exists(prefix + "/include/catch2/catch_test_macros.hpp")) {
    GTEST_SKIP() << "CATCH2_V3_PREFIX does not name an installation of Catch2 3";
  }
  scratch.environment["CXXFLAGS"] = "-isystem " + prefix + "/include";
  write("#include <catch2/catch_test_macros.hpp>\n#define work() work(); if (mode('s')) SKIP()\n" +
            catch_cases(),
        fmt::format("-L{0}/lib -Wl,-rpath,{0}/lib -lCatch2Main -lCatch2", prefix));
  expect_single_cases("adds", odd_name);
  expect_refusal("s", "works skipped itself");
}

TEST_F(Frameworks, Doctest) {
  write("#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN\n#include <doctest/doctest.h>\n" +
        catch_cases() + "TEST_CASE(\"off\" * doctest::skip()) {}");
  EXPECT_THAT(expect_single_cases("adds", odd_name)["tests"]["disabled"], ElementsAre("off"));
  expect_refusal("x", "ended the process early");
}

TEST_F(Frameworks, BoostTest) {
  write("#define BOOST_TEST_DYN_LINK\n#define BOOST_TEST_MODULE m\n#include "
        "<boost/test/unit_test.hpp>\nnamespace ut = boost::unit_test;\n"
        "BOOST_AUTO_TEST_CASE(adds, *ut::description(\"a sum\")) { BOOST_CHECK(add(2, 3) == 5); }\n"
        "BOOST_AUTO_TEST_SUITE(more)\nBOOST_AUTO_TEST_CASE(scales) { BOOST_CHECK(scale(2, 3) == "
        "6); }\n"
        "BOOST_AUTO_TEST_CASE(works, *ut::precondition([](ut::test_unit_id) { return !mode('s'); "
        "})) { work(); }\n"
        "BOOST_AUTO_TEST_CASE(off, *ut::disabled()) {}\nBOOST_AUTO_TEST_SUITE_END()",
        "-lboost_unit_test_framework");
  EXPECT_THAT(expect_single_cases("adds", "more/scales")["tests"]["disabled"],
              ElementsAre("more/off"));
  expect_refusal("s", "more/works skipped itself");
  expect_refusal("x", "ended the process early");
}

TEST(FailureSign, StopsARunAndFailsItWhateverItsStatus) {
  const Scratch scratch;
  scratch.write("code.c", "int add(int a, int b) { return a + b; }\n");
  scratch.write("test.c", "#include <stdio.h>\n#include <unistd.h>\nint add(int, int);\n"
                          "int main(void) {\n"
                          "  if (add(2, 3) != 5) { puts(\"[fail]\"); fflush(0); pause(); }\n"
                          "  return 0;\n}\n");
  scratch.write("assay.toml", "[build]\ncommand = '$CC -o test code.c test.c'\n"
                              "[[suite]]\ncommand = './test'\nfailure_sign = '[fail]'\n");
  for (const std::string engine : {"fast", "rebuild"}) {
    const Json mutant = mutant_with(scratch.json("run --engine " + engine), "+", "-");
    EXPECT_EQ(mutant["status"], "killed") << engine;
    EXPECT_THAT(mutant.value("reason", ""), HasSubstr("its failure_sign"));
  }
}

} // namespace
} // namespace assay
