#include "process/executor.h"
#include "process/sandbox.h"
#include "support/text.h"
#include "tests/scratch.h"

#include <csignal>

namespace assay {
namespace {

constexpr const char* helper = ASSAY_BINARY_DIR "/tools/assay_helper";

ProcessResult run(Executor& executor, const std::string& script, Limits limits = {.seconds = 120}) {
  return executor.run(
      {.command = {{"sh", "-c", script}, "/", current_environment()}, .limits = limits});
}

ProcessResult run(const std::string& script, Limits limits = {.seconds = 120}) {
  Executor executor({helper, "agent"});
  return run(executor, script, limits);
}

bool is_alive(const std::string& printed_id) {
  return ::kill(std::stoi(printed_id), 0) == 0;
}

TEST(Executor, TellsExitsFromCrashesFromFailedLaunches) {
  EXPECT_EQ(describe_ending(run("exit 3")), "exited with status 3");
  EXPECT_EQ(describe_ending(run("kill -SEGV $$")), "crashed (Segmentation fault)");
  EXPECT_EQ(Executor({helper, "agent"}).run({.command = {{"/no/such/program"}}}).ending,
            Ending::not_started);
}

TEST(Executor, KillsAGrandchildThatLeftItsGroup) {
  Executor executor({helper, "agent"});
  const ProcessResult result = run(executor, "setsid sleep 300 & echo $!");
  EXPECT_TRUE(result.succeeded());
  EXPECT_FALSE(is_alive(result.output));
}

TEST(Executor, KillsWhatIgnoresTerm) {
  const ProcessResult result = run("trap '' TERM; sleep 300 & echo $!; wait", {.seconds = 1});
  EXPECT_EQ(result.ending, Ending::time_limit);
  EXPECT_FALSE(is_alive(result.output));
}

TEST(Executor, EnforcesEachCap) {
  const Scratch scratch;
  EXPECT_EQ(run("yes", {.seconds = 120, .output = 1 << 20}).ending, Ending::output_limit);
  EXPECT_EQ(run("head -c 300M /dev/zero | tail | sleep 100", {.seconds = 120, .memory = 100 << 20})
                .ending,
            Ending::memory_limit);
  EXPECT_EQ(run("for i in $(seq 40); do sleep 100 & done; wait", {.seconds = 120, .processes = 20})
                .ending,
            Ending::process_limit);
  EXPECT_EQ(run("exec head -c 9M /dev/zero >" + (scratch.root() / "big").string(),
                {.seconds = 120, .disk = 1 << 20})
                .ending,
            Ending::disk_limit);
}

TEST(Executor, KeepsBothEndsOfHeavyOutput) {
  const ProcessResult result = run("echo first; head -c 60M /dev/zero; echo last");
  EXPECT_TRUE(result.output.starts_with("first\n"));
  EXPECT_TRUE(result.output.ends_with("last\n"));
  EXPECT_LT(result.output.size(), 30U << 20);
}

TEST(Sandbox, AllowsWritesOnlyInItsMountsAndHasOnlyLoopback) {
  const Sandbox sandbox = Sandbox::detect(helper);
  if (!sandbox.works()) {
    GTEST_SKIP() << sandbox.why_not();
  }
  const Scratch scratch;
  const fs::path open = scratch.root() / "open";
  fs::create_directory(open);
  Executor executor(sandbox.for_tests({{open, open, true}}));
  EXPECT_TRUE(run(executor, "touch " + (open / "file").string()).succeeded());
  EXPECT_THAT(run(executor, "touch " + (scratch.root() / "file").string()).output,
              HasSubstr("Read-only"));
  EXPECT_THAT(run(executor, "cat /proc/net/route | wc -l").output, testing::AnyOf("0\n", "1\n"));
  EXPECT_THAT(run(executor, "cat /proc/net/dev").output, HasSubstr("lo:"));
}

} // namespace
} // namespace assay
