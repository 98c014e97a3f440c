#include "project/git.h"

#include "helper/compiler_line.h"
#include "process/child.h"
#include "support/error.h"
#include "support/text.h"

#include <pwd.h>

#include <span>

namespace assay {
namespace {

using Words = std::vector<std::string>;

std::optional<fs::path> find_git() {
  return find_on_path("git", value_in(current_environment(), "PATH"));
}

Captured run_git(const fs::path& folder, const Words& arguments, Environment more = {}) {
  Command command{{"git", "--no-pager"}, folder, std::move(more)};
  command.environment.merge(current_environment());
  command.argv.insert(command.argv.end(), arguments.begin(), arguments.end());
  command.environment["GIT_OPTIONAL_LOCKS"] = "0";
  command.environment.erase("GIT_DIFF_OPTS");
  return capture(command);
}

constexpr const char* commit_format = "--format=%x01%H%x00%s%x00%b";

/// From a log in `commit_format`, with `-z`. The names of files may follow each commit.
std::vector<Commit> commits_in(std::string_view log) {
  std::vector<Commit> commits;
  for (const std::string_view entry : split(log, '\x01')) {
    const std::vector<std::string_view> fields = split(entry, '\0');
    if (fields.size() < 3) {
      continue;
    }
    Commit& commit = commits.emplace_back(
        Commit{std::string(fields[0]), std::string(trim(fields[1])), std::string(fields[2])});
    for (const std::string_view name : std::span(fields).subspan(3)) {
      commit.files.insert(commit.files.end(), trim(name).empty() ? 0 : 1, std::string(trim(name)));
    }
  }
  return commits;
}

} // namespace

Git::Git(fs::path project) : project_(std::move(project)) {
  if (!find_git()) {
    throw failure("git is not installed, or not on the PATH. Install it.");
  }
  if (const Captured ran = run_git(project_, {"rev-parse", "--git-dir"}); !ran.succeeded) {
    throw bad_input("git cannot work in {}:\n{}Run assay in a clone, or give it a patch file.",
                    project_.string(), quote_tail(ran.errors, 6));
  }
}

std::optional<std::string> Git::try_ask(const Words& arguments) const {
  const Captured ran = run_git(project_, arguments, environment_);
  return ran.succeeded ? std::optional<std::string>(trim(ran.output)) : std::nullopt;
}

std::string Git::ask(const Words& arguments) const {
  Captured ran = run_git(project_, arguments, environment_);
  if (!ran.succeeded) {
    throw failure("'git {}' failed:\n{}Check that it works outside assay.", join(arguments, " "),
                  quote_tail(ran.errors, 6));
  }
  return std::move(ran.output);
}

std::string Git::advice_if_shallow() const {
  return try_ask({"rev-parse", "--is-shallow-repository"}) != "true"
             ? ""
             : "\nThis is a shallow clone. Fetch its history with 'git fetch --unshallow'; in "
               "GitHub Actions give the checkout 'fetch-depth: 0', and in GitLab CI set "
               "'GIT_DEPTH: 0'.";
}

Commit Git::commit(const std::string& revision) const {
  const auto hash = try_ask({"rev-parse", "--verify", "--end-of-options", revision + "^{commit}"});
  if (!hash) {
    throw bad_input("git knows no commit '{}' here. Check the name, or fetch it.{}",
                    printable(revision), advice_if_shallow());
  }
  return commits_in(ask({"log", "-1", "--no-show-signature", "-z", commit_format, *hash})).at(0);
}

std::vector<Commit> Git::history(std::size_t most) const {
  return commits_in(ask({"log", "--no-merges", "--min-parents=1", "--no-show-signature", "-z",
                         commit_format, "--name-only", "--relative",
                         fmt::format("--max-count={}", most), commit("HEAD").hash, "--", "."}));
}

/// Every option that the user's configuration could otherwise change is spelled out.
Patch Git::diff(const Words& arguments) const {
  Words command{"-c",
                "diff.autoRefreshIndex=false",
                "diff",
                "--relative",
                "--no-color",
                "--no-ext-diff",
                "--no-textconv",
                "--src-prefix=a/",
                "--dst-prefix=b/",
                "--find-renames",
                "--ignore-submodules",
                "--diff-algorithm=histogram"};
  command.insert(command.end(), arguments.begin(), arguments.end());
  command.emplace_back("--");
  Patch patch = parse_patch("git diff", ask(command));
  for (FilePatch& file : patch.files) {
    file.path.erase(0, 2);
    file.old_path.erase(0, 2);
  }
  return patch;
}

Patch Git::changes_of(const Commit& commit) const {
  const auto parent = try_ask({"rev-parse", "--verify", commit.hash + "^"});
  if (!parent) {
    throw bad_input("commit {} has no parent here, so there is no change to reverse.{}",
                    commit.hash.substr(0, 12), advice_if_shallow());
  }
  return changes_between({*parent}, commit);
}

Patch Git::changes_between(const Commit& base, const Commit& last) const {
  Patch patch = diff({"--unified=10000000", base.hash + "..." + last.hash});
  patch.subject = last.subject;
  return patch;
}

std::string Git::merge_base(const std::string& revision) const {
  const auto base = try_ask({"merge-base", commit(revision).hash, "HEAD"});
  if (!base) {
    throw bad_input("git finds no commit that '{}' and HEAD have in common.{}", printable(revision),
                    advice_if_shallow());
  }
  return *base;
}

std::optional<std::string> Git::text_at(const std::string& commit, const std::string& file) const {
  Captured ran = run_git(project_, {"cat-file", "blob", fmt::format("{}:./{}", commit, file)});
  return ran.succeeded ? std::optional(std::move(ran.output)) : std::nullopt;
}

Patch Git::changes_since(const std::string& revision, const fs::path& scratch) const {
  const std::string base = merge_base(revision);
  std::string untracked;
  for (const std::string listing = ask({"ls-files", "-z", "--others", "--exclude-standard"});
       const std::string_view name : split(listing, '\0')) {
    untracked += is_source_file(name) || is_header_file(name) ? std::string(name) + '\0' : "";
  }
  // New files go into an index of our own, so that git can see that one is an old file renamed.
  const auto own_path = [&](const char* name) {
    return project_ / try_ask({"rev-parse", "--git-path", name}).value_or("");
  };
  Git aside = *this;
  remove_tree(scratch);
  if (!untracked.empty()) {
    write_file(scratch / "names", untracked);
    fs::create_directories(scratch / "objects");
    write_file(scratch / "objects/info/alternates", own_path("objects").string() + "\n");
    if (const auto stamp = stamp_of(own_path("index"))) {
      fs::copy_file(own_path("index"), scratch / "index");
      set_modified(scratch / "index", stamp->modified); // git trusts only files that are older.
    }
    aside.environment_ = {{"GIT_INDEX_FILE", scratch / "index"},
                          {"GIT_OBJECT_DIRECTORY", scratch / "objects"}};
    aside.ask({"-c", "core.splitIndex=false", "--literal-pathspecs", "add", "--intent-to-add",
               "--pathspec-file-nul", "--pathspec-from-file=" + (scratch / "names").string()});
  }
  Patch patch =
      aside.diff({"--unified=0", "--inter-hunk-context=0", "--text", "--ignore-cr-at-eol", base});
  remove_tree(scratch);
  return patch;
}

std::optional<std::string> ask_git_if_any(const fs::path& folder, const Words& arguments) {
  const Captured ran = find_git() ? run_git(folder, arguments) : Captured();
  return ran.succeeded ? std::optional<std::string>(trim(ran.output)) : std::nullopt;
}

std::string current_author(const fs::path& project) {
  const Environment environment = current_environment();
  std::string name = value_in(environment, "GIT_AUTHOR_NAME");
  if (name.empty()) {
    name = ask_git_if_any(project, {"config", "user.name"}).value_or("");
  }
  const passwd* account = name.empty() ? getpwuid(getuid()) : nullptr;
  if (account != nullptr) {
    name = account->pw_name;
  }
  return name.empty() ? "unknown" : name;
}

} // namespace assay
