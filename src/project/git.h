// What assay asks git. It never changes the repository.
#pragma once

#include "process/command.h"
#include "project/patch.h"
#include "support/files.h"

namespace assay {

struct Commit {
  std::string hash;
  std::string subject;
  // Only in a history.
  std::string body;
  std::vector<std::string> files;
};

/// The repository that holds a project, which may be a folder of it. Paths are relative to the
/// project, and changes outside it are left out.
class Git {
public:
  /// Throws if the project is in no repository.
  explicit Git(fs::path project);

  Commit commit(const std::string& revision) const;
  /// Newest first, without merges.
  std::vector<Commit> history(std::size_t most) const;
  /// Against its first parent. Each file is one hunk, which holds all of it.
  Patch changes_of(const Commit& commit) const;
  /// Likewise, of the commits that `last` has and `base` has not.
  Patch changes_between(const Commit& base, const Commit& last) const;

  /// Of `revision` and HEAD.
  std::string merge_base(const std::string& revision) const;
  /// Nothing if the commit has no such file.
  std::optional<std::string> text_at(const std::string& commit, const std::string& file) const;
  /// From the merge base with `revision` to the files as they are, with C and C++ files that git
  /// does not track yet. `scratch` is a folder that it may make and remove.
  Patch changes_since(const std::string& revision, const fs::path& scratch) const;

  /// What git prints. Throws if it fails.
  std::string ask(const std::vector<std::string>& arguments) const;

private:
  std::optional<std::string> try_ask(const std::vector<std::string>& arguments) const;
  Patch diff(const std::vector<std::string>& arguments) const;
  std::string advice_if_shallow() const;

  fs::path project_;
  Environment environment_; ///< Beyond assay's own.
};

/// Nothing if git is not installed, or fails.
std::optional<std::string> ask_git_if_any(const fs::path& folder,
                                          const std::vector<std::string>& arguments);

/// git's `user.name`, or else the name of the account.
std::string current_author(const fs::path& project);

} // namespace assay
