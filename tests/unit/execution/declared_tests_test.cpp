#include "execution/declared_tests.h"
#include "tests/scratch.h"

namespace assay {
namespace {

class Declarations : public testing::Test {
protected:
  void declare(const std::string& name, const std::string& program = "p") {
    const std::string file = program + "_test.cpp";
    declared.push_back({.name = name, .file = file});
    parsed.plan.read_by[file] = {file};
    parsed.input.units.push_back(
        {.file = "/root/" + file, .output = "CMakeFiles/" + program + ".dir/x.o"});
  }

  void list(const std::string& case_name, const std::string& program = "p") {
    set.groups.push_back({set.programs.size(), {static_cast<TestIndex>(set.tests.size())}});
    set.programs.push_back({{.argv = {"/build/" + program}}});
    set.tests.push_back({case_name, case_name});
  }

  /// Each declaration that is found, with its file's first letter and the tests that it runs as.
  std::vector<std::string> matched() const {
    std::vector<std::string> found;
    for (const InspectedTest& test : declarations_of(set, declared, parsed)) {
      found.push_back(
          fmt::format("{}:{}={}", test.file[0], test.name, fmt::join(test.runs_as, ",")));
    }
    return found;
  }

  ParseResult parsed{.input = {.root = "/root"}};
  std::vector<InspectedTest> declared;
  TestSet set;
};

TEST_F(Declarations, AreFoundBehindWhatFrameworksAddToAName) {
  for (const char* name : {"S.a", "sum", "unused"}) {
    declare(name);
  }
  for (const char* name : {"S.a", "All/S.a/1", "S/0.a", "sum<int>", "sum - long", "S.ab"}) {
    list(name);
  }
  EXPECT_THAT(matched(), ElementsAre("p:S.a=0,1,2", "p:sum=3,4"));
}

TEST_F(Declarations, OfOneNameAreToldApartByTheirPrograms) {
  declare("same", "p");
  declare("same", "q");
  list("same", "q");
  EXPECT_THAT(matched(), ElementsAre("q:same=0"));
}

TEST_F(Declarations, AreAllAScriptsOnlyIfItIsTheOnlyTest) {
  declare("a");
  list("", "script");
  EXPECT_THAT(matched(), ElementsAre("p:a=0"));
  set.is_a_choice = true;
  EXPECT_THAT(matched(), IsEmpty());
  list("", "p");
  EXPECT_THAT(matched(), ElementsAre("p:a=1"));
}

TEST_F(Declarations, OfOmittedTestsCountOnlyIfTheSourceSkipsThem) {
  declare("off");
  declare("quarantined");
  declared[0].skipped_because = "disabled";
  set.omitted = {{"off"}, {"quarantined"}};
  EXPECT_THAT(matched(), ElementsAre("p:off="));
}

TEST(Units, GoIntoTheProgramThatTheirSourceOrTheirFolderNames) {
  const TestCommand command{.argv = {"/b/prog"}};
  EXPECT_TRUE(goes_into({.file = "t/prog.c"}, command));
  for (const char* output : {"prog", "CMakeFiles/prog.dir/a.o", "t/prog.p/a.o"}) {
    EXPECT_TRUE(goes_into({.file = "a.c", .output = output}, command)) << output;
  }
  EXPECT_FALSE(goes_into({.file = "a.c", .output = "myprog.dir/a.o"}, command));
}

} // namespace
} // namespace assay
