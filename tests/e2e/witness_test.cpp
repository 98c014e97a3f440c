#include "support/text.h"
#include "tests/e2e/examples.h"
#include "tests/scratch.h"

namespace assay {
namespace {

std::set<std::string> witnessed(const Json& found) {
  std::set<std::string> ids;
  for (const Json& witness : found["witnesses"]) {
    ids.insert(witness["mutant"].get<std::string>());
  }
  return ids;
}

/// How the searches for a function's mutants ended: "found", or the end of the reason.
std::set<std::string> reasons_in(const Json& report, const std::string& function) {
  std::set<std::string> reasons;
  std::size_t searched = 0;
  for (const Json& mutant : report["mutants"]) {
    if (mutant.value("function", "") == function && mutant.contains("witness")) {
      ++searched;
      const std::string reason = mutant["witness"].value("reason", "found");
      reasons.insert(reason.substr(reason.find(": ") + 1));
    }
  }
  EXPECT_GT(searched, 0U) << function;
  return reasons;
}

void append(const Scratch& scratch, const std::string& file, const std::string& text) {
  scratch.write(file, read_file(scratch.root() / file) + text);
}

TEST(RetirementExample, TakesTheExamplesWeakSuiteToFullMarks) {
  const Scratch& scratch = example("retirement");
  const Json found = scratch.json("witness --suite weak -o tests/witness_test.cpp");
  EXPECT_GT(found["witnesses"].size(), 70U);
  const std::string file = read_file(scratch.root() / "tests/witness_test.cpp");
  EXPECT_THAT(file, HasSubstr("pins today's behaviour"));
  EXPECT_THAT(file, HasSubstr("  EXPECT_EQ(retirement::yearly_limit(50), 30000);\n"));
  EXPECT_LT(split(file, '{').size(), found["witnesses"].size()) << "tests should be merged";
  EXPECT_THAT(scratch.assay("show hardship-ignored").out,
              HasSubstr("EXPECT_EQ(retirement::after_penalty("));

  append(scratch, "CMakeLists.txt", "target_sources(weak_test PRIVATE tests/witness_test.cpp)\n");
  EXPECT_GE(scratch.json("run --suite weak")["score"]["percent"], 95);
}

TEST(Witness, HandlesEachKindOfSignatureAndPinsNothingUnsteady) {
  const Scratch scratch;
  scratch.copy("tests/witnessed");
  const Json found = scratch.json("witness --runs 2000 --seed 2 -o tests/witness_test.cpp");
  const Json report = scratch.json("report");
  for (const char* function :
       {"size_for", "is_wholesale", "half", "count_words", "is_digit", "divide", "checksum",
        "print_label", "Stock::has", "Stock::take", "Stock::boxes_for"}) {
    EXPECT_THAT(reasons_in(report, fmt::format("shop::{}", function)), ElementsAre("found"))
        << function;
  }
  for (const char* function : {"total", "cheapest", "is_coupon", "shout"}) {
    EXPECT_THAT(reasons_in(report, fmt::format("shop::{}", function)),
                UnorderedElementsAre("found", HasSubstr("only a sanitizer")))
        << function;
  }
  for (const char* function : {"lucky_number", "seconds_until", "ticket", "unset"}) {
    EXPECT_THAT(reasons_in(report, fmt::format("shop::{}", function)), testing::Each(Not("found")))
        << function;
  }
  EXPECT_THAT(reasons_in(report, "shop::first_byte"), ElementsAre(" it takes a 'std::FILE *'"));

  // The project builds the new file with every warning on, and without sanitizers.
  const std::map<std::string, std::string> after = statuses(scratch.json("run"));
  for (const std::string& id : witnessed(found)) {
    EXPECT_THAT(after.at(id), testing::AnyOf("killed", "timeout")) << id;
  }
}

class SmallWitness : public testing::Test {
protected:
  SmallWitness() {
    scratch.write("code.h",
                  "struct list;\nint clamp(int value);\nstruct list* list_new(int first);\n"
                  "int list_first(const struct list* list);\nvoid list_free(struct list* "
                  "list);\nchar* twice(char letter);\n");
    scratch.write("code.c", R"(#include "code.h"
#include <stdlib.h>
struct list { int first; };
int clamp(int value) {
  return value > 98 ? 99 : value;
}
struct list* list_new(int first) {
  struct list* list = (struct list*)malloc(sizeof *list);
  list->first = first + 7;
  return list;
}
int list_first(const struct list* list) { return list->first; }
void list_free(struct list* list) { free(list); }
static int square(int side) { return side * side; }
int (*const shapes[])(int) = {square};
)");
    scratch.write("test.c", "#include \"code.h\"\nint main(void) { return clamp(1) != 1; }\n");
    scratch.configure("$CC -o test code.c test.c");
  }

  std::string id_of(const std::string& original, const std::string& replacement) const {
    return mutant_with(scratch.json("list"), original, replacement)["id"];
  }

  Scratch scratch;
};

TEST_F(SmallWitness, FailsOnTheMutantWhenBothAreBuiltByHand) {
  const Json mutant = mutant_with(scratch.json("list"), "+", "-");
  const Json found = scratch.json("witness -o w.cpp " + mutant["id"].get<std::string>());
  ASSERT_EQ(found["witnesses"].size(), 1U);
  EXPECT_THAT(found["witnesses"][0]["test"].get<std::string>(),
              testing::AllOf(testing::StartsWith("TEST("), HasSubstr("list_free(")));
  const std::string test = "gcc -c code.c && g++ -o w w.o code.o -lgtest -lgtest_main && ./w";
  ASSERT_EQ(scratch.shell("g++ -c w.cpp").status, 0);
  EXPECT_EQ(scratch.shell(test).status, 0);
  scratch.write("code.c",
                replace_all(read_file(scratch.root() / "code.c"), "first + 7", "first - 7"));
  EXPECT_THAT(scratch.shell(test).out, HasSubstr("1 FAILED TEST"));
}

TEST_F(SmallWitness, IsPlainCForACProjectAndRunsByThePrintedSteps) {
  append(scratch, "code.h",
         "enum side { LEFT, RIGHT };\nstruct box { double width; enum side side; };\n"
         "struct box grow(struct box box, const int* by, int count);\n"
         "void upper(char* text, unsigned size);\n");
  append(scratch, "code.c",
         "struct box grow(struct box box, const int* by, int count) {\n"
         "  if (count > 0) box.width += by[0];\n  return box;\n}\n"
         "void upper(char* text, unsigned size) { if (size > 0) text[0] &= 95; }\n");
  const std::string ids =
      fmt::format("{} {} {}", id_of("+", "-"), id_of("+=", "-="), id_of("&=", "|="));
  const std::string printed = scratch.assay("witness -o witnesses.c " + ids).out;
  ASSERT_THAT(printed, HasSubstr("3 of 3 mutants"));
  EXPECT_THAT(read_file(scratch.root() / "witnesses.c"),
              HasSubstr("WITNESS(WitnessListNew, ListFirstGives7)"));
  const std::size_t start = printed.find("cc -std");
  const std::string steps = printed.substr(start, printed.find('\n', start) - start);
  const Ran ran = scratch.shell(replace_all(steps, "cc ", "cc -Wall -Wextra -Werror "));
  EXPECT_EQ(ran.status, 0) << ran.err;
  scratch.write("code.c", replace_all(read_file(scratch.root() / "code.c"), "+= by", "-= by"));
  EXPECT_THAT(scratch.shell(steps).out, HasSubstr("FAILED: is_near(result.width"));
}

TEST_F(SmallWitness, OverrulesAJudgmentAndNeverMakesOne) {
  const std::string wrong = id_of("+", "-");
  const std::string right = id_of("98", "99");
  for (const std::string& id : {wrong, right}) {
    ASSERT_EQ(scratch.assay(fmt::format("judge {} --equivalent --reason same", id)).status, 0);
  }
  scratch.json("run --no-proofs");
  const Ran ran = scratch.assay(fmt::format("witness --runs 500 {} {}", wrong, right));
  EXPECT_THAT(ran.err, HasSubstr("a judgment is overruled: " + wrong));
  EXPECT_THAT(ran.out, HasSubstr("No witness in 500 inputs"));
  EXPECT_EQ(statuses(scratch.json("report")).at(wrong), "no_coverage");
  EXPECT_EQ(statuses(scratch.json("run --no-proofs")).at(wrong), "no_coverage");
  EXPECT_THAT(scratch.assay("report --format markdown").out, HasSubstr("```cpp\nWITNESS("));
  scratch.assay("judge --withdraw " + right);
  EXPECT_EQ(statuses(scratch.json("report")).at(right), "survived");
}

TEST_F(SmallWitness, CallsAStaticFunctionOnlyWhenItMayIncludeTheSource) {
  const std::string id = id_of("*", "/");
  EXPECT_EQ(scratch.json("witness " + id)["without_witness"][0]["reason"],
            "signature not supported: no header declares it");
  const Json found = scratch.json("witness --include-sources --framework doctest " + id);
  EXPECT_THAT(found["file"].get<std::string>(),
              testing::AllOf(HasSubstr("#include \"code.c\""), HasSubstr("  CHECK(square(")));
}

TEST_F(SmallWitness, SaysSoIfItCannotLookAtAResult) {
  append(scratch, "code.h", "void* after(int offset);\n");
  append(scratch, "code.c",
         "void* after(int offset) { static char bytes[8]; return &bytes[offset & 3]; }\n");
  const Json failure = scratch.json("witness --runs 100 " + id_of("3", "2"))["without_witness"][0];
  EXPECT_EQ(failure["search"], "unsupported");
  EXPECT_THAT(failure["reason"].get<std::string>(), HasSubstr("it returns a 'void *'"));
}

TEST_F(SmallWitness, GoesThroughAFuzzTargetAndIsTheSameForAnyNumberOfJobs) {
  scratch.environment["CC"] = "clang-" LLVM_MAJOR;
  append(scratch, "code.c", "int hidden(int byte) { return byte / 16; }\n");
  scratch.write("fuzz/target.c", R"(#include <stddef.h>
#include <stdlib.h>
int hidden(int byte);
int LLVMFuzzerTestOneInput(const unsigned char* data, size_t size) {
  if (size > 0 && hidden(data[0]) > 15) abort();
  return 0;
}
)");
  const std::string id = id_of("/", "*");
  const Json found = scratch.json("witness -j 2 " + id);
  ASSERT_EQ(found["witnesses"].size(), 1U);
  EXPECT_THAT(found["witnesses"][0]["test"].get<std::string>(), HasSubstr("fuzz_target(data, 1)"));
  fs::remove(scratch.root() / ".assay/witnesses.jsonl");
  EXPECT_EQ(scratch.json("witness -j 1 " + id), found);
}

TEST_F(SmallWitness, AddsOnlyToItsOwnFileAndRejectsBadInput) {
  const std::string before = "TEST(Mine, Holds) {}\n";
  scratch.write("w.txt", before);
  EXPECT_EQ(scratch.assay("witness -o w.txt").status, 2);
  EXPECT_EQ(read_file(scratch.root() / "w.txt"), before);

  const std::string command = "witness -o ../w.cpp " + id_of("+", "-");
  ASSERT_EQ(scratch.json(command)["witnesses"].size(), 1U);
  const std::string written = read_file(scratch.root() / "../w.cpp");
  const std::string edited = replace_all(written, ") {\n", ") {\n  // Confirmed.\n") + before;
  scratch.write("../w.cpp", edited);
  scratch.json(command);
  const std::string added = read_file(scratch.root() / "../w.cpp");
  EXPECT_THAT(added, testing::StartsWith(edited + "\n// Kills "));
  EXPECT_THAT(added, HasSubstr("No2) {"));
  for (const char* arguments :
       {"nothing", "--runs 0", "--framework unity", "-o no/such/folder.cpp"}) {
    EXPECT_EQ(scratch.assay(fmt::format("witness {}", arguments)).status, 2) << arguments;
  }
}

TEST(Witness, PinsNoPathOfTheWorkCopyAndJoinsACMakeProjectWithoutALibrary) {
  const Scratch scratch;
  scratch.write("code.h", "const char* where(int a);\nint add(int a, int b);\n");
  scratch.write("code.c", "#include \"code.h\"\nint add(int a, int b) { return a + b; }\n"
                          "const char* where(int a) { return a > 3 ? __FILE__ : \"\"; }\n");
  scratch.write("test.c", "#include \"code.h\"\nint main(void) { return *where(0); }\n");
  const std::string project = "cmake_minimum_required(VERSION 3.22)\nproject(p C)\n"
                              "add_executable(t code.c test.c)\nenable_testing()\n"
                              "add_test(NAME t COMMAND t)\n";
  scratch.write("CMakeLists.txt", project);
  const std::string printed = scratch.assay("witness --runs 200 -o witnesses.c").out;
  EXPECT_THAT(read_file(scratch.root() / "witnesses.c"), testing::Not(HasSubstr(".assay")));
  const std::size_t start = printed.find("  add_executable");
  ASSERT_NE(start, std::string::npos) << printed;
  scratch.write("CMakeLists.txt",
                project + printed.substr(start, printed.find("COMMAND witnesses)") + 18 - start));
  const Ran ran = scratch.shell("cmake -B ../out && make -C ../out witnesses && ../out/witnesses");
  EXPECT_EQ(ran.status, 0) << ran.err;
}

TEST(Witness, WritesInTheProjectsOwnFramework) {
  const Scratch scratch;
  scratch.write(
      "ratio.h",
      "#pragma once\ninline double ratio(double part, double whole) { return part / whole; }\n");
  scratch.write("test.cpp", "#define CATCH_CONFIG_MAIN\n#include <catch2/catch.hpp>\n#include "
                            "\"ratio.h\"\nTEST_CASE(\"runs\") { CHECK(ratio(1, 1) == 1); }\n");
  scratch.configure("g++ -fsyntax-only test.cpp && touch test");
  const Json found = scratch.json(
      "witness " + mutant_with(scratch.json("list"), "/", "*")["id"].get<std::string>());
  EXPECT_EQ(found["framework"], "catch2");
  EXPECT_THAT(found["file"].get<std::string>(), HasSubstr(" == Approx("));
}

} // namespace
} // namespace assay
