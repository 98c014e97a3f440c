// What a program in the sandbox cannot harm. Each target is one that the test has made.
#include "process/channel.h"
#include "process/child.h"
#include "tests/unit/sandbox/sandboxes.h"

#include <arpa/inet.h>
#include <fcntl.h>
#include <mqueue.h>
#include <sys/resource.h>
#include <sys/shm.h>
#include <sys/un.h>
#include <sys/wait.h>

#include <future>

namespace assay {
namespace {

using Confinement = InSandbox;

/// Listens at the address, and gives the port that it got, if it has one.
template <typename Address>
int listen_at(const Descriptor& server, Address address) {
  auto* general = reinterpret_cast<sockaddr*>(&address);
  socklen_t size = sizeof address;
  EXPECT_EQ(::bind(server.get(), general, size), 0);
  EXPECT_EQ(::listen(server.get(), 4), 0);
  ::getsockname(server.get(), general, &size);
  return ntohs(reinterpret_cast<sockaddr_in*>(&address)->sin_port);
}

int listen_on_loopback(const Descriptor& server) {
  return listen_at(server,
                   sockaddr_in{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}});
}

TEST_P(Confinement, NoFileOutsideChanges) {
  fs::create_symlink(outside / "file", work / "link");
  const auto before = std::pair(stamp_of(outside / "file"), stamp_of(outside));
  for (const char* harm : {"rm $OUTSIDE/file",
                           "rmdir $OUTSIDE/folder",
                           "echo >$OUTSIDE/file",
                           "echo >>$OUTSIDE/file",
                           "echo >$OUTSIDE/new",
                           "mkdir $OUTSIDE/new",
                           "ln -s x $OUTSIDE/new",
                           "echo >link",
                           "mv $OUTSIDE/file $OUTSIDE/other",
                           "mv $OUTSIDE/file taken",
                           "mv file $OUTSIDE/file",
                           "cd $OUTSIDE && echo >file",
                           "echo >../outside/file",
                           "ln -s $OUTSIDE way && rm way/file",
                           "chmod 0 $OUTSIDE/file",
                           "chmod 0 link",
                           "chmod 0 /proc/self/fd/0 <link",
                           "chown $(id -u) link",
                           "touch -c -d 2001-01-01 link",
                           "$CALL truncate link",
                           "$CALL open-to-truncate link",
                           "$CALL fchmod link",
                           "$CALL futimens link",
                           "$CALL setxattr link",
                           "$CALL serve $OUTSIDE/socket"}) {
    EXPECT_THAT(run(harm), HasSubstr("Read-only file system")) << harm;
    copy->restore();
  }
  EXPECT_THAT(run("ln $OUTSIDE/file hard && echo >hard"), HasSubstr("cross-device"));
  EXPECT_EQ(std::pair(stamp_of(outside / "file"), stamp_of(outside)), before);
  EXPECT_EQ(read_file(outside / "file"), "precious");
  EXPECT_TRUE(fs::exists(outside / "folder"));
}

TEST_P(Confinement, AllOfThatWorksInside) {
  EXPECT_EQ(run("mkdir -p a/b $OUTSIDE/folder && mv file a/b && ln a/b/file hard && chmod 640 hard "
                "&& touch -d 2001-01-01 hard && stat -c '%a %h %y' a/b/file | cut -c1-10 && "
                "$CALL truncate hard && rm -rf a $OUTSIDE/none && echo >/dev/null && ls"),
            "640 2 2001\nok\nhard\nscratch");
  EXPECT_EQ(read_file(work / "file"), "copied");
}

TEST_P(Confinement, NoOtherProcessIsSignalledOrLimited) {
  const pid_t other = spawn({{"sleep", "300"}, "/", current_environment()}, {});
  for (const char* harm :
       {"kill -9 {}", "kill -9 -{}", "$CALL sigqueue {}", "$CALL tgkill {}", "$CALL prlimit {}"}) {
    EXPECT_THAT(run(fmt::format(fmt::runtime(harm), other)),
                testing::AnyOf(HasSubstr("No such process"), HasSubstr("not permitted")))
        << harm;
  }
  rlimit files{};
  ::prlimit(other, RLIMIT_NOFILE, nullptr, &files);
  EXPECT_GT(files.rlim_cur, 0U);
  EXPECT_EQ(::waitpid(other, nullptr, WNOHANG), 0);
  ::kill(other, SIGKILL);
  ::waitpid(other, nullptr, 0);
}

TEST_P(Confinement, ProgramsSignalEachOtherButNotTheSupervisor) {
  EXPECT_EQ(run("sleep 300 & kill $!; wait $! 2>/dev/null; echo $?"), "143");
  EXPECT_EQ(run("kill -9 $PPID; echo alive"), "alive");
}

TEST_P(Confinement, NoOtherServerIsReached) {
  const Descriptor by_port(::socket(AF_INET, SOCK_STREAM, 0));
  const Descriptor by_path(::socket(AF_UNIX, SOCK_STREAM, 0));
  const Descriptor by_name(::socket(AF_UNIX, SOCK_STREAM, 0));
  const std::string path = outside / "socket";
  sockaddr_un address{.sun_family = AF_UNIX};
  path.copy(address.sun_path, sizeof address.sun_path - 1);
  listen_at(by_path, address);
  address.sun_path[0] = '\0';
  listen_at(by_name, address);
  for (const std::string& where :
       {std::to_string(listen_on_loopback(by_port)), path, "@" + path.substr(1)}) {
    EXPECT_EQ(run("$CALL connect " + where), "Connection refused") << where;
  }
  for (const Descriptor* server : {&by_port, &by_path, &by_name}) {
    EXPECT_FALSE(is_readable(server->get(), 0));
  }
}

TEST_P(Confinement, ProgramsReachTheirOwnServers) {
  EXPECT_EQ(run("$CALL serve 0; $CALL serve /tmp/socket; $CALL serve @$WORK; $CALL serve $WORK/s"),
            "ok\nok\nok\nok");
}

TEST_P(Confinement, WorkersThatChooseOnePortDoNotMeet) {
  const int port = listen_on_loopback(Descriptor(::socket(AF_INET, SOCK_STREAM, 0)));
  const auto serve_often = [&](const std::unique_ptr<PrivateCopy>& own) {
    std::set<std::string> outputs;
    for (int round = 0; round < 5; ++round) {
      own->executor().run_in_turn(
          "test",
          [&] { outputs.insert(run(own->executor(), fmt::format("$CALL serve {}", port))); },
          [] {});
    }
    return outputs;
  };
  const auto first = make_copy("first");
  const auto second = make_copy("second");
  auto other = std::async(std::launch::async, [&] { return serve_often(first); });
  EXPECT_THAT(serve_often(second), ElementsAre("ok"));
  EXPECT_THAT(other.get(), ElementsAre("ok"));
}

TEST_P(Confinement, SharedMemoryAndQueuesArePrivate) {
  const key_t key = ::getpid();
  const int memory = ::shmget(key, 64, IPC_CREAT | IPC_EXCL | 0600);
  const std::string name = fmt::format("/assay-test-{}", key);
  const Descriptor queue(::mq_open(name.c_str(), O_CREAT | O_RDWR, 0600, nullptr));
  EXPECT_EQ(run(fmt::format("$CALL shmctl {0}; $CALL shmget {1}; $CALL shmget {1}", memory, key)),
            "Invalid argument\nok\nFile exists");
  EXPECT_NE(run("$CALL mq_unlink " + name), "ok");
  EXPECT_EQ(::shmctl(memory, IPC_RMID, nullptr), 0);
  EXPECT_EQ(::mq_unlink(name.c_str()) == 0, static_cast<bool>(queue));
}

TEST_P(Confinement, APlainBuildHasTheMachineButNotTheProject) {
  fs::create_directory(work / ".assay");
  Executor executor(sandbox.for_plain_build(work, work / ".assay"));
  EXPECT_EQ(run(executor, "echo >$OUTSIDE/cache && echo >.assay/object && echo done"), "done");
  EXPECT_THAT(run(executor, "echo >file"), HasSubstr("Read-only file system"));
  EXPECT_EQ(read_file(work / "file"), "copied");
}

INSTANTIATE_TEST_SUITE_P(All, Confinement, kinds_of_sandbox(), name_of_kind);

} // namespace
} // namespace assay
