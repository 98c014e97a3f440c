// A place to run tests that shares no writable file with any other.
#pragma once

#include "execution/state_file.h"
#include "frameworks/framework.h"
#include "sandbox/private_copy.h"
#include "workspace/locked_project.h"

namespace assay {

/// All that a worker needs to know of a built workspace. It can be sent to another machine.
struct WorkerSite {
  CopySite copy;

  std::uint32_t points = 0;
  std::vector<std::uint32_t> watched; ///< See `StateFile`.
  bool note_reads = false;
  /// As in the user's own runs. Otherwise a mutant that reads stray memory finds the same each
  /// time.
  bool has_random_addresses = false;
  /// How many times as long things take here as on the machine of the probe. Limits and times keep
  /// that machine's seconds, and only the worker converts them.
  double slowness = 1;
};
ASSAY_SERIALIZABLE(WorkerSite, copy, points, watched, note_reads, has_random_addresses)

class Worker {
public:
  /// It keeps its copy in `folder`.
  Worker(const WorkerSite& site, const Sandbox& sandbox, const fs::path& folder);

  /// Adds the worker's own variables to the command's environment.
  ProcessResult run(Request request);
  /// Starts a fork server for the command, unless there is one. False if it cannot have one.
  bool serve(const Command& command, const Limits& limits);
  void stop_servers();

  /// See `Executor::run_in_turn`. `attempt` must find the worker clean.
  void run_in_turn(const std::string& name, const std::function<void()>& attempt);

  /// Takes away all that was written since the last time.
  void clean();
  /// While a leader waits: see `Mirror`.
  bool hold_files() { return copy_.hold(); }
  bool rewind_files() { return copy_.rewind(); }
  /// A folder on the disk that its tests write to.
  fs::path disk() const { return actual_path(io_); }

  void arm(Arming arming);
  const StateFile& state() const { return state_; }
  Reads take_reads() { return copy_.take_reads(); }
  std::set<std::string> take_leftovers() { return copy_.take_leftovers(); }
  /// Whether a compiler has gone through the shim since the last call.
  bool has_compiled() const;

  /// Until `clean`, the file has this text in place of its hooks or, unless `keeps_mutant`, of a
  /// mutant's edit. A build tool sees no change.
  void show_user_text(const fs::path& path, std::string_view text, bool keeps_mutant) const;

  /// Until `clean`. The folder is named as in `Reads`.
  void make_folder(const std::string& name) const;

  /// A file for a test to write its report to, as the test sees it.
  fs::path report_path() const;
  /// Writes a file for a test to read, and gives the test's name for it.
  fs::path offer_file(const std::string& name, std::string_view content) const;
  /// The arguments with which a framework lists its cases, or runs these. One that is asked by a
  /// file gets that file.
  Arguments ask_to_list(const Framework& framework) const;
  Arguments ask_to_run(const Framework& framework, const std::vector<std::string>& cases) const;
  /// Where a file is, by a test's name for it.
  fs::path actual_path(const fs::path& path) const;
  /// The content of a file that a test wrote, by the test's name for it. Removes the file.
  std::string take_file(const fs::path& path) const;

private:
  fs::path io_; ///< As tests name it.
  bool has_random_addresses_;
  double slowness_;
  PrivateCopy copy_;
  StateFile state_;
  std::set<std::string> served_;
  Environment inherited_ = current_environment();
};

using Workers = std::vector<std::unique_ptr<Worker>>;

/// As many as the project's jobs allow, and at most `wanted`. Their folders are numbered from
/// `first`.
Workers make_workers(const LockedProject& project, const WorkerSite& site,
                     std::size_t wanted = SIZE_MAX, std::size_t first = 0);

} // namespace assay
