#include "project/git.h"
#include "tests/scratch.h"
#include "tests/unit/process/complaint.h"
#include "tests/unit/process/surroundings.h"
#include "tests/unit/project/outline.h"

#include <pwd.h>
#include <unistd.h>

namespace assay {
namespace {

using testing::EndsWith;
using testing::StartsWith;

class Repository : public testing::Test {
protected:
  void run(const std::string& script) const {
    const Ran ran = scratch.shell(script);
    ASSERT_EQ(ran.status, 0) << ran.err;
  }

  void commit(const std::string& file, std::string_view text, const std::string& subject) const {
    scratch.write(file, text);
    scratch.commit(subject);
  }

  const ScopedVariable no_user_settings{"GIT_CONFIG_GLOBAL", "/dev/null"};
  const ScopedVariable no_system_settings{"GIT_CONFIG_NOSYSTEM", "1"};
  const ScopedVariable no_author{"GIT_AUTHOR_NAME", std::nullopt};
  Scratch scratch;
  const fs::path root = scratch.root();
  const fs::path aside = root.parent_path() / "aside";
};

TEST_F(Repository, MustExistAndSoMustGit) {
  const ScopedVariable ceiling("GIT_CEILING_DIRECTORIES", root.parent_path());
  const auto open = [&] { const Git git(root); };
  const std::string message = complaint(ExitCode::bad_input, open);
  EXPECT_THAT(message, StartsWith(fmt::format("git cannot work in {}:\n    | ", root.string())));
  EXPECT_THAT(message, EndsWith("\nRun assay in a clone, or give it a patch file."));
  const ScopedVariable path("PATH", root);
  EXPECT_EQ(complaint(ExitCode::failed, open),
            "git is not installed, or not on the PATH. Install it.");
}

TEST_F(Repository, ListsTheCommitsThatChangeTheProjectNewestFirst) {
  commit("lib/a.c", "1\n", "Begin");
  commit("lib/a.c", "2\n", "Fix a thing");
  commit("other.c", "", "Outside");
  commit("lib/a.c", "3\n", "Last");
  const Git git(root / "lib");
  const std::vector<Commit> history = git.history(9);
  ASSERT_EQ(history.size(), 2U);
  EXPECT_EQ(history[0].subject, "Last");
  EXPECT_EQ(history[0].hash + "\n", read_file(root / ".git/refs/heads/main"));
  EXPECT_EQ(history[1].subject, "Fix a thing");
  EXPECT_EQ(git.commit("HEAD~2").hash, history[1].hash);
  EXPECT_EQ(git.history(1).size(), 1U);
  EXPECT_EQ(git.text_at(history[1].hash, "a.c"), "2\n");
  EXPECT_EQ(git.text_at("HEAD", "other.c"), std::nullopt);
}

TEST_F(Repository, GivesACommitAsWholeFilesWhateverTheUsersSettings) {
  commit("lib/a.c", "1\n2\n3\n4\n5\n", "Begin");
  scratch.write("other.c", "outside\n");
  commit("lib/a.c", "1\n2\n3\n4\nfive\n", "Spell it");
  scratch.write(".git/info/attributes", "* diff=odd\n");
  scratch.write(".git/config", "[color]\nui = always\n[diff]\nnoprefix = true\nexternal = false\n"
                               "[diff \"odd\"]\ntextconv = false\n");
  const ScopedVariable options("GIT_DIFF_OPTS", "-u0");
  const Git git(root / "lib");
  const Patch patch = git.changes_of(git.commit("HEAD"));
  EXPECT_EQ(patch.subject, "Spell it");
  EXPECT_EQ(outline(patch), "a.c>a.c @1| 1| 2| 3| 4|-5|+five\n");
}

TEST_F(Repository, SaysWhichCommitIsMissing) {
  commit("a.c", "", "Begin");
  const Git git(root);
  const Commit first = git.commit("HEAD");
  EXPECT_EQ(complaint(ExitCode::bad_input, [&] { git.commit("--all"); }),
            "git knows no commit '--all' here. Check the name, or fetch it.");
  EXPECT_EQ(complaint(ExitCode::bad_input, [&] { git.changes_of(first); }),
            fmt::format("commit {:.12} has no parent here, so there is no change to reverse.",
                        first.hash));
  scratch.write(".git/HEAD", "ref: refs/heads/unrelated\n");
  scratch.commit("Begin again");
  EXPECT_EQ(complaint(ExitCode::bad_input, [&] { git.merge_base("main"); }),
            "git finds no commit that 'main' and HEAD have in common.");
}

TEST_F(Repository, AdvisesFetchingTheHistoryOfAShallowClone) {
  commit("a.c", "", "Begin");
  scratch.write(".git/shallow", read_file(root / ".git/refs/heads/main"));
  EXPECT_THAT(complaint(ExitCode::bad_input, [&] { Git(root).commit("HEAD~1"); }),
              EndsWith("fetch it.\nThis is a shallow clone. Fetch its history with 'git fetch "
                       "--unshallow'; in GitHub Actions give the checkout 'fetch-depth: 0', and in "
                       "GitLab CI set 'GIT_DEPTH: 0'."));
}

TEST_F(Repository, QuotesTheEndOfAFailedCommandsErrors) {
  write_script(root / "git", R"([ "$2" = rev-parse ] && echo hash && exit
printf '%s\n' 1 2 3 4 5 6 "$1 $GIT_OPTIONAL_LOCKS" >&2; exit 1)");
  const ScopedVariable path("PATH", root);
  EXPECT_EQ(complaint(ExitCode::failed, [&] { Git(root).commit("HEAD"); }),
            "'git log -1 --no-show-signature -z --format=%x01%H%x00%s%x00%b hash' failed:\n"
            "    | 2\n    | 3\n    | 4\n    | 5\n    | 6\n    | --no-pager 0\n"
            "Check that it works outside assay.");
}

TEST_F(Repository, GivesOnlyTheChangedLinesSinceTheMergeBase) {
  commit("a.c", "1\n2\n3\n", "Begin");
  run("git branch work");
  commit("later.c", "on main\n", "Go on");
  run("git checkout -q work && git config diff.interHunkContext 5");
  scratch.write(".git/info/attributes", "* -diff\n");
  scratch.write("a.c", "one\n2\r\nthree\n");
  EXPECT_EQ(outline(Git(root).changes_since("main", aside)), "a.c>a.c @1|-1|+one @3|-3|+three\n");
}

TEST_F(Repository, CountsUntrackedCodeAsNewOrRenamedAndStaysUntouched) {
  const std::string body = "a line that is long enough to be recognised\n";
  scratch.write(".gitignore", "ignored.c\n");
  scratch.write("kept.c", "kept\n");
  commit("old.c", body, "Begin");
  run("git config diff.renames false && git config core.splitIndex true && rm old.c");
  scratch.write("moved.c", body + "more\n");
  scratch.write(":new.h", "new\n");
  scratch.write("notes.txt", "no code\n");
  scratch.write("ignored.c", "ignored\n");
  write_file(aside / "index.lock", "left by a run that was killed");
  const auto before = scratch.snapshot();
  EXPECT_EQ(outline(Git(root).changes_since("main", aside)),
            ":new.h>:new.h @1|+new\nold.c>moved.c @2|+more\n");
  EXPECT_TRUE(scratch.snapshot() == before);
  EXPECT_FALSE(fs::exists(aside));
}

TEST_F(Repository, NamesTheAuthorFromTheEnvironmentThenGitThenTheAccount) {
  const passwd* entry = getpwuid(getuid());
  const std::string account = entry != nullptr ? entry->pw_name : "unknown";
  EXPECT_EQ(current_author(root), account);
  run("git init -q && git config user.name 'Ann B'");
  EXPECT_EQ(current_author(root), "Ann B");
  {
    const ScopedVariable path("PATH", root);
    EXPECT_EQ(current_author(root), account);
  }
  const ScopedVariable author("GIT_AUTHOR_NAME", "Cy");
  EXPECT_EQ(current_author(root), "Cy");
}

} // namespace
} // namespace assay
