// Limits, and the tree of processes to which they apply.
#include "process/channel.h"
#include "process/child.h"
#include "process/process_tree.h"
#include "process/watch.h"
#include "tests/scratch.h"

#include <sys/wait.h>

#include <csignal>
#include <thread>

namespace assay {
namespace {

class Sleeper {
public:
  explicit Sleeper(const std::string& program = "/bin/sleep") : id(spawn({{program, "300"}}, {})) {}
  Sleeper(const Sleeper&) = delete;
  Sleeper& operator=(const Sleeper&) = delete;
  ~Sleeper() {
    if (is_running()) {
      ::kill(id, SIGKILL);
      ::waitpid(id, nullptr, 0);
    }
  }
  bool is_running() const { return ::waitpid(id, nullptr, WNOHANG) == 0; }

  const pid_t id;
};

class Watching : public testing::Test {
protected:
  void print(std::string_view text) const { EXPECT_TRUE(write_all(output.far.get(), text)); }

  std::optional<Ending> watch_with(Limits limits, const std::string& stop_at = "",
                                   const std::set<pid_t>& spared = {}) {
    result = {};
    return watch(
        {output.near.get(), done.near.get(), owner.near.get(), limits, stop_at, {}, 0.015, spared},
        result);
  }

  Link output = make_output_pipe();
  Link done = make_output_pipe();
  Link owner = make_output_pipe();
  ProcessResult result;
};

TEST_F(Watching, CollectsWhatIsLeftWhenTheCommandEnds) {
  print("last words");
  done.far.close();
  EXPECT_EQ(watch_with({}), std::nullopt);
  EXPECT_EQ(result.output, "last words");
  EXPECT_EQ(result.used.output, 10U);
}

TEST_F(Watching, GivesUpWhenTheOwnerHasGone) {
  owner.far.close();
  done.far.close();
  EXPECT_THROW(watch_with({}), OwnerGone);
}

TEST_F(Watching, AllowsOutputUpToTheLimitAndNoMore) {
  print("12");
  EXPECT_EQ(watch_with({.seconds = 0.001, .output = 2}), Ending::time_limit);
  EXPECT_GT(result.used.seconds, 0.001);
  print("12");
  EXPECT_EQ(watch_with({.seconds = 0.001, .output = 1}), Ending::output_limit);
}

TEST_F(Watching, GoesOnAfterTheCommandHasClosedItsOutput) {
  print("1");
  output.far.close();
  EXPECT_EQ(watch_with({.seconds = 0.001}), Ending::time_limit);
  EXPECT_EQ(result.output, "1");
}

TEST_F(Watching, AllowsProcessesUpToTheLimitAndNoMore) {
  const Sleeper one;
  const Sleeper two;
  const Sleeper spared;
  EXPECT_EQ(watch_with({.seconds = 0.021, .processes = 2}, "", {spared.id}), Ending::time_limit);
  EXPECT_EQ(result.used.processes, 2U);
  EXPECT_EQ(watch_with({.seconds = 0.021, .processes = 2}), Ending::process_limit);
}

TEST_F(Watching, EnforcesTheLimitOnMemory) {
  const Sleeper sleeper;
  EXPECT_EQ(watch_with({.seconds = 60, .memory = 100'000}), Ending::memory_limit);
  EXPECT_LT(result.used.memory, 100U << 20);
}

TEST_F(Watching, StopsAfterTheSignAndOnlyThen) {
  print("a FAILED b");
  EXPECT_EQ(watch_with({.seconds = 60}, "FAILED"), Ending::stopped);
  print("a FAILE b");
  EXPECT_EQ(watch_with({.seconds = 0.04}, "FAILED"), Ending::time_limit);
}

TEST_F(Watching, FindsASignThatArrivesInTwoParts) {
  print("a long line, and then FAILE");
  const std::jthread rest([&] {
    while (is_readable(output.near.get(), 0)) {
      std::this_thread::yield();
    }
    print("D");
  });
  EXPECT_EQ(watch_with({.seconds = 60}, "FAILED"), Ending::stopped);
}

TEST(ProcessTree, CountsAProcessWhateverItsName) {
  const Scratch scratch;
  EXPECT_EQ(Json(measure_descendants({})), Json(Limits()));
  fs::create_symlink("/bin/sleep", scratch.root() / "a) b (c");
  const Sleeper sleeper(scratch.root() / "a) b (c");
  EXPECT_EQ(measure_descendants({}).processes, 1U);
  EXPECT_EQ(Json(measure_descendants({sleeper.id})), Json(Limits()));
}

TEST(ProcessTree, KillsAndReapsAllButTheSpared) {
  const Sleeper one;
  const Sleeper two;
  const Sleeper spared;
  kill_descendants({spared.id});
  EXPECT_NE(::kill(one.id, 0), 0);
  EXPECT_NE(::kill(two.id, 0), 0);
  EXPECT_TRUE(spared.is_running());
}

} // namespace
} // namespace assay
