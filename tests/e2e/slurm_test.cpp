// Against Slurm itself: a controller and two nodes, in a network of their own.
#include "parts.h"
#include "support/json.h"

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

  /// With processes of its own, which all end when it is killed.
  void start_machine(const std::string& name, const std::string& daemon) {
    daemons[name] = scratch.start(in_network("unshare --pid --kill-child --mount-proc " + daemon));
  }

  /// Returns when both nodes are well under way.
  pid_t start_slow_run() const {
    write_many_functions(scratch, "usleep(150000);");
    const pid_t run = scratch.start(in_network("assay run --executor slurm --shards 2 --json -"));
    EXPECT_TRUE(eventually([&] {
      return scratch.shell("find .assay/slurm -name '*.decisions' -size +0 | wc -l").out == "2\n";
    }));
    return run;
  }

  Scratch scratch;
  fs::path folder = scratch.root().parent_path() / "cluster";
  std::map<std::string, pid_t> daemons;
};

TEST_F(Slurm, GivesTheResultOfALocalRun) {
  write_many_functions(scratch);
  const Ran ran =
      scratch.shell(in_network("assay run --executor slurm --shards 3 --matrix --json -"));
  ASSERT_EQ(ran.status, 0) << ran.err;
  EXPECT_THAT(ran.err, HasSubstr("Submitted 3 shards"));
  EXPECT_EQ(without_times(Json::parse(ran.out)),
            without_times(scratch.json("run --fresh --matrix")));

  const Ran refused =
      scratch.shell(in_network("assay run --fresh --executor slurm --sbatch=--partition=none"));
  EXPECT_EQ(refused.status, 4);
  EXPECT_THAT(refused.err, HasSubstr("invalid partition"));
}

TEST_F(Slurm, SubmitsAgainWhatADeadNodeLeft) {
  const pid_t run = start_slow_run();
  kill(daemons["two"], SIGKILL);
  const Ran ran = scratch.finish(run);
  ASSERT_EQ(ran.status, 0) << ran.err;
  EXPECT_THAT(ran.err, HasSubstr("submitting it again"));
  write_many_functions(scratch);
  EXPECT_EQ(statuses(Json::parse(ran.out)), statuses(scratch.json("run --fresh")));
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
