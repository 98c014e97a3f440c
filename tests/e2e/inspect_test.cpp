// `assay inspect`, with the real frameworks' headers.
#include "support/text.h"
#include "tests/scratch.h"

namespace assay {
namespace {

using testing::Pair;
using Place = std::pair<std::string, std::size_t>;

/// The word after each `mark` in the corpus's tests.
std::map<Place, std::string> labels_in(const fs::path& root, std::string_view mark) {
  std::map<Place, std::string> labels;
  for (const auto& entry : fs::directory_iterator(root / "tests")) {
    const std::string text = read_file(entry.path());
    std::size_t number = 0;
    for (const std::string_view line : split_lines(text)) {
      ++number;
      if (const std::size_t at = line.find(mark); at != std::string_view::npos) {
        labels[{relative_to(entry.path(), root), number}] = trim(line.substr(at + mark.size()));
      }
    }
  }
  return labels;
}

std::map<std::string, std::string> verdicts_in(const Json& result) {
  std::map<std::string, std::string> verdicts;
  for (const Json& test : result["tests"]) {
    verdicts[test["name"]] = test["verdict"];
  }
  return verdicts;
}

TEST(Labelled, NineInTenVacuousAssertionsAreFoundAndNoSoundOneIsBlamed) {
  const Scratch scratch;
  scratch.copy("tests/labelled");
  const Json result = scratch.json("inspect");
  const auto classes = labels_in(scratch.root(), "// is ");
  const auto verdicts = labels_in(scratch.root(), "// verdict ");
  std::set<Place> found;
  for (const Json& finding : result["findings"]) {
    if (finding["class"] == "vacuous") {
      const Place place{finding["file"], finding["line"]};
      EXPECT_EQ(classes.at(place), "vacuous") << finding;
      found.insert(place);
    }
  }
  const auto vacuous = static_cast<std::size_t>(
      std::ranges::count_if(classes, [](const auto& label) { return label.second == "vacuous"; }));
  EXPECT_GE(classes.size(), 150U);
  EXPECT_GE(10 * found.size(), 9 * vacuous);

  EXPECT_EQ(result["tests"].size(), verdicts.size());
  for (const Json& test : result["tests"]) {
    if (test["verdict"] != "ok") {
      EXPECT_EQ(test["verdict"], verdicts.at({test["file"], test["line"]})) << test["name"];
    }
  }
}

class Inspect : public testing::Test {
protected:
  Inspect() {
    scratch.write("code.h", "int add(int, int);\nint* get(int key);\nint* make(void);\n"
                            "#define TRACE(...) (void)0\n");
    scratch.write("code.c", "#include <stdlib.h>\nint add(int a, int b) {\n  return a + b;\n}\n"
                            "int* make(void) { return malloc(sizeof(int)); }\n");
    scratch.write("test.c", "#include \"code.h\"\n#include <assert.h>\n"
                            "void test_exact(void) { assert(add(2, 3) == 5); }\n"
                            "void test_itself(void) { int sum = add(2, 3); assert(sum == sum); }\n"
                            "void test_nothing(void) { add(2, 3); }\n"
                            "int main(void) { test_exact(); test_itself(); test_nothing(); }\n");
    scratch.configure("gcc -o test code.c test.c");
  }

  Scratch scratch;
};

TEST_F(Inspect, GivesEachFindingItsPlaceAndReasonWithoutRunningATest) {
  scratch.configure("gcc -o test code.c test.c", "false");
  const Json result = scratch.json("inspect");
  EXPECT_EQ(result["fidelity"], 0.5);
  EXPECT_THAT(verdicts_in(result),
              ElementsAre(Pair("test_exact", "ok"), Pair("test_itself", "vacuous"),
                          Pair("test_nothing", "empty")));
  const std::string text = scratch.assay("inspect").out;
  EXPECT_THAT(text, HasSubstr("test.c:4: vacuous: it compares a value with itself or its copy\n"));
  EXPECT_THAT(text, Not(HasSubstr("test_exact")));
  EXPECT_THAT(scratch.assay("inspect --all").out, HasSubstr("test.c:3: strict"));
}

TEST_F(Inspect, MinFidelityTakesAShareOrAPercentage) {
  for (const auto& [arguments, status] : {std::pair("inspect --min-fidelity 0.5", 0),
                                          {"inspect --min-fidelity 0.51", 1},
                                          {"inspect --min-fidelity 50", 0},
                                          {"inspect --min-fidelity 51", 1},
                                          {"inspect --min-fidelity 101", 2},
                                          {"inspect --min-fidelity 1 --only test_exact", 0},
                                          {"inspect --min-fidelity 0.1 --only test_nothing", 1},
                                          {"inspect --only no_such_test", 2},
                                          {"run --min-fidelity 0.5", 0},
                                          {"report --min-fidelity 0.6", 1}}) {
    EXPECT_EQ(scratch.assay(arguments).status, status) << arguments;
  }
  EXPECT_TRUE(scratch.json("inspect --only test_nothing")["fidelity"].is_null());
}

TEST_F(Inspect, SoundIdiomsAreNotBlamed) {
  scratch.write("test.cpp", R"(extern "C" {
#include "code.h"
}
#include <cassert>
#include <cstdio>
#include <cstdlib>
#define NEED(condition) if (!(condition)) throw 1
void test_dropped_argument() { TRACE("never", throw 1); }
void test_dropped_text() { TRACE("never"); }
void test_error_handling() {
  if (fopen("input", "r") == nullptr) throw 1;
  if (malloc(1) == nullptr) exit(1);
  assert(add(2, 3) == 5);
}
void test_lookup() { assert(get(7) != nullptr); }
void test_not_null() { NEED(make() != nullptr); }
void test_retries() {
  for (int tries = 0; true; ++tries) {
    assert(tries < 9);
    if (add(tries, 1) > 3) break;
  }
}
int main() {
  test_dropped_argument(); test_dropped_text(); test_error_handling(); test_lookup();
  test_not_null(); test_retries();
}
)");
  scratch.configure("gcc -c code.c && g++ -c test.cpp");
  const Json result = scratch.json("inspect");
  EXPECT_THAT(verdicts_in(result),
              ElementsAre(Pair("test_dropped_argument", "opaque"),
                          Pair("test_dropped_text", "empty"), Pair("test_error_handling", "ok"),
                          Pair("test_lookup", "ok"), Pair("test_not_null", "vacuous"),
                          Pair("test_retries", "ok")));
  EXPECT_EQ(result["classes"]["vacuous"], 1);
}

std::vector<std::string> classes_in(const Json& result) {
  std::vector<std::string> classes;
  for (const auto& [name, count] : result["classes"].items()) {
    classes.insert(classes.end(), count.get<std::size_t>(), name);
  }
  return classes;
}

TEST_F(Inspect, GradesCMocka) {
  scratch.write("test.c", R"(#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <cmocka.h>
#include "code.h"
static void adds(void** state) { assert_int_equal(add(2, 3), 5); assert_int_not_equal(add(1, 1), 0); }
static void nothing(void** state) { add(2, 3); }
static void makes(void** state) { assert_non_null(make()); }
int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(adds), cmocka_unit_test(nothing),
                                     cmocka_unit_test(makes)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
)");
  scratch.configure("gcc -o test code.c test.c -lcmocka");
  const Json result = scratch.json("inspect");
  EXPECT_THAT(verdicts_in(result),
              ElementsAre(Pair("adds", "ok"), Pair("makes", "vacuous"), Pair("nothing", "empty")));
  EXPECT_THAT(classes_in(result), ElementsAre("strict", "vacuous", "weak"));
}

TEST_F(Inspect, GradesBoostTest) {
  scratch.write("test.cpp", R"(#define BOOST_TEST_MODULE sums
#include <boost/test/unit_test.hpp>
#include "code.h"
BOOST_AUTO_TEST_CASE(adds) {
  BOOST_TEST(add(2, 3) == 5);
  BOOST_CHECK_GT(add(2, 3), 0);
  BOOST_CHECK_CLOSE(add(2, 3) * 1.0, 5.0, 20.0);
  BOOST_WARN(add(2, 3) == 5);
  BOOST_REQUIRE_NO_THROW(add(1, 1));
}
)");
  scratch.configure("gcc -c code.c && g++ -fsyntax-only -c test.cpp");
  const Json result = scratch.json("inspect");
  EXPECT_THAT(verdicts_in(result), ElementsAre(Pair("adds", "ok")));
  EXPECT_THAT(classes_in(result), ElementsAre("blurry", "contract", "strict", "vacuous", "weak"));
}

TEST_F(Inspect, KnowsAHomeMadeAssertionByWhatItDoes) {
  scratch.write("code.h", "int add(int, int);\nint* parse(const char*);\n");
  scratch.write("tests/harness.c", "int bad_count, failed;\n"
                                   "void holds(const char* what, int ok) { if (!ok) ++failed; }\n");
  scratch.write("test.c", R"(#include <stdio.h>
#include "code.h"
void holds(const char* what, int ok);
static int lfails;
#define same(a, b) do { if ((a) != (b)) ++lfails; } while (0)
#define NEED(x) do { if (!(x)) { puts("FAIL"); return; } } while (0)
#define GO(test) test()
static void check(int ok) { if (ok) return; printf("not ok\n"); }
static void counted(void) { same(add(2, 3), 5); same(2, 2); }
static void printed(void) { NEED(add(2, 3) > 0); NEED(parse("1") != NULL); }
static void checks(int ok, ...) { check(ok); }
static void sums(unsigned count) { if (!count) { puts("FAIL"); } }
static void called(void) { check(add(1, 1) == 2); checks(add(1, 2) == 3, "sum"); sums(1); }
static void elsewhere(void) { holds("sum", add(2, 2) == 4); }
int main(void) { GO(counted); GO(printed); GO(called); GO(elsewhere); return lfails; }
)");
  scratch.configure("gcc -c code.c test.c tests/harness.c");
  const Json result = scratch.json("inspect");
  EXPECT_THAT(verdicts_in(result), ElementsAre(Pair("called", "ok"), Pair("counted", "ok"),
                                               Pair("elsewhere", "ok"), Pair("printed", "ok")));
  EXPECT_THAT(classes_in(result),
              ElementsAre("contract", "strict", "strict", "strict", "strict", "vacuous", "weak"));
}

TEST_F(Inspect, GivesNoFidelityIfMostTestsAssertThroughAPointer) {
  scratch.write("test.c", R"(#include <assert.h>
int add(int, int);
void (*verdict)(int);
void test_seen(void) { assert(add(2, 3) == 5); }
void test_one(void) { verdict(add(1, 1)); }
void test_two(void) { verdict(add(2, 2)); }
int main(void) { test_seen(); test_one(); test_two(); }
)");
  scratch.configure("gcc -c code.c test.c");
  const Json result = scratch.json("inspect");
  EXPECT_EQ(verdicts_in(result).at("test_one"), "opaque");
  EXPECT_TRUE(result["fidelity"].is_null());
}

TEST_F(Inspect, KnowsAHarnessThatPassesItsStateAndComparesInAFunction) {
  scratch.write("tests/harness.h",
                "typedef struct T { int failed; } T;\n"
                "void add_case(void (*test)(T*));\n#define ADD_TEST(f) add_case(f)\n"
                "void ints_equal(T* t, int line, int expected, int actual);\n");
  scratch.write("tests/harness.c", "#include \"harness.h\"\n"
                                   "void ints_equal(T* t, int line, int a, int b) {\n"
                                   "  if (a == b) return;\n  t->failed = line;\n}\n"
                                   "void all(void);\nint main(void) { all(); }\n");
  scratch.write("tests/cases.c", "#include \"harness.h\"\nint add(int, int);\n"
                                 "void adds(T* t) { ints_equal(t, 3, 5, add(2, 3)); }\n"
                                 "void idles(T* t) { ints_equal(t, 4, 1, 1); }\n"
                                 "void all(void) { ADD_TEST(adds); ADD_TEST(idles); }\n");
  scratch.configure("gcc -c code.c tests/cases.c tests/harness.c");
  const Json result = scratch.json("inspect");
  EXPECT_THAT(verdicts_in(result),
              testing::IsSupersetOf({Pair("adds", "ok"), Pair("idles", "vacuous")}));
  EXPECT_THAT(classes_in(result), ElementsAre("strict", "vacuous"));
}

} // namespace
} // namespace assay
