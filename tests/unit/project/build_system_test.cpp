// Configuring and building with CMake, Meson and the user's own command.
#include "tests/unit/project/building.h"

namespace assay {
namespace {

using testing::EndsWith;
using testing::StartsWith;

constexpr const char* database = R"([{"directory": "/no", "command": "cc -c a.c"}])";

class CMakeProject : public Building {
protected:
  void SetUp() override { fake("cmake"); }

  bool configures() {
    open(BuildKind::cmake).prepare();
    return !calls().empty();
  }

  /// As CMake's file API describes it. The program is `<name>.exe`.
  void add_target(const std::string& name, const Json& more = Json::object()) const {
    const std::string program = name + ".exe";
    Json target{{"name", name}, {"type", "EXECUTABLE"}, {"nameOnDisk", program}};
    target["artifacts"][0]["path"] = program;
    target["sources"][0]["path"] = name + ".c";
    target.update(more);
    write_file(build / fmt::format(".cmake/api/v1/reply/target-{}.json", name), target.dump());
  }
};

TEST_F(CMakeProject, IsConfiguredWithTheUsersArgumentsFirst) {
  const std::string own = "-S ~/tree/project -B ~/build --no-warn-unused-cli "
                          "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON";
  open(BuildKind::cmake).prepare();
  EXPECT_EQ(calls(), Words{"cmake " + own});
  EXPECT_TRUE(fs::exists(build / ".cmake/api/v1/query/codemodel-v2"));
  EXPECT_TRUE(system->tracks_headers());
  project.config.build = {.cmake_args = {"-DA=1"}, .preset = "dev"};
  scratch.write("CMakeLists.txt", "");
  write_file(build / "compile_commands.json", database);
  EXPECT_EQ(open(BuildKind::cmake).prepare().at(0).file, "/no/a.c");
  EXPECT_EQ(calls().at(0), "cmake --preset dev -DA=1 " + own);
}

TEST_F(CMakeProject, IsConfiguredAgainUnlessOnlyMutatedSourcesWereEdited) {
  for (const char* name : {"a.c", "a.h", "a_test.c"}) {
    scratch.write(name, "new");
    EXPECT_TRUE(configures()) << name;
    EXPECT_FALSE(configures()) << name;
    scratch.write(name, "edited");
    EXPECT_EQ(configures(), std::string_view(name) != "a.c") << name;
    EXPECT_EQ(read_file(source / name), "edited");
    fs::remove(root / name);
    EXPECT_TRUE(configures()) << name;
  }
}

TEST_F(CMakeProject, ThatDoesNotConfigureIsRefusedAndLosesItsCache) {
  fake("cmake", "echo noise; echo CMake Error at $PWD/CMakeLists.txt; exit 1");
  open(BuildKind::cmake);
  write_file(build / "CMakeCache.txt", "");
  EXPECT_EQ(complaint(ExitCode::refused, [&] { system->prepare(); }),
            fmt::format("the project does not configure, without any mutant:\n"
                        "    | CMake Error at CMakeLists.txt\n"
                        "The whole output is in {}/.assay/build.log.\n"
                        "Fix the build, or give it what it needs under [build] in assay.toml.",
                        root.string()));
  EXPECT_THAT(read_file(root / ".assay/build.log"), StartsWith("noise\n"));
  EXPECT_FALSE(fs::exists(build / "CMakeCache.txt"));
}

TEST_F(CMakeProject, UsesTheFirstConfigurationOnlyIfTheGeneratorHasSeveral) {
  fake("ctest", R"(printf '{\n}')");
  configures();
  write_file(build / "CTestTestfile.cmake", "");
  const auto calls_with = [&](const std::string& generator) {
    write_file(build / "CMakeCache.txt", "CMAKE_GENERATOR:INTERNAL=" + generator +
                                             "\nCMAKE_CONFIGURATION_TYPES:STRING=Debug;Release\n");
    EXPECT_TRUE(system->build().succeeded());
    system->tests();
    return calls();
  };
  EXPECT_EQ(calls_with("Ninja"), (Words{"cmake --build ~/build --parallel 3 --target all",
                                        "ctest --show-only=json-v1", "ctest --show-only"}));
  EXPECT_EQ(calls_with("Ninja Multi-Config"),
            (Words{"cmake --build ~/build --parallel 3 --config Debug --target all",
                   "ctest -C Debug --show-only=json-v1", "ctest -C Debug --show-only"}));
}

TEST_F(CMakeProject, BuildsAndRemembersTestProgramsThatTheDefaultBuildLeavesOut) {
  configures();
  for (const char* name : {"a", "b", "c", "built", "unused", "ab"}) {
    add_target(name);
  }
  add_target("library", {{"type", "SHARED_LIBRARY"}});
  write_file(build / ".cmake/api/v1/reply/target-broken.json", "[");
  write_file(build / "built.exe", "");
  write_file(build / "sub/CTestTestfile.cmake",
             R"("/x/a.exe" "b.exe" "/x/c[1]_include.cmake" "built.exe" "library.exe" )"
             R"("/x/unused.exe.txt" "an_unused.exe" "/x/unused" "xab[1]_include")");
  system->build();
  EXPECT_THAT(calls(), ElementsAre(EndsWith("--target all"), EndsWith("--target all a b c")));
  add_target("late");
  write_file(build / "CTestTestfile.cmake", R"("late.exe")");
  system->build();
  EXPECT_THAT(calls(), ElementsAre(EndsWith("--target all a b c")));

  for (const char* program : {"a.exe", "b.exe", "c.exe", "late.exe"}) {
    write_file(build / program, "");
  }
  fs::remove(build / ".cmake/api/v1/reply/target-b.json");
  configures();
  system->build();
  EXPECT_THAT(calls(), ElementsAre(EndsWith("--target all a c")));
}

TEST_F(CMakeProject, BuildsNothingMoreAfterAFailure) {
  configures();
  add_target("a");
  write_file(build / "CTestTestfile.cmake", R"("a.exe")");
  fake("cmake", "exit 1");
  EXPECT_FALSE(system->build().succeeded());
  EXPECT_THAT(calls(), ElementsAre(EndsWith("--parallel 3 --target all"),
                                   EndsWith("--parallel 1 --target all")));
}

TEST_F(CMakeProject, KnowsTheSourcesOfProgramsThatAreOnlyTests) {
  configures();
  for (const char* name : {"a", "b", "tool", "suffix"}) {
    add_target(name);
  }
  add_target("installed", {{"install", true}});
  add_target("library", {{"type", "SHARED_LIBRARY"}});
  write_file(build / ".cmake/api/v1/reply/other.json",
             R"({"type": "EXECUTABLE", "nameOnDisk": "a.exe", "sources": [{"path": "no.c"}]})");
  write_file(build / "other.cmake", R"(add_test(t "tool.exe"))");
  write_file(build / "CTestTestfile.cmake",
             R"(add_test(t "/x/a.exe") add_test(t "b.exe") add_test(t "/x/tool.exe" "argument")
                add_test(t "tool.exe" "argument") add_test(t "/x/my_suffix.exe")
                add_test(t "installed.exe") add_test(t "library.exe"))");
  EXPECT_THAT(system->sources_of_test_programs(), ElementsAre("a.c", "b.c"));
}

using MesonProject = Building;

TEST_F(MesonProject, IsSetUpOnceAndReconfiguredAfterAChange) {
  fake("meson");
  project.config.build.meson_args = {"-Da=1"};
  open(BuildKind::meson).prepare();
  EXPECT_EQ(calls(), Words{"meson setup -Da=1 ~/build ~/tree/project"});
  write_file(build / "build.ninja", "");
  write_file(build / "compile_commands.json", database);
  EXPECT_EQ(open(BuildKind::meson).prepare().at(0).file, "/no/a.c");
  EXPECT_THAT(calls(), IsEmpty());
  scratch.write("a.c", "");
  open(BuildKind::meson).prepare();
  EXPECT_EQ(calls(), Words{"meson setup --reconfigure -Da=1 ~/build ~/tree/project"});
}

TEST_F(MesonProject, ThatDoesNotConfigureIsRefused) {
  fake("meson", "exit 1");
  EXPECT_THAT(complaint(ExitCode::refused, [&] { open(BuildKind::meson).prepare(); }),
              StartsWith("the project does not configure,"));
}

TEST_F(MesonProject, BuildsItsTestProgramsWhereTheyHaveATarget) {
  fake("ninja");
  open(BuildKind::meson);
  for (const char* rules : {"build all: phony\n", "build meson-test-prereq: phony\n"}) {
    write_file(build / "build.ninja", rules);
    EXPECT_TRUE(system->build().succeeded());
  }
  EXPECT_EQ(calls(), (Words{"ninja -j3 all", "ninja -j3 all meson-test-prereq"}));
}

class CommandProject : public Building {
protected:
  void SetUp() override {
    fake("cc");
    scratch.write("a.c", "");
    scratch.write("b.c", "");
  }

  /// The names of the units' files.
  Words prepare(const std::string& command) {
    project.config.build.command = command;
    Words files;
    for (const Unit& unit : open(BuildKind::make).prepare()) {
      files.push_back(fs::path(unit.file).filename());
    }
    return files;
  }
};

TEST_F(CommandProject, LearnsItsUnitsFromOneBuild) {
  const Words units{"a.c", "a.c", "a.c", "b.c"};
  EXPECT_EQ(prepare("cc -c a.c b.c gone.c; cc -c a.c -o pic.o; mkdir d; cd d; cc -c ../a.c"),
            units);
  EXPECT_EQ(prepare("false"), units);
  EXPECT_FALSE(system->tracks_headers());
  EXPECT_THAT(system->sources_of_test_programs(), IsEmpty());
}

TEST_F(CommandProject, IsBuiltAfreshAfterAChangeToCodeThatIsNoUnit) {
  const auto is_built_afresh = [&] {
    write_file(source / "product", "");
    prepare("cc -c a.c");
    return !fs::exists(source / "product");
  };
  prepare("cc -c a.c");
  for (const auto& [name, afresh] :
       {std::pair("a.c", false), std::pair("notes", false), std::pair("new.c", true),
        std::pair("a.h", true), std::pair("b.c", true)}) {
    scratch.write(name, "edited");
    EXPECT_EQ(is_built_afresh(), afresh) << name;
  }
  fs::remove(root / "b.c");
  EXPECT_TRUE(is_built_afresh());
}

TEST_F(CommandProject, KeepsTheUnitsOfEarlierAndFailedBuilds) {
  EXPECT_THAT(complaint(ExitCode::refused, [&] { prepare("cc -c a.c; false"); }),
              StartsWith("the project does not build,"));
  EXPECT_EQ(calls().size(), 2U); // The second time with one job.
  EXPECT_EQ(prepare("cc -c b.c"), (Words{"a.c", "b.c"}));
}

TEST_F(CommandProject, IsOutdatedByABuildThatWasCutShort) {
  runner.on_progress = [&](std::size_t) {
    if (fs::exists(source / "product")) {
      throw failure("cut short");
    }
  };
  project.config.build.command = ": >product; exec sleep 300";
  open(BuildKind::make);
  const BuildRecord record(*copy);
  runner.record = &record;
  EXPECT_EQ(complaint(ExitCode::failed, [&] { system->prepare(); }), "cut short");
  EXPECT_TRUE(record.is_outdated());
}

TEST_F(CommandProject, StartsAgainIfALeftOverMutantBreaksTheBuild) {
  prepare("cc -c a.c");
  copy->show({{"a.c", "mutant"}});
  scratch.write("b.c", "edited");
  EXPECT_EQ(prepare("test ! -s a.c && cc -c a.c"), Words{"a.c"});
}

TEST_F(CommandProject, ThatCompilesNothingIsRefused) {
  EXPECT_EQ(complaint(ExitCode::refused, [&] { prepare("true"); }),
            "'true' compiled no C or C++ file with GCC or Clang, so there is nothing to mutate.\n"
            "Check [build] command in assay.toml: it must build the code and its tests.");
}

TEST_F(CommandProject, RepeatsALinkThatTheCommandForgot) {
  prepare("cc a.c -o program");
  write_file(source / "program", "");
  set_modified(source / "program", 0);
  calls();
  project.config.build.command = "false";
  EXPECT_FALSE(open(BuildKind::make).build().succeeded());
  EXPECT_THAT(calls(), IsEmpty());
  project.config.build.command = "echo built";
  EXPECT_EQ(open(BuildKind::make).build().process.output, "built\n");
  EXPECT_EQ(calls(), Words{"cc a.c -o program -w"});
  fake("cc", "exit 1");
  EXPECT_FALSE(system->build().succeeded());
}

} // namespace
} // namespace assay
