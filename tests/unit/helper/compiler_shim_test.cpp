// The helper program in a compiler's place. The compiler is a script that prints its arguments.
#include "helper/compiler_line.h"
#include "support/text.h"
#include "tests/scratch.h"
#include "tests/unit/process/surroundings.h"

#include <csignal>

namespace assay {
namespace {

using testing::EndsWith;

class Shim : public testing::Test {
protected:
  void SetUp() override {
    fs::create_directory(root / "tools");
    fs::create_symlink(ASSAY_BINARY_DIR "/tools/assay_helper", root / "tools/helper");
    write_script(root / "bin/fake", R"(printf '%s\n' "$*"
while [ $# -gt 0 ]; do if [ "$1" = -o ]; then : >"$2"; fi; shift; done)");
    prepend_to(scratch.environment, "PATH", root / "bin");
    // An assay that scores these tests sets some for its own shim.
    std::erase_if(scratch.environment,
                  [](const auto& variable) { return variable.first.starts_with("ASSAY_"); });
    scratch.environment["ASSAY_COMPILER_LOG"] = root / "log";
  }

  Ran compile(const std::string& line) const {
    return scratch.shell("tools/helper compile " + line);
  }

  /// The arguments of each run of the compiler, with a runtime object's hash and draft as `#`.
  std::vector<std::string> instrument(const std::string& line) {
    scratch.environment["ASSAY_INSTRUMENT"] = "/s";
    const Ran ran = compile(line + R"( | sed -E 's/-[0-9a-f]{8}\.o(\.[0-9]+)?/-#/g')");
    const auto lines = split_lines(ran.out);
    return {lines.begin(), lines.end()};
  }

  static std::string record_of(const CompilerRun& run) {
    return fmt::format("{}\n{}", pack(run).size(), pack(run));
  }

  Scratch scratch;
  const fs::path root = scratch.root();
};

TEST_F(Shim, ExplainsItselfToAnyOtherCaller) {
  for (const char* arguments : {"", "compile", "supervisor more", "other", "other fake"}) {
    const Ran ran = scratch.shell(fmt::format("tools/helper {}", arguments));
    EXPECT_EQ(ran.status, 1) << arguments;
    EXPECT_EQ(ran.err, "This program is a part of assay, which starts it when needed.\n");
  }
}

TEST_F(Shim, AsASupervisorEndsQuietlyWithItsChannel) {
  const Ran ran = scratch.shell("tools/helper supervisor 3</dev/null");
  EXPECT_EQ(ran.status, 0);
  EXPECT_EQ(ran.err, "");
}

TEST_F(Shim, SilencesWarningsAndLogsEachRunAsItWasAskedFor) {
  const Ran ran = compile("ccache fake -c a.c");
  EXPECT_EQ(ran.status, 0);
  EXPECT_EQ(ran.out, "-c a.c -w\n");
  EXPECT_EQ(compile("false b.c").status, 1);
  EXPECT_EQ(read_file(root / "log"), record_of({{"fake", "-c", "a.c"}, root, false}) +
                                         record_of({{"false", "b.c"}, root, true}));
}

TEST_F(Shim, NeedsNoLogButFailsIfItCannotWriteOne) {
  scratch.environment.erase("ASSAY_COMPILER_LOG");
  EXPECT_EQ(compile("fake a.c").status, 0);
  scratch.environment["ASSAY_COMPILER_LOG"] = "no/log";
  const Ran ran = compile("fake a.c");
  EXPECT_EQ(ran.status, 1);
  EXPECT_EQ(ran.err, "assay: cannot write no/log: No such file or directory\n");
}

TEST_F(Shim, EndsAsTheCompilerDoes) {
  write_script(root / "bin/failing", "exit 7");
  write_script(root / "bin/dying", "kill -TERM $$");
  EXPECT_EQ(compile("failing").status, 7);
  EXPECT_EQ(compile("dying a.c").status, 128 + SIGTERM);
  const Ran ran = compile("./missing a.c");
  EXPECT_EQ(ran.status, 127);
  EXPECT_EQ(ran.err, "./missing: No such file or directory\n");
}

TEST_F(Shim, KeepsWhatTheCompilerStartsFromComingBack) {
  write_script(root / "bin/telling", "echo ${ASSAY_HELPER-unset}");
  EXPECT_EQ(scratch.shell("ASSAY_HELPER=tools/helper tools/helper compile telling").out, "unset\n");
}

TEST_F(Shim, LeavesQuestionsAndConfigureChecksAlone) {
  for (const char* arguments :
       {"--version", "-E a.c", "conftest.c", "a.o -o conftest", "CMakeTmp/a.c", "CMakeScratch/a.c",
        "CompilerIdCXX/a.cpp", "a.c meson-private/b.c"}) {
    EXPECT_EQ(compile(fmt::format("fake {}", arguments)).out, fmt::format("{}\n", arguments));
  }
  EXPECT_FALSE(fs::exists(root / "log"));
}

TEST_F(Shim, PutsThePreludeFirstInAnInstrumentedCompile) {
  EXPECT_THAT(instrument("fake -c a.c"),
              ElementsAre("-include tools/prelude.h -c a.c -w -Wno-narrowing -ftabstop=1"));
}

TEST_F(Shim, RaisesTheBracketDepthOfClangUnderAnyName) {
  fs::copy_file(root / "bin/fake", root / "bin/clang.sh");
  fs::create_symlink("clang.sh", root / "bin/alias");
  EXPECT_THAT(instrument("alias -c a.c"), ElementsAre(EndsWith("=1 -fbracket-depth=4096")));
  EXPECT_THAT(instrument("bin/alias -c a.c"), ElementsAre(EndsWith("=1 -fbracket-depth=4096")));
}

TEST_F(Shim, BuildsTheRuntimeOnceAndLinksItIn) {
  const auto building = [](const char* name) {
    return fmt::format(R"(-x c -std=gnu11 -O2 -w -I tools -c tools/{0}.c )"
                       R"(-fno-builtin -fno-stack-protector -DASSAY_BYTE_ORDER=1234 )"
                       R"(-DASSAY_STATE_FOLDER="\057\163" -fPIC -o tools/{0}-#)",
                       name);
  };
  const std::string link = "-include tools/prelude.h tools/points-# tools/fork_server-# "
                           "-Wl,--wrap=main -g a.o -w -Wno-narrowing -ftabstop=1";
  EXPECT_THAT(instrument("fake -g a.o"),
              ElementsAre(building("points"), building("fork_server"), link));
  EXPECT_THAT(instrument("fake -g a.o"), ElementsAre(link));
}

TEST_F(Shim, BuildsTheRuntimeAgainForAnotherMachine) {
  instrument("fake -shared a.o");
  EXPECT_THAT(instrument("fake -shared -m32 -g --target=arm --sysroot=/r a.o").at(0),
              EndsWith("-fPIC -m32 --target=arm --sysroot=/r -o tools/points-#"));
}

TEST_F(Shim, AddsAForkServerOnlyWhereItCanWrapMain) {
  for (const char* flag :
       {"-shared", "-nostartfiles", "-nostdlib", "-Wl,--wrap=main", "-Wl,--wrap,main"}) {
    EXPECT_THAT(instrument(fmt::format("fake {} a.o", flag)).back(),
                HasSubstr(fmt::format("prelude.h tools/points-# {} a.o", flag)));
  }
}

TEST_F(Shim, LinksTheCLibraryThatTheRuntimeNeeds) {
  EXPECT_THAT(instrument("fake -nostdlib a.o").back(), HasSubstr("a.o -w -lc "));
  EXPECT_THAT(instrument("fake -nodefaultlibs a.o").back(), HasSubstr("a.o -w -lc "));
}

TEST_F(Shim, FailsIfTheRuntimeDoesNotCompile) {
  scratch.environment["ASSAY_INSTRUMENT"] = "/s";
  const Ran ran = compile("false a.o");
  EXPECT_EQ(ran.status, 1);
  EXPECT_EQ(ran.err, "assay: false cannot compile assay's runtime\n");
}

} // namespace
} // namespace assay
