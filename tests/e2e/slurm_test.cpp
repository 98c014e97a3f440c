// Against Slurm itself: a controller and two nodes, in a network of their own.
#include "parts.h"
#include "support/json.h"
#include "support/parallel.h"

#include <unistd.h>

#include <csignal>

namespace assay {
namespace {

class Slurm : public testing::Test {
protected:
  void SetUp() override {
    scratch.environment["PATH"] += ":/usr/sbin:/sbin";
    if (geteuid() != 0 ||
        scratch.shell("command -v slurmctld && unshare --net --pid --fork true").status != 0) {
      GTEST_SKIP() << "this needs Slurm, and root's right to make namespaces";
    }
    const std::string settings = read_file(ASSAY_SOURCE_DIR "/tests/e2e/slurm.conf");
    write_file(folder / "slurm.conf", replace_all(settings, "@folder@", folder.native()));
    scratch.environment["SLURM_CONF"] = folder / "slurm.conf";
    scratch.environment["CLUSTER"] = folder;
    // Slurm looks up no address, not even a number, while there is only 127.0.0.1.
    daemons["munge"] = scratch.start(
        "cd \"$CLUSTER\" && mungekey --keyfile=key && exec unshare --net sh -c 'ip link set lo up "
        "&& "
        "ip address add 127.0.0.2/8 dev lo && exec munged --foreground --force --key-file=$PWD/key "
        "--socket=$PWD/munge.socket --pid-file=$PWD/munge.pid --seed-file=$PWD/seed'");
    ASSERT_TRUE(eventually([&] { return fs::exists(folder / "munge.socket"); }));
    start_machine("controller", "slurmctld -D");
    start_machine("one", "slurmd -D -N one");
    start_machine("two", "slurmd -D -N two");
    ASSERT_TRUE(eventually([&] { return ask("sinfo --noheader --format='%D %t'") == "2 idle\n"; }));
  }

  void TearDown() override {
    for (const auto& [name, process] : daemons) {
      kill(process, SIGKILL);
      const Ran ran = scratch.finish(process);
      if (HasFailure()) {
        fmt::print("== {}\n{}{}", name, ran.out, ran.err);
      }
    }
  }

  std::string in_network(const std::string& command) const {
    return fmt::format("exec nsenter --net=/proc/{}/ns/net {}", daemons.at("munge"), command);
  }

  std::string ask(const std::string& command) const {
    return scratch.shell(in_network(command)).out;
  }

  /// With its name, and with processes of its own, which all end when it is killed.
  void start_machine(const std::string& name, const std::string& daemon) {
    daemons[name] = scratch.start(in_network(
        fmt::format("unshare --uts --pid --kill-child --mount-proc sh -c 'hostname {} && exec {}'",
                    name == "controller" ? "localhost" : name, daemon)));
  }

  Ran run_there(const std::string& flags) const {
    return scratch.shell(in_network("assay run --executor slurm " + flags));
  }

  std::string logs() const { return scratch.shell("cat .assay/slurm/*/*/*/*.log").out; }

  /// Returns when both nodes are well under way.
  pid_t start_slow_run() const {
    write_many_functions(scratch, "usleep(250000);");
    const pid_t run =
        scratch.start(in_network("assay run --executor slurm --shards 2 --no-proofs --json -"));
    EXPECT_TRUE(eventually([&] {
      return scratch.shell("find .assay/slurm -name '*.answers' -size +0 | wc -l").out == "2\n";
    }));
    return run;
  }

  Scratch scratch;
  fs::path folder = scratch.root().parent_path() / "cluster";
  std::map<std::string, pid_t> daemons;
};

TEST_F(Slurm, GivesTheResultOfALocalRunAndSpreadsBuildsAndProofsToo) {
  write_many_functions(scratch, "extern int limit, spare;\nif (limit != 7) return 1;");
  scratch.write("limits.c", "int limit = 7, spare = 3;\n"
                            "int same(int a) { if (a == 0) return 0; return a; }\n");
  fs::remove(scratch.root() / "assay.toml");
  scratch.write("CMakeLists.txt", "cmake_minimum_required(VERSION 3.20)\nproject(p C)\n"
                                  "add_executable(t EXCLUDE_FROM_ALL code.c limits.c test.c)\n"
                                  "enable_testing()\nadd_test(NAME t COMMAND t)\n");
  const Ran ran = run_there("--shards 3 --sbatch=--exclusive --matrix --json -");
  ASSERT_EQ(ran.status, 0) << ran.err;
  EXPECT_THAT(ran.err, HasSubstr("Submitted 3 shards"));
  EXPECT_EQ(scratch.shell("ls .assay/slurm/*/ | grep '^[0-9]'").out,
            "1-switches\n2-builds\n3-proofs\n");
  EXPECT_THAT(logs(), HasSubstr(" with " + count_of(std::min(2U, available_processors()), "CPU")));
  const Json result = Json::parse(ran.out);
  EXPECT_GT(result["score"]["equivalent"], 0);
  EXPECT_EQ(Json::diff(without_times(result), without_times(scratch.json("run --fresh --matrix"))),
            Json::array());
}

TEST_F(Slurm, RefusesBeforeTheBuildWhatSlurmWouldNotTake) {
  write_many_functions(scratch);
  const Ran refused = run_there("--sbatch=--partition=none");
  EXPECT_EQ(refused.status, 4);
  EXPECT_THAT(refused.err, HasSubstr("invalid partition"));
  const Ran too_many = run_there("--shards 21");
  EXPECT_EQ(too_many.status, 2);
  EXPECT_THAT(too_many.err, HasSubstr("Give --shards a number up to the MaxArraySize"));
  EXPECT_FALSE(fs::exists(scratch.root() / ".assay/shared"));
  EXPECT_EQ(run_there("--shards 20 --sample 1").status, 0);
}

/// Without the shortcut, `total` takes many more steps and much more time, and is right all the
/// same.
TEST_F(Slurm, ASlowNodeTakesItsOwnMeasureOfTime) {
  std::string code = "void toil(void);\nint total(int n) {\n  int sum = 0;\n"
                     "  if (n == 30000) return n;\n"
                     "  for (int i = 0; i < n; ++i) { toil(); ++sum; }\n  return sum;\n}\n";
  for (int number = 0; number < 70; ++number) { // Many mutants shorten the grace period.
    code += fmt::format("int idle{}(int a) {{ return a ? 1 : 2; }}\n", number);
  }
  scratch.write("code.c", code);
  scratch.write("test.c", R"(#include <string.h>
#include <time.h>
#include <unistd.h>
int total(int);
static long slowness = 1, calls;
void toil(void) {
  if (calls++ % 2000 != 0) return;
  for (const clock_t end = clock() + 1000 * slowness; clock() < end;) {}
}
int main(void) {
  char host[99] = "";
  gethostname(host, sizeof host);
  slowness = strcmp(host, "two") == 0 ? 50 : 1;
  toil();
  return total(30000) != 30000;
})");
  scratch.configure("$CC -o test code.c test.c", "./test", "[mutate]\noperators = ['condition']");
  const Ran ran = run_there("--shards 1 --sbatch=--nodelist=two --no-proofs --json -");
  ASSERT_EQ(ran.status, 0) << ran.err;
  EXPECT_THAT(logs(), HasSubstr("Working on two"));
  const Json result = Json::parse(ran.out);
  EXPECT_EQ(result["score"]["detected"], 0);
  EXPECT_EQ(statuses(result), statuses(scratch.json("run --fresh --no-proofs")));
}

TEST_F(Slurm, ANodeOnWhichTheTestsFailKillsNoMutant) {
  write_many_functions(scratch, "char host[99];\ngethostname(host, 99);\n"
                                "if (host[0] == 't' && host[1] == 'w' && !host[3]) return 1;");
  const Ran ran = run_there("--shards 1 --sbatch=--nodelist=two");
  EXPECT_EQ(ran.status, 4);
  EXPECT_THAT(ran.err,
              HasSubstr("on this node, and without any mutant, unit exited with status 1"));
}

/// A second cluster would take a database. So these commands reach the real one only by that name.
TEST_F(Slurm, FollowsItsJobsToAnotherCluster) {
  for (const char* command : {"sbatch", "squeue", "scancel"}) {
    scratch.write(fmt::format("../bin/{}", command), R"(#!/bin/bash
[[ " $* " == *" --clusters=far "* ]] || exit 0
name=${0##*/} own=()
for word; do [[ $word == --clusters=far ]] || own+=("$word"); done
echo "$name" >>"$CLUSTER/calls"
PATH=${PATH#*:} "$name" "${own[@]}" | sed -E 's/^[0-9]+$/&;far/'
)");
  }
  scratch.shell("chmod +x ../bin/*");
  scratch.environment["PATH"] = fmt::format(
      "{}:{}", (scratch.root().parent_path() / "bin").native(), scratch.environment["PATH"]);
  write_many_functions(scratch, "usleep(50000);");
  const Ran ran = run_there("--shards 2 --sbatch=--clusters=far --no-proofs");
  EXPECT_EQ(ran.status, 0) << ran.err;
  EXPECT_THAT(ran.err, Not(HasSubstr("submitting it again")));
  EXPECT_EQ(scratch.shell("uniq $CLUSTER/calls").out, "sbatch\nsqueue\nscancel\n");
}

TEST_F(Slurm, SubmitsAgainWhatADeadNodeLeft) {
  const pid_t run = start_slow_run();
  kill(daemons["two"], SIGKILL);
  const Ran ran = scratch.finish(run);
  ASSERT_EQ(ran.status, 0) << ran.err;
  EXPECT_THAT(ran.err, HasSubstr("submitting it again"));
  write_many_functions(scratch);
  EXPECT_EQ(statuses(Json::parse(ran.out)), statuses(scratch.json("run --fresh --no-proofs")));
}

TEST_F(Slurm, CancelsItsJobsOnCtrlC) {
  const pid_t run = start_slow_run();
  kill(run, SIGINT);
  EXPECT_EQ(scratch.finish(run).status, 130);
  EXPECT_TRUE(eventually([&] { return ask("squeue --noheader").empty(); }));
  EXPECT_EQ(ask("squeue --noheader --states=all --format=%T"), "CANCELLED\nCANCELLED\n");
}

TEST(WithoutSlurm, TheExecutorSaysWhatIsMissing) {
  const Scratch scratch;
  scratch.write_c_project("");
  const Ran ran = scratch.shell(
      fmt::format("PATH=/nowhere {} run --executor slurm", shell_quote(assay_path())));
  EXPECT_EQ(ran.status, 4);
  EXPECT_THAT(ran.err, HasSubstr("needs Slurm's 'sbatch'"));
}

} // namespace
} // namespace assay
