// Mutants that misbehave, and runs that are cut short.
#include "support/text.h"
#include "tests/scratch.h"

#include <csignal>

namespace assay {
namespace {

std::size_t processes_in(const Scratch& scratch) {
  std::size_t count = 0;
  for (const auto& entry : fs::directory_iterator("/proc")) {
    count += contains(try_read_file(entry.path() / "cmdline").value_or(""),
                      (scratch.root() / ".assay").native())
                 ? 1
                 : 0;
  }
  return count;
}

/// Negating `on == 0` makes the program do `harm`, where no step is counted. A harmless mutant
/// follows it, and survives only if the test's file is still there.
void write_harmful(const Scratch& scratch, const std::string& harm,
                   const std::string& limits = "") {
  scratch.write("code.c", "void harm(void);\nint act(int on) { if (on == 0) return 0; harm(); "
                          "return 0; }\nint spare(int a) { return a >> 3; }\n");
  scratch.write("data", "");
  scratch.write("test.c", "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n#include "
                          "<unistd.h>\nint act(int);\nint spare(int);\n"
                          "void harm(void) { " +
                              harm +
                              " }\nint main(void) { act(0); spare(1); return access(\"data\", "
                              "R_OK) || !access(\"junk\", F_OK); }\n");
  scratch.configure("$CC -o test code.c test.c", "./test",
                    "[mutate]\noperators = ['relational', 'bitwise']\n[limits]\nmemory_mb = "
                    "64\noutput_mb = 8\ndisk_mb = 8\nprocesses = 16\n" +
                        limits);
}

struct Harm {
  const char* name;
  const char* code;
  const char* reason;
};

class Harmful : public testing::TestWithParam<std::tuple<Harm, std::string>> {};

TEST_P(Harmful, MutantHarmsNeitherTheRunNorTheNextVerdict) {
  const auto& [harm, sandbox] = GetParam();
  const bool sandboxed = sandbox != "unconfined";
  Scratch scratch;
  if (sandbox == "landlock") {
    scratch.break_bubblewrap();
  }
  write_harmful(scratch, harm.code, sandboxed ? "" : "sandbox = false");
  const auto before = scratch.snapshot();
  const Json result = scratch.json("run --jobs 1");
  EXPECT_THAT(mutant_with(result, "==", "!=").value("reason", ""), HasSubstr(harm.reason));
  EXPECT_EQ(mutant_with(result, ">>", "<<")["status"], "survived");
  EXPECT_EQ(mutant_with(result, ">>", "<<")["method"], "switch");
  EXPECT_EQ(processes_in(scratch), 0U);
  EXPECT_EQ(scratch.snapshot(), before);
  if (!sandboxed) {
    EXPECT_THAT(result["warnings"].dump(), HasSubstr("without a sandbox"));
  }
}

// Each loop has an end, so that a broken cap fails the test and not the machine.
const std::array harms{
    Harm{"loops", "for (long i = 0; i < 9999999999; ++i) spare(0);", "step budget"},
    Harm{"blocks", "if (fork() == 0) setsid(); sleep(100);", "did not end within"},
    Harm{"forks", "for (int i = 0; i < 6; ++i) fork(); sleep(100);", "cap on processes"},
    Harm{"allocates",
         "for (int i = 0; i < 500; ++i) memset(malloc(1 << 20), 1, 1 << 20); sleep(100);",
         "cap on memory"},
    Harm{"floods", "for (int i = 0; i < 9999999; ++i) puts(\"flood\");", "cap on output"},
    Harm{"fills",
         "FILE* f = fopen(\"junk\", \"w\"); for (int i = 0; i < 9999999; ++i) fputs(\"fill\", f);",
         "cap on written files"},
    Harm{"deletes", "remove(\"data\"); remove(\"test\"); remove(\"code.c\");",
         "exited with status 1"},
};

INSTANTIATE_TEST_SUITE_P(All, Harmful,
                         testing::Combine(testing::ValuesIn(harms),
                                          testing::Values("usual", "landlock", "unconfined")),
                         [](const auto& info) {
                           return std::string(std::get<0>(info.param).name) + "_" +
                                  std::get<1>(info.param);
                         });

TEST(Faults, ASlowMutantIsGivenASecondChance) {
  const Scratch scratch;
  write_harmful(scratch, "usleep(1500000);");
  EXPECT_EQ(mutant_with(scratch.json("run"), "==", "!=")["status"], "survived");
}

/// The last mutant waits until a file appears, and says so by a file in the work copy.
class Interruption : public testing::TestWithParam<int> {
protected:
  Interruption() {
    scratch.write("code.c", "void wait_here(void);\nint add(int a, int b) { return a + b; }\nvoid "
                            "last(int on) { if (on == 1) wait_here(); }\n");
    scratch.write(
        "test.c",
        fmt::format("#include <stdio.h>\n#include <unistd.h>\nint add(int, int);\nvoid last(int);\n"
                    "void wait_here(void) {{ fclose(fopen(\"waiting\", \"w\")); while "
                    "(access(\"{}\", F_OK)) usleep(9999); }}\n"
                    "int main(void) {{ last(0); return add(2, 3) != 5; }}\n",
                    go.string()));
    scratch.configure("$CC -o test code.c test.c", "./test",
                      "[mutate]\noperators = ['arithmetic', 'relational']");
  }

  bool is_waiting() const { return !scratch.shell("find .assay -name waiting").out.empty(); }

  Scratch scratch;
  fs::path go = scratch.root().parent_path() / "go";
};

TEST_P(Interruption, LosesNoVerdictAndLeavesNoProcess) {
  const auto before = scratch.snapshot();
  const pid_t run = scratch.start("exec assay run --jobs 1");
  ASSERT_TRUE(eventually(
      [&] { return fs::exists(scratch.root() / ".assay/store.sqlite") && is_waiting(); }));
  kill(run, GetParam());
  EXPECT_EQ(scratch.finish(run).status, GetParam() == SIGKILL ? -SIGKILL : 130);
  EXPECT_TRUE(eventually([&] { return processes_in(scratch) == 0; }));
  EXPECT_EQ(scratch.snapshot(), before);

  write_file(go, "");
  const Ran again = scratch.assay("run");
  EXPECT_EQ(again.status, 0);
  EXPECT_THAT(again.err, HasSubstr("Resuming: 1 of 2 verdicts"));
  EXPECT_THAT(again.out, HasSubstr("1 killed, 1 survived"));
}

INSTANTIATE_TEST_SUITE_P(Signals, Interruption, testing::Values(SIGINT, SIGKILL));

TEST(Faults, ASecondAssayWaitsForTheFirst) {
  const Scratch scratch;
  scratch.write_c_project("return add(2, 3) != 5;");
  const fs::path folder = scratch.root().parent_path();
  scratch.configure(fmt::format(
      "touch {0}/building; until test -f {0}/go; do sleep 0.05; done; $CC -o test code.c test.c",
      folder.string()));
  const pid_t first = scratch.start("exec assay run");
  ASSERT_TRUE(eventually([&] { return fs::exists(folder / "building"); }));
  const pid_t second = scratch.start("exec assay run");
  EXPECT_TRUE(eventually([&] {
    return contains(try_read_file(folder / fmt::format("err.{}", second)).value_or(""),
                    fmt::format("Another assay (process {})", first));
  }));
  write_file(folder / "go", "");
  EXPECT_EQ(scratch.finish(first).status, 0);
  EXPECT_EQ(scratch.finish(second).status, 0);
}

TEST(Faults, AFullDiskIsSaidToBeSoAndLosesNothing) {
  const Scratch scratch;
  if (scratch.shell("unshare -Urm mount -t tmpfs none .").status != 0) {
    GTEST_SKIP() << "this user cannot mount a small file system";
  }
  scratch.write_c_project("return add(2, 3) != 5;");
  scratch.write("../full.sh", "mkdir .assay && mount -t tmpfs -o size=200m none .assay && assay "
                              "run >/dev/null 2>&1 || exit 9\n"
                              "cat /dev/zero >.assay/filler 2>/dev/null\nassay run; echo \"status "
                              "$?\"\nrm .assay/filler\nassay run\n");
  const Ran ran = scratch.shell("unshare -Urm sh ../full.sh");
  EXPECT_EQ(ran.status, 0) << ran.err;
  EXPECT_THAT(ran.out, testing::StartsWith("status 4\n"));
  EXPECT_THAT(ran.err, testing::ContainsRegex("[Ff]ree some (disk )?space"));
  EXPECT_THAT(ran.err, HasSubstr("Resuming: 2 of 2"));
}

TEST(Faults, ADiskThatFillsUpDuringTheRunKillsNoMutant) {
  const Scratch scratch;
  if (scratch.shell("unshare -Urm mount -t tmpfs none .").status != 0) {
    GTEST_SKIP() << "this user cannot mount a small file system";
  }
  // With the mutant, the test waits until the disk has been filled. It asserts nothing of it.
  const std::string filled = scratch.root().parent_path() / "filled";
  scratch.write_c_project(fmt::format(R"(if (add(2, 3) != 5) fclose(fopen("waiting", "w"));
    while (add(2, 3) != 5 && access("{}", F_OK)) usleep(9999);
    return system("head -c 40M /dev/zero >written") != 0;)",
                                      filled),
                          "[mutate]\noperators = ['arithmetic']");
  scratch.write("../full.sh", R"(mkdir .assay && mount -t tmpfs -o size=200m none .assay || exit 9
assay run -j 1 >/dev/null & until find .assay -name waiting 2>/dev/null | grep -q .; do sleep 0.02; done
fallocate -l $(($(df -m --output=avail .assay | tail -1) - 20))M .assay/filler; touch ../filled
wait $!; echo "status $?"; rm .assay/filler; assay run)");
  const Ran ran = scratch.shell("unshare -Urm sh ../full.sh");
  EXPECT_THAT(ran.out, testing::StartsWith("status 4\n")) << ran.err;
  EXPECT_THAT(ran.out, HasSubstr("Mutation score    0.0%"));
}

} // namespace
} // namespace assay
