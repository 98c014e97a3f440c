// The frameworks of C projects, case by case.
#include "support/text.h"
#include "tests/scratch.h"

namespace assay {
namespace {

class SingleCases : public testing::Test {
protected:
  SingleCases() {
    scratch.link_quickly();
    scratch.write(
        "code.c",
        "int add(int a, int b) { return a + b; }\nint scale(int a, int b) { return a * b; }\n");
    // With MODE set, a case skips, exits or fails.
    scratch.write("tests/common.h",
                  "#include <stdlib.h>\n#ifdef __cplusplus\nextern \"C\"\n#endif\n"
                  "int add(int, int), scale(int, int);\n"
                  "#define MODE(c) (getenv(\"MODE\") && *getenv(\"MODE\") == (c))\n");
  }

  void configure(const std::string& build, const std::string& suite = "./test") {
    build_ = build;
    suite_ = suite;
    scratch.configure(build, suite, "[mutate]\noperators = ['arithmetic']\n");
  }

  /// One case checks `add`, one `scale`, and a third neither.
  Json expect_single_cases(const std::string& adds, const std::string& scales) const {
    const Json result = scratch.json("run");
    EXPECT_THAT(result["warnings"], IsEmpty());
    EXPECT_EQ(result["tests"]["ran"], 3);
    EXPECT_THAT(mutant_with(result, "+", "-")["killed_by"], ElementsAre(adds));
    EXPECT_THAT(mutant_with(result, "*", "/")["killed_by"], ElementsAre(scales));
    EXPECT_EQ(mutant_with(result, "*", "/")["tests_reaching"], 1);
    return result;
  }

  void expect_refusal(const char* mode, const std::string& phrase) {
    scratch.environment["MODE"] = mode;
    const Ran ran = scratch.assay("coverage");
    EXPECT_EQ(ran.status, 3);
    EXPECT_THAT(ran.err, HasSubstr(phrase));
  }

  void expect_quarantine_to_hold(const std::string& name, const char* command = "coverage") {
    scratch.environment["MODE"] = "f";
    scratch.configure(build_, suite_,
                      "quarantine = ['" + name + "']\n[mutate]\noperators = ['arithmetic']\n");
    const Ran verified = scratch.assay(command);
    EXPECT_EQ(verified.status, 0) << verified.out << verified.err;
  }

  Scratch scratch;

private:
  std::string build_;
  std::string suite_;
};

/// Debian has no package of Unity, so this one has only its names and its output.
class UnityCases : public SingleCases {
protected:
  UnityCases() {
    scratch.copy("tests/unity");
    scratch.write("tests/cases.c", R"(#include "common.h"
#include "unity.h"
void setUp(void) {}
void tearDown(void) {}
void adds(void) { TEST_ASSERT(add(2, 3) == 5); }
void scales(void) { TEST_ASSERT(scale(2, 3) == 6); }
void works(void) { if (MODE('s')) UnityIgnore("no", 7); if (MODE('x')) exit(0); TEST_ASSERT(!MODE('f')); }
void off(void) {
  TEST_IGNORE();
}
)");
  }

  void write_main(const std::string& run) {
    scratch.write("tests/main.c", "#include \"unity.h\"\nvoid adds(), scales(), works(), off();\n"
                                  "#define RUN(f) " +
                                      run +
                                      "\nint main(void) {\n"
                                      "  RUN(adds); RUN(works); RUN(scales); RUN(off);\n"
                                      "  return UnityEnd();\n}\n");
    configure("gcc -o test code.c tests/cases.c tests/main.c tests/unity.c");
  }
};

TEST_F(UnityCases, FromAMainByHand) {
  write_main("UnityDefaultTestRun(f, #f, 1)");
  EXPECT_THAT(expect_single_cases("adds", "scales")["tests"]["disabled"], ElementsAre("off"));
  expect_refusal("s", "works skipped itself");
  EXPECT_EQ(scratch.assay("coverage --allow-skipped unit/works").status, 0);
  expect_refusal("x", "works ended the process early");
  expect_quarantine_to_hold("works", "verify");
}

TEST_F(UnityCases, FromASharedLibraryWithAMainThatCallsSetUpToo) {
  write_main("UnityDefaultTestRun(f, #f, 1); setUp()");
  configure("gcc -shared -fPIC -o libunity.so tests/unity.c && "
            "gcc -o test code.c tests/cases.c tests/main.c ./libunity.so");
  expect_single_cases("adds", "scales");
}

TEST_F(UnityCases, FromAGeneratedRunner) {
  write_main("Unity.name = #f; if (!setjmp(Unity.frame)) { setUp(); f(); } \\\n"
             "  if (!setjmp(Unity.frame)) tearDown(); UnityConcludeTest()");
  expect_single_cases("adds", "scales");
}

TEST_F(UnityCases, FromFixtures) {
  write_main(R"c(UnityTestRunner(setUp, f, tearDown, "TEST(Math, " #f ")", "Math", #f, "", 1))c");
  expect_single_cases("TEST(Math, adds)", "TEST(Math, scales)");
}

TEST_F(SingleCases, Cmocka) {
  scratch.write("tests/test.c", R"(#include "common.h"
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <cmocka.h>
static int three(void** state) { static int value = 3; *state = &value; return 0; }
static void adds(void** state) { assert_int_equal(add(2, *(int*)*state), 5); }
static void scales(void** state) { assert_int_equal(scale(2, 3), 6); }
static void works(void** state) { if (MODE('s')) skip(); if (MODE('x')) exit(0); }
static void never(void** state) { fail(); }
int main(void) {
  const struct CMUnitTest first[] = {cmocka_unit_test(adds), cmocka_unit_test(works)};
  const struct CMUnitTest second[] = {cmocka_unit_test(scales), cmocka_unit_test(never)};
  cmocka_set_skip_filter("never");
  return cmocka_run_group_tests(first, three, NULL) + cmocka_run_group_tests(second, NULL, NULL);
}
)");
  const std::string build = "gcc -o test code.c tests/test.c -lcmocka";
  configure(build, "CMOCKA_MESSAGE_OUTPUT=TAP ./test");
  expect_single_cases("adds", "scales");
  expect_refusal("s", "works skipped itself");
  expect_refusal("x", "works ended the process early, with status 0");

  // Behind a shell it is one test, whose results are read in any of its formats.
  configure(build, "CMOCKA_MESSAGE_OUTPUT=TAP ./test | cat");
  expect_refusal("x", "before its TAP results were complete");
  scratch.configure(build, "CMOCKA_MESSAGE_OUTPUT=XML CMOCKA_XML_FILE=out.xml ./test");
  scratch.write("assay.toml", read_file(scratch.root() / "assay.toml") + "results = 'out.xml'\n");
  expect_refusal("s", "unit/works skipped itself");
}

TEST_F(SingleCases, CheckWithForksLoopsAndExpectedSignals) {
  scratch.write("tests/test.c", R"(#include "common.h"
#include <check.h>
#include <signal.h>
static int three;
static void set_up(void) { three = 3; }
START_TEST(adds) { ck_assert_int_eq(add(_i, three), _i + 3); } END_TEST
START_TEST(scales) { ck_assert_int_eq(scale(2, three), 6); } END_TEST
START_TEST(dies) { if (!MODE('f')) raise(SIGTERM); } END_TEST
int main(void) {
  Suite* suite = suite_create("all");
  TCase* group = tcase_create("a: group");
  tcase_add_checked_fixture(group, set_up, NULL);
  tcase_add_loop_test(group, adds, 0, 3);
  tcase_add_test(group, scales);
  tcase_add_test_raise_signal(group, dies, SIGTERM);
  suite_add_tcase(suite, group);
  SRunner* runner = srunner_create(suite);
  srunner_run_all(runner, CK_SILENT);
  return srunner_ntests_failed(runner);
}
)");
  configure("gcc -o test code.c tests/test.c -lcheck -lsubunit -lm");
  expect_single_cases("adds", "scales");
  expect_refusal("f", "dies failed");
  expect_quarantine_to_hold("dies");
}

TEST_F(SingleCases, CppUTest) {
  scratch.write("tests/test.cpp", R"(#include "common.h"
#include <CppUTest/CommandLineTestRunner.h>
#include <CppUTest/TestHarness.h>
TEST_GROUP(Math) { int three; void setup() { three = 3; } };
TEST(Math, Adds) { LONGS_EQUAL(5, add(2, three)); }
TEST(Math, Works) { if (MODE('x')) exit(0); CHECK(!MODE('f')); }
TEST_GROUP(More) {};
TEST(More, Works) { LONGS_EQUAL(6, scale(2, 3)); }
IGNORE_TEST(Math, Off) { FAIL("never"); }
int main(int argc, char** argv) { return RUN_ALL_TESTS(argc, argv); }
)");
  configure("gcc -c code.c && g++ -o test code.o tests/test.cpp -lCppUTest", "./test -c -ojunit");
  EXPECT_THAT(expect_single_cases("Math.Adds", "More.Works")["tests"]["disabled"],
              ElementsAre("Math.Off"));
  expect_refusal("x", "Math.Works ended the process early");
  expect_quarantine_to_hold("Math.Works");
}

TEST_F(SingleCases, Criterion) {
  scratch.write("tests/test.c", R"(#include "common.h"
#include <criterion/criterion.h>
static int three;
static void set_up(void) { three = 3; }
Test(math, adds, .init = set_up) { cr_assert_eq(add(2, three), 5); }
Test(more, scales) { if (MODE('s')) cr_skip_test(); cr_assert_eq(scale(2, 3), 6); }
Test(more, exits, .exit_code = 4, .disabled = false) { exit(4); }
Test(more, off, .disabled = true) { cr_assert(0); }
)");
  configure("gcc -o test code.c tests/test.c -lcriterion");
  EXPECT_THAT(expect_single_cases("math/adds", "more/scales")["tests"]["disabled"],
              ElementsAre("more/off"));
  EXPECT_EQ(scratch.json("inspect")["verdicts"]["skipped"], 1);
  expect_refusal("s", "more/scales skipped itself");
}

TEST_F(SingleCases, QtTest) {
  scratch.write("tests/test.cpp", R"(#include "common.h"
#include <QtTest/qtest.h>
class Math : public QObject {
  Q_OBJECT
private slots:
  void initTestCase() { if (MODE('s')) QSKIP("none"); }
  void adds_data() { QTest::addColumn<int>("a"); QTest::newRow("one") << 1; QTest::newRow("two") << 2; }
  void adds() { QFETCH(int, a); QCOMPARE(add(a, 3), a + 3); }
  void scales() { QCOMPARE(scale(2, 3), 6); }
  void known() { QEXPECT_FAIL("", "a bug", Continue); QVERIFY(MODE('f')); }
};
QTEST_APPLESS_MAIN(Math)
#include "test.moc"
)");
  configure("moc -qt5 tests/test.cpp -o test.moc && gcc -c code.c && g++ -fPIC -I. -o test code.o "
            "tests/test.cpp $(pkg-config --cflags --libs Qt5Test)");
  expect_single_cases("adds", "scales");
  expect_refusal("s", "scales skipped itself");
}

class PythonCases : public SingleCases {
protected:
  void write(const std::string& tests, const std::string& suite) {
    scratch.write("tests/test_math.py", "import ctypes, os\nMODE = os.environ.get('MODE')\n"
                                        "code = ctypes.CDLL(os.path.abspath('libsums.so'))\n" +
                                            tests);
    configure("gcc -shared -fPIC -o libsums.so code.c", suite);
  }
};

TEST_F(PythonCases, Pytest) {
  write(R"(import pytest
@pytest.fixture(scope="module")
def three(): return 3
@pytest.mark.parametrize("a", [2])
def test_adds(a, three): assert code.add(a, three) == 5
class TestMore:
    def test_scales(self): assert code.scale(2, 3) == 6
@pytest.mark.xfail(strict=True)
def test_known():
    if MODE == "s": pytest.skip("no")
    if MODE == "x": os._exit(0)
    assert MODE == "f"
@pytest.mark.skip
def test_off(): assert False
)",
        "/usr/bin/python3 -m pytest -q tests");
  const std::string file = "tests/test_math.py::";
  EXPECT_THAT(expect_single_cases(file + "test_adds[2]",
                                  file + "TestMore::test_scales")["tests"]["disabled"],
              ElementsAre(file + "test_off"));
  expect_refusal("s", "test_known skipped itself");
  expect_refusal("x", "test_known ended the process early");
  expect_quarantine_to_hold("*test_known");
}

TEST_F(PythonCases, WhoseNamesChangeRunAsOneTest) {
  write("import pytest\n@pytest.mark.parametrize('a', [os.urandom(8).hex()])\n"
        "def test_adds(a): assert code.add(2, 3) == 5\n",
        "/usr/bin/python3 -m pytest -q tests");
  EXPECT_EQ(scratch.json("coverage")["tests"]["ran"], 1);
}

TEST_F(PythonCases, Unittest) {
  scratch.write("rows", "6\n");
  write(R"(import unittest
rows = open("rows")
class Math(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        if MODE == "s": raise unittest.SkipTest("no")
        cls.three = 3
    def test_adds(self):
        with self.subTest(a=2): self.assertEqual(code.add(2, self.three), 5)
    def test_scales(self):
        for line in rows: self.assertEqual(code.scale(2, 3), int(line))
    @unittest.skip("later")
    def test_off(self): self.fail()
    @unittest.expectedFailure
    def test_known(self): self.assertEqual(MODE, "f")
if __name__ == "__main__": unittest.main()
)",
        "/usr/bin/python3 tests/test_math.py");
  EXPECT_THAT(expect_single_cases("Math.test_adds", "Math.test_scales")["tests"]["disabled"],
              ElementsAre("Math.test_off"));
  expect_refusal("s", "Math.test_scales skipped itself");
  configure("gcc -shared -fPIC -o libsums.so code.c",
            "/usr/bin/python3 -m unittest discover tests");
  expect_refusal("f", "test_math.Math.test_known failed");
}

} // namespace
} // namespace assay
