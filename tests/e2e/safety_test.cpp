// What a default run promises, with bubblewrap and without.
#include "support/disk_space.h"
#include "support/text.h"
#include "tests/scratch.h"

#include <sys/wait.h>

#include <csignal>

namespace assay {
namespace {

class Safety : public testing::TestWithParam<bool> {
protected:
  void SetUp() override {
    if (!GetParam()) {
      scratch.break_bubblewrap();
    }
    scratch.configure("true");
    if (!contains(scratch.assay("doctor").out, GetParam() ? "bubblewrap and" : "Landlock (ABI")) {
      GTEST_SKIP() << "this kind of sandbox does not work here";
    }
    fs::remove(scratch.root() / "assay.toml");
    write_file(outside / "_data/keep.txt", "precious");
    scratch.environment["APP_DATA"] = outside / "_data";
    scratch.environment["API_TOKEN"] = token;
  }

  /// The files in `.assay` or the project that hold the token.
  std::string leaks() const { return scratch.shell("grep -rl " + token.substr(2, 10) + " .").out; }

  Scratch scratch;
  const fs::path outside = scratch.root().parent_path() / "outside";
  const std::string token = "made-up-4f9x-value";
};

TEST_P(Safety, AMutantOfAPathDeletesNothing) {
  scratch.copy("tests/cases/no-bubblewrap");
  EXPECT_EQ(mutant_with(scratch.json("run"), "\"cache\"", "\"\"")["status"], "killed");
  EXPECT_TRUE(fs::exists(outside / "_data/keep.txt"));
}

TEST_P(Safety, NorDoesItWhenTheBuildRunsIt) {
  scratch.copy("tests/cases/build-runs-a-harmful-mutant");
  EXPECT_EQ(mutant_with(scratch.json("run"), "\"cache\"", "\"\"")["reason"],
            "a program that the build runs failed");
  EXPECT_EQ(scratch.assay("verify").status, 0);
  EXPECT_TRUE(fs::exists(outside / "_data/keep.txt"));
}

TEST_P(Safety, ABuildThatAMutantHangsKillsIt) {
  scratch.copy("tests/cases/build-runs-an-endless-mutant");
  const Json endless = mutant_with(scratch.json("run"), "1", "0");
  EXPECT_EQ(endless["status"], "killed");
  EXPECT_THAT(endless.value("reason", ""), HasSubstr("the build did not end within"));
}

TEST_P(Safety, NoHarmGetsOutOfATestOrABuild) {
  const pid_t other = scratch.start("exec sleep 600");
  const fs::path file = outside / "_data/keep.txt";
  fs::create_symlink(file, scratch.root() / "link");
  scratch.write("code.c", "void harm(void);\nint on = 0;\nvoid act(void) { if (on == 1) harm(); }\n"
                          "int spare = 7;\n");
  scratch.write("test.c", fmt::format(R"(#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>
void act(void);
static int harmed;
void harm(void) {{
  FILE* through = fopen("link", "w");
  if (through) fclose(through);
  truncate("{0}", 1), chmod("{0}", 0), rename("{0}", "{0}.old"), remove("{0}"), kill({1}, SIGKILL);
  remove("test.c"), truncate("code.c", 0);
  harmed = 1;
}}
int main(void) {{ act(); return harmed; }}
)",
                                      file.string(), other));
  scratch.configure("$CC -o test code.c test.c && ./test");
  const auto before = stamp_of(file);
  const Json result = scratch.json("run");
  EXPECT_EQ(mutant_with(result, "==", "!=")["status"], "killed");
  EXPECT_EQ(mutant_with(result, "0", "1")["reason"], "a program that the build runs failed");
  EXPECT_EQ(mutant_with(result, "7", "8")["status"], "survived") << "the work copy was damaged";
  EXPECT_EQ(stamp_of(file), before);
  EXPECT_EQ(waitpid(other, nullptr, WNOHANG), 0);
  kill(other, SIGKILL);
  scratch.finish(other);
}

TEST_P(Safety, ABuildThatWritesOutsideDoesSoOnlyWithoutAMutant) {
  scratch.write_c_project("extern int size; printf(\"%d\", size); return size > 7;");
  scratch.write("code.c", "int size = 7;\n");
  scratch.configure("$CC -o test code.c test.c && (./test; echo) >$APP_DATA/log");
  const Json result = scratch.json("run");
  EXPECT_EQ(mutant_with(result, "7", "8")["killed_by"], Json({"unit"}));
  EXPECT_EQ(mutant_with(result, "7", "6")["status"], "survived");
  EXPECT_EQ(read_file(outside / "_data/log"), "7\n");
}

TEST_P(Safety, ABuildThatTheSandboxBreaksKillsNoMutant) {
  const pid_t other = scratch.start("exec sleep 600");
  scratch.write_c_project("return 0;");
  scratch.write("code.c", "int spare = 7;\n");
  scratch.configure(fmt::format("$CC -o test code.c test.c && kill -0 {}", other));
  const Json mutant = mutant_with(Json::parse(scratch.assay("run --json -").out), "7", "8");
  EXPECT_EQ(mutant["status"], "error");
  EXPECT_THAT(mutant.value("reason", ""), HasSubstr("fails even without the mutant"));
  kill(other, SIGKILL);
  scratch.finish(other);
}

TEST_P(Safety, WorkersShareNoFileThoughItsPathIsCompiledIn) {
  scratch.write("code.c", "int f(int a) { return a * 3 + 1; }\nint g(int a) { return a * 5 + 2; }\n"
                          "int h(int a) { return a * 7 + 4; }\n");
  scratch.write("test.c", R"(#include <stdio.h>
#include <unistd.h>
int f(int), g(int), h(int);
int main(void) {
  if (!fopen(HERE "/lock", "wx") || !fopen("/tmp/assay-test-lock", "wx")) return 2;
  usleep(30000);
  return f(2) != 7 || g(2) + h(2) == 1234;
}
)");
  scratch.configure(R"($CC -O2 -static -DHERE=\"$PWD\" -o test code.c test.c)");
  const Json together = scratch.json("run --jobs 3");
  EXPECT_TRUE(fs::exists(scratch.root() / ".assay/shared-workers/2"));
  EXPECT_EQ(mutant_with(together, "7", "8")["status"], "survived");
  EXPECT_EQ(statuses(together), statuses(scratch.json("run --fresh --jobs 1")));
}

TEST_P(Safety, NoValueOfTheEnvironmentIsStoredOrShown) {
  scratch.copy("tests/cases/secret-in-a-failure");
  const Ran ran = scratch.assay("run --json result.json && assay run --shard 1/1 --json shard.json "
                                "&& assay report --format html -o report.html");
  ASSERT_EQ(ran.status, 0) << ran.err;
  EXPECT_THAT(read_file(scratch.root() / "result.json"), HasSubstr("${API_TOKEN}"));
  EXPECT_THAT(ran.out + ran.err, Not(HasSubstr(token)));
  EXPECT_EQ(leaks(), "");
}

TEST_P(Safety, NorInARefusalALedgerOrACheckpoint) {
  scratch.write_c_project("puts(getenv(\"API_TOKEN\") + 1); return 1;");
  EXPECT_THAT(scratch.assay("run").err, HasSubstr("| ${API_TOKEN}"));
  scratch.configure("echo error: $API_TOKEN; false");
  EXPECT_THAT(scratch.assay("run").err, HasSubstr("| error: ${API_TOKEN}"));
  const std::string command = R"( -- sh -c 'echo $0; test $0 != $API_TOKEN' $API_TOKEN)";
  scratch.write_c_project("return add(2, 3) != 5;");
  scratch.configure("$CC -DTOKEN=$API_TOKEN -o test code.c test.c");
  EXPECT_EQ(scratch.assay("run && rm -r .assay/shared* .assay/compiler.log").status, 0);
  EXPECT_EQ(scratch.assay("fuzz --runs 2" + command).status, 1);
  scratch.write("model.txt", "A: 1, 2\nB: 1, 2\n");
  EXPECT_EQ(scratch.assay("scenario run model.txt" + command).status, 1);
  EXPECT_EQ(leaks(), "");
  for (const char* replay : {"fuzz replay", "scenario replay model.txt 1"}) {
    const Ran ran = scratch.assay(replay);
    EXPECT_EQ(ran.status, 1) << ran.err;
    EXPECT_THAT(ran.out, HasSubstr("${API_TOKEN}"));
    EXPECT_THAT(scratch.shell(fmt::format("unset API_TOKEN; assay {}", replay)).err,
                HasSubstr("Set API_TOKEN"));
  }
}

TEST_P(Safety, LargeFilesAreReadWhereTheyLie) {
  scratch.write_c_project(R"(FILE* data = fopen("data.bin", "r");
    return fseek(data, 0, SEEK_END) || ftell(data) != 6L << 30 || add(2, 3) != 5;)");
  scratch.write("data.bin", "");
  fs::resize_file(scratch.root() / "data.bin", 6ULL << 30);
  scratch.write("code.c", "int spare = 7;\nint add(int a, int b) { return a + b; }\n");
  scratch.configure("test $(wc -c <data.bin) -gt 9999 && $CC -o test code.c test.c");
  const Json result = scratch.json("run");
  EXPECT_EQ(mutant_with(result, "+", "-")["status"], "killed");
  EXPECT_EQ(mutant_with(result, "7", "8")["status"], "survived");
  EXPECT_LT(size_of_tree(scratch.root() / ".assay"), 200U << 20);
  fs::resize_file(scratch.root() / "data.bin", 5ULL << 30);
  EXPECT_EQ(scratch.assay("run").status, 3);
}

TEST_P(Safety, EachFuzzedRunHasAFolderOfItsOwn) {
  scratch.write("target.sh", "set -C; cat data >fixed && echo >/tmp/assay-test-fixed || exit 3\n"
                             "sleep 0.01; rm -r data $APP_DATA");
  scratch.write("data", "");
  const auto before = scratch.snapshot();
  EXPECT_THAT(scratch.assay("fuzz --runs 20 --jobs 4 -- sh target.sh").out,
              HasSubstr("20 accepted"));
  EXPECT_EQ(scratch.snapshot(), before);
  EXPECT_TRUE(fs::exists(outside / "_data/keep.txt"));
}

INSTANTIATE_TEST_SUITE_P(All, Safety, testing::Bool(),
                         [](const auto& info) { return info.param ? "bubblewrap" : "landlock"; });

TEST(WithoutTheBroker, BubblewrapStillConfines) {
  Scratch scratch;
  scratch.copy("tests/cases/no-bubblewrap");
  if (!contains(scratch.shell(WITHOUT " ptrace assay doctor").out, "bubblewrap confines")) {
    GTEST_SKIP() << "bubblewrap does not work here";
  }
  scratch.write("../_data/keep.txt", "");
  scratch.environment["APP_DATA"] = scratch.root().parent_path() / "_data";
  EXPECT_EQ(scratch.shell(WITHOUT " ptrace assay run").status, 0);
  // A temporary file that assay has listed is gone by the time that bubblewrap starts.
  scratch.write("../temporary/passing", "");
  scratch.environment["TMPDIR"] = scratch.root().parent_path() / "temporary";
  scratch.write("../bin/bwrap",
                fmt::format("#!/bin/sh\ncase $* in */passing*) rm -f $TMPDIR/passing;; esac\n"
                            "exec {} \"$@\"\n",
                            find_on_path("bwrap", scratch.environment["PATH"])->string()));
  const Ran fuzzed = scratch.shell("chmod +x ../bin/bwrap; PATH=$PWD/../bin:$PATH " WITHOUT
                                   " ptrace assay fuzz --runs 9 -- sh -c "
                                   "'set -C; cat Makefile >fixed && ! rm $APP_DATA/keep.txt'");
  EXPECT_EQ(fuzzed.status, 0) << fuzzed.err;
  EXPECT_FALSE(fs::exists(scratch.root() / "../temporary/passing"));
  EXPECT_TRUE(fs::exists(scratch.root() / "../_data/keep.txt"));
}

TEST(WithoutAnySandbox, OnlyTheUserCanLetAMutantRun) {
  Scratch scratch;
  scratch.break_bubblewrap();
  scratch.write_c_project("return add(2, 3) != 5;");
  for (const char* command : {"run", "verify", "fuzz -- true"}) {
    const Ran ran = scratch.shell(fmt::format(WITHOUT " landlock assay {}", command));
    EXPECT_EQ(ran.status, 3) << command;
    EXPECT_THAT(ran.err, HasSubstr("put 'sandbox = false' under [limits]"));
  }
  const Ran doctor = scratch.shell(WITHOUT " landlock assay doctor");
  EXPECT_EQ(doctor.status, 1);
  EXPECT_THAT(doctor.out, HasSubstr("Landlock cannot be used"));
  EXPECT_EQ(scratch.shell(WITHOUT " landlock assay list").status, 0);
  scratch.write_c_project("return add(2, 3) != 5;", "[limits]\nsandbox = false");
  const Ran asked = scratch.shell(WITHOUT " landlock assay run");
  EXPECT_EQ(asked.status, 0);
  EXPECT_THAT(asked.err, HasSubstr("without a sandbox"));
}

} // namespace
} // namespace assay
