// A copy of a built work copy in which a mutant may run, and which is then put back as it was.
//
// Programs see it where the work copy is, so the paths that were compiled into them hold, and the
// work copy itself never meets a mutant. With the sandbox off, that cannot be done. Programs then
// run in the work copy, one at a time, and it is the private copy that keeps how things were.
#pragma once

#include "process/executor.h"
#include "sandbox/layers.h"
#include "sandbox/mirror.h"
#include "sandbox/reads.h"

namespace assay {

/// All that it takes to make private copies. It can be sent to another machine.
struct CopySite {
  std::string shown_at; ///< The work copy's folder.
  std::string original; ///< What is copied: that folder, or a private copy that holds a mutant.
  std::string io;       ///< Where programs find a folder for the files that they trade with assay.
  /// The folders and programs in /tmp and the like that they must still see.
  std::set<std::string> kept;
  std::uint64_t size = 0; ///< Of the work copy.
  bool has_placeholders = false;
};
ASSAY_SERIALIZABLE(CopySite, shown_at, original, io, kept, size, has_placeholders)

/// Makes the private /tmp and the like, in the work copy, so that every copy of it has them.
/// `mentions` is all the text at hand that may name a path which programs need.
CopySite prepare_copy_site(const fs::path& work_copy, const fs::path& io,
                           const std::string& mentions);

/// If this file is found before a run, a mutant may have damaged the work copy.
fs::path in_use_marker(const fs::path& work_copy);

class PrivateCopy {
public:
  /// It is kept in `folder`. Without `note_reads`, `take_reads` gives nothing.
  PrivateCopy(const Sandbox& sandbox, CopySite site, const fs::path& folder, bool note_reads);
  PrivateCopy(const PrivateCopy&) = delete;
  PrivateCopy& operator=(const PrivateCopy&) = delete;
  ~PrivateCopy();

  Executor& executor() { return *executor_; }
  /// See `Mirror`.
  bool restore();
  bool hold() { return !layers_ && mirror_.hold(folder_ / "held"); }
  bool rewind() { return mirror_.rewind(); }
  std::set<std::string> take_leftovers() { return mirror_.take_leftovers(); }

  /// For each command that has run in it.
  void note_reads_of(const ProcessResult& result);
  /// Since the last call.
  Reads take_reads();

  /// From now on programs may write anywhere, into a layer that `restore` clears. That is slower.
  /// False if it is so already, or cannot be done.
  bool cover_machine();

  const CopySite& site() const { return site_; }

  /// These two are the paths that sandboxed programs see.
  fs::path temporary_folder() const;
  fs::path home_folder() const;

  /// Where a file of the copy or of `CopySite::io` is, by a program's name for it.
  fs::path actual_path(const fs::path& shown) const;

private:
  void launch_with(std::vector<Mount> mounts);
  /// See reads.h. Nothing for a file of assay's own.
  std::optional<std::string> name_of(const std::string& shown) const;

  bool note_reads_;
  Reads reads_;
  Sandbox sandbox_;
  CopySite site_;
  fs::path folder_;
  fs::path files_;
  fs::path io_;
  bool owns_marker_;
  Mirror mirror_;
  std::optional<Layers> layers_;
  std::optional<Executor> executor_;
};

} // namespace assay
