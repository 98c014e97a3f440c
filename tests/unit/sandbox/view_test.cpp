// What a program in the sandbox sees of the files.
#include "sandbox/overlay.h"
#include "support/placeholder.h"
#include "tests/unit/process/surroundings.h"
#include "tests/unit/sandbox/sandboxes.h"

namespace assay {
namespace {

using View = InSandbox;

TEST_P(View, EachWorkerHasItsOwnFilesUnderTheSamePaths) {
  const auto first = make_copy("first");
  const auto second = make_copy("second");
  const std::string name = scratch.root().parent_path().filename().string() + "-own";
  const std::string files = fmt::format("$WORK/file /tmp/{0} /var/tmp/{0} /dev/shm/{0}", name);
  run(first->executor(), "printf 1 | tee " + files);
  run(second->executor(), "printf 2 | tee " + files);
  EXPECT_EQ(run(first->executor(), "cat file " + files), "11111");
  EXPECT_EQ(run(second->executor(), "cat file " + files), "22222");
  EXPECT_EQ(read_file(work / "file"), "copied");
  EXPECT_FALSE(fs::exists("/tmp/" + name));
  EXPECT_EQ(read_file(first->actual_path(work / "file")), "1");
  first->restore();
  EXPECT_EQ(run(first->executor(), "cat " + files + " 2>/dev/null"), "copied");
}

TEST_P(View, ProgramsNeverLearnTheRealPaths) {
  write_script(work / "script", "echo $0 \"$1\" $#");
  fs::copy_file("/bin/readlink", work / "readlink");
  const std::string root = work.string();
  EXPECT_EQ(run("/bin/pwd; mkdir /tmp/new && cd /tmp/new && /bin/pwd && cd -P ../.. && /bin/pwd"),
            root + "\n/tmp/new\n/");
  EXPECT_EQ(run("$WORK/script 'a b' c; ./readlink /proc/self/exe; realpath ../work/./file"),
            fmt::format("{0}/script a b 2\n{0}/readlink\n{0}/file", root));
  EXPECT_EQ(run("cat ../outside/file $WORK/../outside/file"), "preciousprecious");
}

TEST_P(View, LinksAndInterpretersLeadIntoTheCopy) {
  fs::create_symlink(work / "file", work / "absolute");
  fs::create_symlink(work, outside / "way");
  fs::copy_file("/bin/false", work / "interpreter");
  write_file(work / "script", fmt::format("#! {}/interpreter one word \n", work.string()));
  fs::permissions(work / "script", fs::perms::owner_all);
  EXPECT_EQ(run("printf new >absolute; cat file $OUTSIDE/way/file"), "newnew");
  EXPECT_EQ(run("cp /bin/echo interpreter; ./script two"), "one word ./script two");
  EXPECT_THAT(run("ln -s loop /tmp/loop; cat /tmp/loop"), HasSubstr("Too many levels"));
  EXPECT_THAT(run("cat $WORK/file/below"), HasSubstr("Not a directory"));
  EXPECT_THAT(run("cat $WORK/file/"), HasSubstr("Not a directory"));
}

TEST_P(View, HoldsForStaticProgramsThreadsSignalsAndCallsThatBlock) {
  EXPECT_EQ(run("$CALL tmpfile -; echo >/tmp/made; $CALL stress /tmp/made"), "ok\nok");
  EXPECT_EQ(run("mkfifo /tmp/pipe; echo through >/tmp/pipe & cat /tmp/pipe"), "through");
  EXPECT_EQ(run("mkfifo pipe; $CALL block pipe; $CALL block /tmp/pipe"),
            "Interrupted system call\nInterrupted system call");
  EXPECT_EQ(run("$CALL trace -; $CALL wait -; $CALL debugger -; $CALL terminate /tmp/made"),
            "ok\nok\nok\nok");
  EXPECT_EQ(run("(while :; do :; done) & kill -STOP $!; until grep -q ') [tT] ' /proc/$!/stat; do "
                ":; done; kill -CONT $!; kill $!; wait $! 2>/dev/null; echo $?"),
            "143");
  EXPECT_EQ(run("umask 77; echo >/tmp/mine; stat -c %a /tmp/mine"), "600");
}

TEST_P(View, APlaceholderIsItsOriginalUntilItIsWritten) {
  make_placeholder(work / "large", outside / "file", "1");
  copy = make_copy("worker", /*has_placeholders=*/true);
  EXPECT_EQ(run("cat large; stat -c ' %s %F' large; find . -maxdepth 1 -name large -type f; test "
                "-w large && "
                "mv large moved && cat $WORK/moved"),
            "precious 8 regular file\n./large\nprecious");
  EXPECT_TRUE(read_placeholder(copy->actual_path(work / "moved")));
  for (const auto& [change, then] : {std::pair("printf + >>large", "precious+"),
                                     {"printf new >large", "new"},
                                     {"chmod 700 large", "precious"}}) {
    copy->restore();
    EXPECT_EQ(run(std::string(change) + " && cat large"), then);
  }
  EXPECT_EQ(read_file(outside / "file"), "precious");
  EXPECT_EQ(read_file(work / "large"), "precious");
}

TEST_P(View, AFileThatIsLargerThanTheCapCanStillBeAddedTo) {
  fs::resize_file(outside / "file", 4 << 20);
  make_placeholder(work / "large", outside / "file", "1");
  copy = make_copy("worker", /*has_placeholders=*/true);
  EXPECT_EQ(
      describe_ending(copy->executor().run(
          {.command = {{"/bin/sh", "-c", "echo >>large"}, work}, .limits = {.disk = 1 << 20}})),
      "exited with status 0");
}

TEST_P(View, AnOverlayShowsTheUsersFolderAndKeepsWhatIsWrittenApart) {
  write_script(work / "deep/down/script", "cat file; ls deep");
  const auto before = scratch.snapshot();
  const Scratch elsewhere;
  Overlay overlay(sandbox, work, elsewhere.root());
  const auto run_there = [&](const std::string& script) {
    return overlay.run({.command = {{"sh", "-c", script}, work, current_environment()}}).output;
  };
  EXPECT_EQ(run_there("deep/down/script"), "copieddown\n");
  EXPECT_EQ(run_there("printf + >>file; echo >deep/new; rm -r ../outside; deep/down/script; ls .."),
            "copied+down\nnew\nwork\n");
  overlay.clean();
  EXPECT_EQ(run_there("deep/down/script; cat ../outside/file"), "copieddown\nprecious");
  EXPECT_EQ(scratch.snapshot(), before);
}

INSTANTIATE_TEST_SUITE_P(All, View, kinds_of_sandbox(), name_of_kind);

} // namespace
} // namespace assay
