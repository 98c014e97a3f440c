// The executor with its supervisor and its fork servers.
#include "process/executor.h"
#include "support/text.h"
#include "tests/scratch.h"
#include "tests/unit/process/complaint.h"
#include "tests/unit/process/surroundings.h"

#include <csignal>
#include <cstring>
#include <stdexcept>

namespace assay {
namespace {

constexpr const char* helper = ASSAY_BINARY_DIR "/tools/assay_helper";

bool is_alive(const std::string& printed_id) {
  return ::kill(std::stoi(printed_id), 0) == 0;
}

class Executing : public testing::Test {
protected:
  ProcessResult run(const std::string& script, Request request = {},
                    const std::function<void()>& while_waiting = {}) {
    request.command = {{"sh", "-c", script}, scratch.root(), current_environment()};
    return executor.run(request, while_waiting);
  }

  ProcessResult run_forking(const std::string& script, Request request = {.use_server = true}) {
    request.command = {{FORKING_SHELL, script}, scratch.root(), current_environment()};
    return executor.run(request);
  }

  void start_server() { ASSERT_TRUE(run_forking("", {.start_server = true}).succeeded()); }

  /// Stops the executor in the middle of a script, once that has made the file `ready`.
  void abandon(const std::string& script) {
    const auto leave = [&] {
      if (fs::remove(scratch.root() / "ready")) {
        throw std::logic_error("left");
      }
    };
    EXPECT_THROW(run(script, {}, leave), std::logic_error);
    executor.stop();
  }

  Scratch scratch;
  Executor executor{{helper, "supervisor"}};
};

TEST_F(Executing, TellsExitsFromCrashesFromFailedLaunches) {
  EXPECT_EQ(describe_ending(run("exit 3")), "exited with status 3");
  EXPECT_EQ(describe_ending(run("kill -SEGV $$")), "crashed (Segmentation fault)");
  EXPECT_EQ(describe_ending(executor.run({.command = {{"/no/such"}}})),
            "could not start (cannot run /no/such: No such file or directory)");
}

TEST_F(Executing, KeepsOneSupervisorFromFirstUseUntilItIsStopped) {
  EXPECT_FALSE(executor.is_running());
  const std::string supervisor = run("echo $PPID").output;
  EXPECT_TRUE(executor.is_running());
  EXPECT_EQ(run("echo $PPID").output, supervisor);
  executor.stop();
  EXPECT_FALSE(executor.is_running());
  EXPECT_FALSE(is_alive(supervisor));
  EXPECT_TRUE(run(":").succeeded());
}

TEST(Executor, StopsItsSupervisorWhenDestroyed) {
  const std::string supervisor =
      Executor({helper, "supervisor"}).run({.command = {{"/bin/sh", "-c", "echo $PPID"}}}).output;
  EXPECT_FALSE(is_alive(supervisor));
}

TEST(Executor, SaysWhyItsSupervisorEnded) {
  Executor complaining({"sh", "-c", "printf x >&2"});
  EXPECT_EQ(describe_ending(complaining.run({})), "could not start (x)");
  EXPECT_FALSE(complaining.is_running());
  EXPECT_EQ(Executor({"true"}).run({}).output, "the process that supervises it was killed");
}

TEST_F(Executing, MixesOrDiscardsErrors) {
  EXPECT_EQ(run("echo a; echo b >&2").output, "a\nb\n");
  EXPECT_EQ(run("echo a; echo b >&2", {.discard_stderr = true}).output, "a\n");
}

TEST_F(Executing, FeedsTheInputFile) {
  scratch.write("input", "text");
  EXPECT_EQ(run("cat", {.input_file = scratch.root() / "input"}).output, "text");
  EXPECT_EQ(describe_ending(run("cat", {.input_file = "/no/such"})),
            "could not start (cannot read /no/such: No such file or directory)");
}

TEST_F(Executing, ReportsThePeakMemoryOfABriefCommandInBytes) {
  start_server();
  for (const ProcessResult& result : {run(":"), run_forking(":")}) {
    EXPECT_GT(result.used.memory, 100'000U);
    EXPECT_EQ(result.used.memory % 1024, 0U);
  }
}

TEST_F(Executing, AllowsNoCoreDumps) {
  EXPECT_THAT(run("grep core /proc/self/limits").output,
              testing::ContainsRegex("core file size +[01] "));
}

TEST_F(Executing, KillsAGrandchildThatLeftItsGroup) {
  const ProcessResult result = run("setsid sleep 300 & echo $!");
  EXPECT_TRUE(result.succeeded());
  EXPECT_FALSE(is_alive(result.output));
}

TEST_F(Executing, KillsWhatIgnoresTerm) {
  const ProcessResult result = run("trap '' TERM; sleep 300 & echo $! stop; wait",
                                   {.limits = {.seconds = 120}, .stop_at = "stop"});
  EXPECT_EQ(result.ending, Ending::stopped);
  EXPECT_FALSE(is_alive(result.output));
}

TEST_F(Executing, KeepsAServiceAndItsOutputOpenUntilALaterRequestEnds) {
  const std::string service = run("mkfifo ask answer; (read x <ask; echo noise; echo yes >answer; "
                                  "exec sleep 300) & echo $!",
                                  {.keep_descendants = true})
                                  .output;
  ASSERT_TRUE(is_alive(service));
  EXPECT_EQ(run("echo >ask; cat answer", {.limits = {.seconds = 120}}).output, "yes\n");
  EXPECT_FALSE(is_alive(service));
}

TEST_F(Executing, KillsAKeptServiceWhenStopped) {
  const std::string service = run("sleep 300 & echo $!", {.keep_descendants = true}).output;
  executor.stop();
  EXPECT_FALSE(is_alive(service));
}

TEST_F(Executing, LetsAnAbandonedCommandTidyUp) {
  // The grace is short, so a loaded machine may need more than one try.
  for (int tries = 0; tries < 20 && !fs::exists(scratch.root() / "tidied"); ++tries) {
    abandon("trap ': >tidied; exit' TERM; sleep 300 & echo $! >id; : >ready; wait");
    EXPECT_FALSE(is_alive(read_file(scratch.root() / "id")));
  }
  EXPECT_TRUE(fs::exists(scratch.root() / "tidied"));
}

TEST_F(Executing, StartsNothingOnceInterrupted) {
  const PendingInterrupt interrupt;
  EXPECT_NE(complaint(ExitCode::interrupted, [&] { run(":"); }), "");
  EXPECT_FALSE(executor.is_running());
}

TEST_F(Executing, NoticesAnInterruptWhileItWaits) {
  std::optional<PendingInterrupt> interrupt;
  EXPECT_NE(complaint(ExitCode::interrupted,
                      [&] { run("exec sleep 300", {}, [&] { interrupt.emplace(); }); }),
            "");
}

TEST_F(Executing, EnforcesEachCap) {
  const auto ending = [&](const char* script, Limits limits) {
    return run(script, {.limits = limits}).ending;
  };
  EXPECT_EQ(ending("sleep 300", {.seconds = 0.001}), Ending::time_limit);
  EXPECT_EQ(ending("yes", {.seconds = 120, .output = 1000}), Ending::output_limit);
  EXPECT_EQ(ending("sleep 300", {.seconds = 120, .memory = 1000}), Ending::memory_limit);
  EXPECT_EQ(ending("sleep 300 | sleep 300", {.seconds = 120, .processes = 2}),
            Ending::process_limit);
  EXPECT_EQ(ending("printf 12 >file", {.disk = 1}), Ending::disk_limit);
  EXPECT_EQ(ending("printf 12 >file", {.disk = 2}), Ending::exited);
  EXPECT_EQ(ending("printf 123 >file", {}), Ending::exited);
}

TEST_F(Executing, KeepsBothEndsOfHeavyOutput) {
  const ProcessResult result = run("echo first; head -c 25M /dev/zero; echo last");
  const std::string_view gap = "\n[output left out]\n";
  EXPECT_TRUE(result.output.starts_with("first\n"));
  EXPECT_TRUE(result.output.ends_with("last\n"));
  EXPECT_EQ(result.output.find(gap), 8U << 20);
  EXPECT_EQ(result.used.output, (25U << 20) + 11);
  EXPECT_EQ(result.output.size(), result.used.output - (8U << 20) + gap.size());
}

TEST_F(Executing, ForksFromTheServerOnlyWhenAsked) {
  const std::string direct = run_forking("echo $PPID").output;
  start_server();
  const std::string forked = run_forking("echo $PPID").output;
  EXPECT_NE(forked, direct);
  EXPECT_EQ(run_forking("echo $PPID", {}).output, direct);
  EXPECT_EQ(run_forking("echo $PPID").output, forked);
}

TEST_F(Executing, GivesAForkTheOutputAndEndingOfARealRun) {
  start_server();
  const ProcessResult result = run_forking("pwd; echo error >&2; exit 3");
  EXPECT_EQ(result.output, fmt::format("early\n{}\nerror\n", scratch.root().string()));
  EXPECT_EQ(describe_ending(result), "exited with status 3");
}

TEST_F(Executing, EndsAForkAtItsLimitAndKeepsItsOutputFromTheNext) {
  start_server();
  EXPECT_EQ(run_forking("yes", {.limits = {.output = 1000}, .use_server = true}).ending,
            Ending::output_limit);
  EXPECT_EQ(run_forking("echo next").output, "early\nnext\n");
}

TEST_F(Executing, EndsAServerWhenAnotherTakesItsPlace) {
  start_server();
  const std::string first = run_forking("echo $PPID").output.substr(std::strlen("early\n"));
  start_server();
  EXPECT_FALSE(is_alive(first));
}

TEST_F(Executing, LetsNoCrashDumpCore) {
  const std::string limits = run("ulimit -H -c; grep core /proc/self/limits | tr -s ' '").output;
  EXPECT_THAT(limits, HasSubstr(limits.starts_with("0") ? "size 0 " : "size 1 "));
}

TEST_F(Executing, RunsDirectlyAfterTheServerIsLost) {
  start_server();
  EXPECT_EQ(describe_ending(run_forking("kill -KILL $PPID")),
            "could not start (its fork server was lost)");
  EXPECT_EQ(run_forking("echo again").output, "early\nagain\n");
}

TEST_F(Executing, LosesAServerThatHangsUpAfterItsGreeting) {
  ASSERT_TRUE(run("printf YSSA0000 >&$ASSAY_FORK_SERVER", {.start_server = true}).succeeded());
  EXPECT_EQ(run(":", {.use_server = true}).output, "its fork server was lost");
}

TEST_F(Executing, TakesNoOtherProgramForAServer) {
  for (const char* script : {":", "printf oops >&3; sleep infinity", "yes"}) {
    EXPECT_EQ(describe_ending(run(script, {.limits = {.output = 1000}, .start_server = true})),
              "could not start (it cannot be a fork server)");
  }
}

} // namespace
} // namespace assay
