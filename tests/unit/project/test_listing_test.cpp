// The tests that CTest, Meson and the configuration's suites declare.
#include "project/ctest.h"
#include "suites/commands.h"
#include "suites/suites.h"
#include "tests/unit/project/building.h"

namespace assay {
namespace {

using Words = std::vector<std::string>;

/// From a JSON object that gives the properties of each test by its name.
std::map<std::string, TestCommand> listed(const std::string& text, const Environment& given = {}) {
  Json listing;
  const Json declared = Json::parse(text);
  for (const auto& [name, properties] : declared.items()) {
    Json test{{"name", name}};
    for (const auto& [key, value] : properties.items()) {
      test["properties"].push_back({{"name", key}, {"value", value}});
    }
    listing["tests"].push_back(test);
  }
  std::map<std::string, TestCommand> tests;
  for (const TestCommand& test : read_ctest_listing(listing, given)) {
    tests[test.name] = test;
  }
  return tests;
}

TEST(Ctest, ReadsThePropertiesOfATest) {
  auto tests = listed(R"({"plain": {"DEPENDS": "not a list"}, "full": {
    "WORKING_DIRECTORY": "/d", "WILL_FAIL": true, "TIMEOUT": 2.5, "DISABLED": true,
    "PASS_REGULAR_EXPRESSION": ["p"], "FAIL_REGULAR_EXPRESSION": ["f"],
    "SKIP_REGULAR_EXPRESSION": ["s"], "SKIP_RETURN_CODE": 7, "ENVIRONMENT": ["A=b=c", "odd"]}})");
  EXPECT_EQ(tests["full"].directory, "/d");
  EXPECT_EQ(tests["full"].rules,
            (PassRules{true, {"p"}, {"f"}, {"s"}, 7, false, std::nullopt, true}));
  EXPECT_EQ(tests["full"].timeout, 2.5);
  EXPECT_TRUE(tests["full"].disabled);
  EXPECT_EQ(tests["full"].environment, (Environment{{"A", "b=c"}}));
  EXPECT_EQ(tests.at("plain").directory, "");
  EXPECT_EQ(tests["plain"].rules, PassRules{.is_final = true});
  EXPECT_EQ(tests["plain"].timeout, 0);
  EXPECT_FALSE(tests["plain"].disabled);
}

TEST(Ctest, ModifiesTheEnvironment) {
  const std::vector<std::pair<Words, Environment>> cases{
      {{"A=set:x:y"}, {{"A", "x:y"}}},
      {{"A=unset:"}, {}},
      {{"A=set:x", "A=reset:"}, {{"A", "a"}}},
      {{"B=set:x", "B=reset:"}, {{"A", "a"}}},
      {{"A=string_append:x", "A=string_prepend:y"}, {{"A", "yax"}}},
      {{"A=path_list_append:x", "A=path_list_prepend:y"}, {{"A", "y:a:x"}}},
      {{"A=cmake_list_append:x", "A=cmake_list_prepend:y"}, {{"A", "y;a;x"}}},
      {{"B=path_list_append:x"}, {{"A", "a"}, {"B", "x"}}},
      {{"A=set", "odd"}, {{"A", "a"}}}};
  for (const auto& [entries, expected] : cases) {
    Json tests;
    tests["t"]["ENVIRONMENT_MODIFICATION"] = entries;
    EXPECT_EQ(listed(tests.dump(), {{"A", "a"}})["t"].environment, expected) << entries[0];
  }
}

TEST(Ctest, PutsFixturesAroundTheirUsersInnermostFirstOut) {
  auto tests = listed(R"({
    "db up": {"FIXTURES_SETUP": ["db"]}, "db down": {"FIXTURES_CLEANUP": ["db"]},
    "app up": {"FIXTURES_SETUP": ["app"], "FIXTURES_REQUIRED": ["db"]},
    "app down": {"FIXTURES_CLEANUP": ["app"]},
    "off": {"FIXTURES_SETUP": ["db"], "FIXTURES_CLEANUP": ["db"], "DISABLED": true},
    "unused down": {"FIXTURES_CLEANUP": ["app"], "DISABLED": true},
    "use": {"FIXTURES_REQUIRED": ["app", "db"]}})");
  EXPECT_EQ(tests["use"].before, (Words{"db up", "app up"}));
  EXPECT_EQ(tests["use"].after, (Words{"app down", "db down"}));
  EXPECT_EQ(tests["db up"].after, Words{"db down"});
  EXPECT_EQ(tests["db down"].before, Words{"db up"});
  EXPECT_EQ(tests["db down"].after, Words());
}

TEST(Ctest, FollowsDependenciesThatExistEvenInACircle) {
  auto tests = listed(R"({"a": {}, "b": {"DEPENDS": ["c", "unknown"]}, "c": {"DEPENDS": ["d"]},
                          "d": {"DEPENDS": ["b"]}})");
  EXPECT_EQ(tests["b"].before, (Words{"d", "c"}));
}

using Listing = Building;

TEST_F(Listing, AsksCTestInEachOutermostFolderThatHasTests) {
  fake("ctest",
       R"(printf 'noise {x}\n{\n"tests": [{"name": "%s", "command": ["p"]}]}' ${PWD##*/})");
  for (const char* name : {"a", "a/inner", "deep/b", "CMakeFiles", "_deps"}) {
    scratch.write(fmt::format("{}/CTestTestfile.cmake", name), "");
  }
  scratch.write("file", "");
  fs::create_symlink("a", root / "link");
  open(BuildKind::make);
  copy->sync();
  write_file(source / "CMakeFiles/CTestTestfile.cmake", "");
  const std::vector<TestCommand> tests = system->tests();
  ASSERT_EQ(tests.size(), 2U);
  EXPECT_EQ(tests[0].name, "a");
  EXPECT_EQ(tests[1].name, "b");
  EXPECT_EQ(tests[1].argv, Words{"p"});
  EXPECT_EQ(tests[1].environment, neutral_environment());
  EXPECT_THAT(calls(), Contains("ctest --show-only=json-v1").Times(2));
}

TEST_F(Listing, QuotesWhatCTestPrintsInPlaceOfJson) {
  fake("ctest", "seq 11");
  scratch.write("CTestTestfile.cmake", "");
  EXPECT_EQ(complaint(ExitCode::failed, [&] { list_ctest_tests(root, "", runner); }),
            fmt::format("CTest's list of the tests in {} is not JSON:\n{}", root.string(),
                        quote_tail("2\n3\n4\n5\n6\n7\n8\n9\n10\n11", 10)));
}

class MesonListing : public Building {
protected:
  std::vector<TestCommand> tests_from(const std::string& listing, const std::string& log = "") {
    fake("meson", "cat listing");
    open(BuildKind::meson);
    copy->sync();
    write_file(build / "listing", listing);
    write_file(build / "meson-logs/assay-false.json", log);
    return system->tests();
  }
};

TEST_F(MesonListing, ReadsWhatMesonIntrospects) {
  const ScopedVariable unset("MALLOC_PERTURB_", std::nullopt);
  const auto tests = tests_from(R"([
    {"name": "a", "cmd": ["p", "x"], "workdir": "/d", "timeout": 30, "env": {"A": "1"}},
    {"name": "b", "cmd": [], "workdir": null, "timeout": -1, "env": {"MALLOC_PERTURB_": "0"}},
    {"name": "c", "cmd": [], "workdir": null, "env": {}}])");
  EXPECT_EQ(calls().at(0), "meson introspect --tests ~/build");
  ASSERT_EQ(tests.size(), 3U);
  EXPECT_EQ(tests[0].name, "a");
  EXPECT_EQ(tests[0].argv, (Words{"p", "x"}));
  EXPECT_EQ(tests[0].directory, "/d");
  EXPECT_EQ(
      tests[0].rules,
      (PassRules{.skip_status = 77, .may_crash = true, .fatal_status = 99, .is_final = true}));
  EXPECT_EQ(tests[0].timeout, 30);
  EXPECT_EQ(value_in(tests[0].environment, "A"), "1");
  EXPECT_EQ(value_in(tests[0].environment, "MALLOC_PERTURB_"), "165");
  EXPECT_EQ(value_in(tests[1].environment, "MALLOC_PERTURB_"), "0");
  EXPECT_EQ(tests[1].directory, build.string());
  EXPECT_EQ(tests[1].timeout, 0);
  EXPECT_EQ(tests[2].timeout, 0);
}

TEST_F(MesonListing, LearnsTheTestsAndExpectedFailuresFromARunThatStartsNoTest) {
  Json listing;
  for (const char* name : {"a", "b", "c", "d", "excluded"}) {
    listing.push_back(
        {{"name", name}, {"cmd", {"p"}}, {"workdir", nullptr}, {"env", Json::object()}});
  }
  std::string log;
  for (const auto& [name, result] : {std::pair("d", "FAIL"),
                                     {"a", "EXPECTEDFAIL"},
                                     {"project:suite / b", "EXPECTEDFAIL"},
                                     {"project:c", "EXPECTEDFAIL"}}) {
    log +=
        Json{
            {"name", name}, {"result", result}, {"command", {"false", "p"}}, {"env", {{"A", name}}}}
            .dump() +
        "\n";
  }
  Words found;
  for (const TestCommand& test : tests_from(listing.dump(), log)) {
    found.push_back(
        fmt::format("{} {} {}", test.name, test.rules.will_fail, test.environment.at("A")));
  }
  EXPECT_EQ(found,
            (Words{"d false d", "a true a", "b true project:suite / b", "c true project:c"}));
  EXPECT_EQ(calls().back(),
            "meson test --no-rebuild --num-processes=1 --wrapper false --logbase assay");
}

class OneTest : public BuildSystem {
public:
  std::vector<Unit> prepare() override { return {}; }
  BuildResult build() override { return {}; }
  BuildResult rebuild(BuildRunner& /*runner*/) override { return {}; }
  std::vector<TestCommand> tests() override { return {{.name = fmt::format("ask {}", ++asked_)}}; }
  bool declares_tests() override { return true; }
  std::map<fs::path, std::vector<fs::path>> programs() override { return {}; }

private:
  int asked_ = 0;
};

class Suites : public testing::Test {
protected:
  TestCommand command_of(const std::string& command, const std::string& results = "") {
    return resolve_suites({}, {{.suites = {{"unit", command, {}, results}}}, copy}, system)
        .at(0)
        .commands.at(0);
  }

  Scratch scratch;
  const Inventory inventory;
  const WorkCopy copy{scratch.root() / "copy", scratch.root(), inventory, ""};
  OneTest system;
};

TEST(SuiteNames, MustBeDeclared) {
  const Config config{.suites = {{"unit"}, {"slow"}}};
  const auto check = [](const Config& declared, const Words& names) {
    return complaint(ExitCode::bad_input, [&] { check_suite_names(declared, names); });
  };
  EXPECT_EQ(check(config, {"slow", "unit"}), "");
  EXPECT_EQ(check(config, {"slow", "units"}), "assay.toml has no suite named 'units'. Did you mean "
                                              "'unit'?\nIts suites are: unit, slow.");
  EXPECT_EQ(check({}, {"a"}), "assay.toml has no suite named 'a'.\nDeclare it with [[suite]].");
}

TEST_F(Suites, NameTheFoldersOfTheWorkCopy) {
  fs::create_directories(copy.build());
  const TestCommand plain =
      assay::command_of({.command = "sh @source@/t @build@", .directory = "@build@/a"}, copy);
  EXPECT_EQ(plain.argv, (Words{"sh", copy.source() / "t", copy.build()}));
  EXPECT_EQ(plain.directory, copy.build() / "a");
  EXPECT_EQ(assay::command_of({.command = "t", .directory = "data"}, copy).directory,
            copy.source() / "data");
}

TEST_F(Suites, AreTheBuildSystemsTestsByDefault) {
  const std::vector<Suite> suites = resolve_suites({}, {{}, copy}, system);
  ASSERT_EQ(suites.size(), 1U);
  EXPECT_EQ(suites[0].commands.at(0).name, "ask 1");
}

TEST_F(Suites, AreChosenByNameAndShareOneListing) {
  const Config config{
      .suites = {{"skipped"}, {"own", "run", {"f"}}, {"a", "", {"g"}}, {"b", "", {"h"}}}};
  Words found;
  for (const Suite& suite : resolve_suites({"b", "a", "own"}, {config, copy}, system)) {
    found.push_back(join({suite.name, suite.commands.at(0).name, suite.filters.at(0)}, ","));
  }
  EXPECT_EQ(found, (Words{"own,own,f", "a,ask 1,g", "b,ask 1,h"}));
}

TEST_F(Suites, UseAShellOnlyWhereTheCommandNeedsOne) {
  EXPECT_EQ(command_of("run --a=1 'b c'").argv, (Words{"run", "--a=1", "b c"}));
  const TestCommand with_variables = command_of("A=1 B=@source@/x run a");
  EXPECT_EQ(with_variables.argv, (Words{"run", "a"}));
  EXPECT_EQ(with_variables.environment.at("A"), "1");
  EXPECT_EQ(with_variables.environment.at("B"), copy.source() / "x");
  Words commands{"PATH=. run", "A='1 2' run", "A=1 run | cat", "cd sub", "exec run", " "};
  for (const char special : std::string_view("|&;<>()$`*?~\n")) {
    commands.push_back(fmt::format("run a{}b", special));
  }
  for (const std::string& command : commands) {
    EXPECT_EQ(command_of(command).argv, (Words{"/bin/sh", "-c", command}));
  }
}

TEST_F(Suites, RunWhereTheFirstFileThatTheyNameIs) {
  EXPECT_EQ(command_of("run").directory, copy.source().string());
  write_script(copy.source() / "script", "");
  write_file(copy.source() / "both", "");
  write_file(copy.build() / "both", "");
  EXPECT_EQ(command_of("run").directory, copy.build().string());
  EXPECT_EQ(command_of("both script").directory, copy.build().string());
  EXPECT_EQ(command_of("/bin/sh script both").directory, copy.source().string());
  EXPECT_EQ(command_of("./script a").argv, (Words{copy.source() / "script", "a"}));
  EXPECT_EQ(command_of("./both").argv, Words{"./both"});
}

TEST_F(Suites, ReadResultsFromTheOutputFromAFileOrNotAtAll) {
  const auto results = [&](const char* setting) {
    const TestCommand command = command_of("run", setting);
    return std::pair(command.reads_results, command.results_file);
  };
  EXPECT_EQ(results(""), std::pair(true, std::string()));
  EXPECT_EQ(results("./r.xml"), std::pair(true, (copy.source() / "r.xml").string()));
  EXPECT_EQ(results("none"), std::pair(false, std::string()));
  EXPECT_EQ(command_of("run").environment, neutral_environment());
}

} // namespace
} // namespace assay
