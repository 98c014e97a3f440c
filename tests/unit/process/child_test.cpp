// Commands, starting them, and talking to them.
#include "process/channel.h"
#include "process/child.h"
#include "tests/scratch.h"
#include "tests/unit/process/complaint.h"
#include "tests/unit/process/surroundings.h"

#include <fcntl.h>
#include <sys/wait.h>

#include <csignal>
#include <thread>
#include <tuple>

namespace assay {
namespace {

Command shell(const std::string& script) {
  return {{"sh", "-c", script}, "", current_environment()};
}

TEST(Environment, IsReadUpToTheFirstEqualsSign) {
  const ScopedVariable variable("SOME_SETTING", "a=b");
  EXPECT_EQ(value_in(current_environment(), "SOME_SETTING"), "a=b");
  EXPECT_EQ(value_in({{"A", "1"}}, "B"), "");
}

TEST(Environment, PrependsWithAColonOnlyBetweenEntries) {
  Environment environment;
  prepend_to(environment, "PATH", "/a");
  prepend_to(environment, "PATH", "/b");
  EXPECT_EQ(environment, (Environment{{"PATH", "/b:/a"}}));
}

TEST(Limits, OfSuccessiveCommandsAddUpExceptForPeaks) {
  Limits total{.seconds = 1, .memory = 20, .output = 3, .disk = 4, .processes = 5};
  add_needs(total, {.seconds = 2, .memory = 10, .output = 30, .disk = 40, .processes = 50});
  EXPECT_EQ(Json(total), Json(Limits{3, 20, 33, 44, 50}));
  add_needs(total, {.memory = 25, .processes = 2});
  EXPECT_EQ(Json(total), Json(Limits{3, 25, 33, 44, 50}));
}

TEST(ProcessResult, DescribesEachEndingAndKnowsWhichAreLimits) {
  const std::vector<std::tuple<Ending, std::string, bool>> cases{
      {Ending::exited, "exited with status 11", false},
      {Ending::signalled, "crashed (Segmentation fault)", false},
      {Ending::not_started, "could not start (why)", false},
      {Ending::stopped, "failed a check", false},
      {Ending::time_limit, "did not end within 12 s", true},
      {Ending::memory_limit, "went over the cap on memory", true},
      {Ending::output_limit, "went over the cap on output", true},
      {Ending::disk_limit, "went over the cap on written files", true},
      {Ending::process_limit, "went over the cap on processes", true}};
  for (const auto& [ending, text, is_limit] : cases) {
    const ProcessResult result{ending, SIGSEGV, " why\n", {.seconds = 12}};
    EXPECT_EQ(describe_ending(result), text);
    EXPECT_EQ(result.hit_limit(), is_limit) << text;
    EXPECT_FALSE(result.succeeded()) << text;
    EXPECT_EQ(ProcessResult{ending}.succeeded(), ending == Ending::exited) << text;
  }
}

TEST(ProcessResult, IsReadFromAWaitStatus) {
  const auto read = [](int status) {
    ProcessResult result;
    record_status(status, result);
    return std::pair(result.ending, result.code);
  };
  EXPECT_EQ(read(W_EXITCODE(0, 0)), std::pair(Ending::exited, 0));
  EXPECT_EQ(read(W_EXITCODE(SIGXFSZ, 0)), std::pair(Ending::exited, SIGXFSZ));
  EXPECT_EQ(read(W_EXITCODE(0, SIGABRT)), std::pair(Ending::signalled, SIGABRT));
  EXPECT_EQ(read(W_EXITCODE(0, SIGXFSZ)), std::pair(Ending::disk_limit, SIGXFSZ));
}

TEST(Command, IsDescribedForAShell) {
  EXPECT_EQ(describe({{"echo", "a b", "c"}}), "echo 'a b' c");
}

TEST(Command, SharesAServerIfOnlyItsArgumentsDiffer) {
  const std::string key = server_key({{"a", "1"}, "/d", {{"V", "1"}}});
  EXPECT_EQ(server_key({{"a", "2"}, "/d", {{"V", "1"}}}), key);
  EXPECT_NE(server_key({{"b", "1"}, "/d", {{"V", "1"}}}), key);
  EXPECT_NE(server_key({{"a", "1"}, "/e", {{"V", "1"}}}), key);
  EXPECT_NE(server_key({{"a", "1"}, "/d", {{"V", "2"}}}), key);
}

TEST(Capture, KeepsTheStreamsApart) {
  const Captured ran = capture(shell("echo out; echo err >&2"));
  EXPECT_TRUE(ran.succeeded);
  EXPECT_EQ(ran.output, "out\n");
  EXPECT_EQ(ran.errors, "err\n");
  EXPECT_FALSE(capture(shell("exit 1")).succeeded);
}

TEST(Spawn, GivesOnlyTheCommandsFolderAndEnvironment) {
  const Scratch scratch;
  EXPECT_EQ(capture({{"/usr/bin/env"}, "", {{"A", "1"}, {"B", "2"}}}).output, "A=1\nB=2\n");
  EXPECT_EQ(capture({{"/bin/pwd"}, scratch.root()}).output, scratch.root().string() + "\n");
}

TEST(Spawn, SearchesTheCommandsOwnPathAndRunsAScriptWithoutAFirstLine) {
  const Scratch scratch;
  scratch.write("tool", "echo \"$0\" \"$@\"\n");
  fs::permissions(scratch.root() / "tool", fs::perms::owner_all);
  EXPECT_EQ(capture({{"tool", "a", "b"}, "", {{"PATH", scratch.root()}}}).output,
            scratch.root().string() + "/tool a b\n");
}

TEST(Spawn, SaysWhyAProgramCannotStart) {
  EXPECT_EQ(complaint(ExitCode::failed, [] { capture({{"sh"}, "", {{"PATH", "/no/such"}}}); }),
            "there is no program 'sh' on the PATH");
  EXPECT_EQ(complaint(ExitCode::failed, [] { capture({{"/no/such"}}); }),
            "cannot run /no/such: No such file or directory");
}

TEST(Spawn, PassesNoOtherDescriptors) {
  const Descriptor inheritable(::open("/dev/null", O_RDONLY));
  const std::string script =
      fmt::format("readlink /proc/$$/fd/0; test ! -e /proc/$$/fd/3 && test ! -e /proc/$$/fd/{}",
                  inheritable.get());
  const Captured ran = capture(shell(script));
  EXPECT_EQ(ran.output, "/dev/null\n");
  EXPECT_TRUE(ran.succeeded);
}

TEST(Spawn, StartsAProcessGroupThatHasItsChannel) {
  Link channel = make_socket_pair();
  const pid_t child = spawn(shell("printf hi >&3"), {.channel = channel.far.get()});
  channel.far.close();
  EXPECT_EQ(getpgid(child), child);
  std::string said(2, ' ');
  EXPECT_TRUE(receive_bytes(channel.near.get(), said.data(), said.size()));
  EXPECT_EQ(said, "hi");
  EXPECT_EQ(waitpid(child, nullptr, 0), child);
}

TEST(Spawn, UndoesBlockedAndIgnoredSignals) {
  const PendingInterrupt blocks_term;
  const auto handler = std::signal(SIGUSR1, SIG_IGN);
  const Captured ignored = capture(shell("kill -USR1 $$; echo alive"));
  std::signal(SIGUSR1, handler);
  EXPECT_EQ(ignored.output, "");
  EXPECT_EQ(capture({{"grep", "SigBlk", "/proc/self/status"}, "", current_environment()}).output,
            "SigBlk:\t0000000000000000\n");
}

TEST(Link, IsNotInheritedAndOnlyTheNearEndOfAPipeDoesNotBlock) {
  const Link pipe = make_output_pipe();
  const Link sockets = make_socket_pair();
  EXPECT_NE(fcntl(pipe.near.get(), F_GETFL) & O_NONBLOCK, 0);
  EXPECT_EQ(fcntl(pipe.far.get(), F_GETFL) & O_NONBLOCK, 0);
  EXPECT_EQ(fcntl(pipe.far.get(), F_GETFD), FD_CLOEXEC);
  EXPECT_EQ(fcntl(sockets.far.get(), F_GETFD), FD_CLOEXEC);
}

TEST(Channel, KeepsMessagesApart) {
  const Link link = make_socket_pair();
  EXPECT_FALSE(is_readable(link.far.get(), 0));
  for (const char* message : {"one", "", "2"}) {
    ASSERT_TRUE(send_message(link.near.get(), message));
  }
  ASSERT_TRUE(is_readable(link.far.get(), 0));
  EXPECT_EQ(receive_message(link.far.get()), "one");
  EXPECT_EQ(receive_message(link.far.get()), "");
  EXPECT_EQ(receive_message(link.far.get()), "2");
}

TEST(Channel, CarriesAMessageThatIsLargerThanItsBuffer) {
  Link link = make_socket_pair();
  const std::string message = std::string(1 << 20, 'a') + "end";
  const std::jthread sender([&] {
    send_message(link.near.get(), message);
    link.near.close();
  });
  EXPECT_TRUE(receive_message(link.far.get()) == message);
}

TEST(Channel, TellsThatTheOtherSideHasGone) {
  Link link = make_socket_pair();
  ASSERT_TRUE(send_bytes(link.near.get(), {"\5\0\0\0half", 8}));
  link.near.close();
  EXPECT_EQ(receive_message(link.far.get()), std::nullopt);
  errno = EINTR; // Left over from an earlier call, it must not pass for a reason to try again.
  EXPECT_EQ(receive_message(link.far.get()), std::nullopt);
  EXPECT_TRUE(is_readable(link.far.get(), 0));
  EXPECT_FALSE(send_message(link.far.get(), "anyone?"));
  EXPECT_EQ(receive_message(-1), std::nullopt);
}

} // namespace
} // namespace assay
