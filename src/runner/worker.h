// A place to run tests that shares no writable file with any other.
//
// In the sandbox each worker has its own copy of the built workspace, mounted where the original
// is, so that paths which were compiled into the tests hold. Without a sandbox that cannot be
// done; then there is one worker, which runs in the workspace itself and restores it from a copy.
#pragma once

#include "runner/mirror.h"
#include "runner/state_file.h"
#include "runner/workspace.h"

namespace assay {

/// All that a worker needs to know of a built workspace. It can be sent to another machine.
struct WorkerSite {
  std::string master;       ///< The workspace's folder.
  std::string state_folder; ///< The project's `.assay`.
  std::string in_use_marker;
  std::string helper; ///< See `Toolbox`.
  /// The folders and programs in /tmp and the like that tests must still see.
  std::set<std::string> kept;
  std::uint32_t points = 0;
  std::vector<std::uint32_t> watched; ///< See `StateFile`.
  bool note_reads = false;
};
ASSAY_SERIALIZABLE(WorkerSite, master, state_folder, in_use_marker, helper, kept, points, watched,
                   note_reads)

struct WorkerSetup {
  Workspace& workspace;
  std::uint32_t points = 0;
  bool note_reads = false;
  std::vector<std::uint32_t> watched;
};

/// Also makes the mount points, in the workspace, so that a worker's copy keeps them.
WorkerSite prepare_site(const WorkerSetup& setup);

class Worker {
public:
  /// It keeps its copy in `folder`.
  Worker(const WorkerSite& site, const Sandbox& sandbox, fs::path folder);
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  ~Worker();

  /// Adds the worker's own variables to the command's environment.
  ProcessResult run(Request request);
  /// Starts a fork server for the command, unless there is one. False if it cannot have one.
  bool serve(const Command& command, const Limits& limits);
  void stop_servers();

  /// Takes away all that was written since the last time.
  void clean();

  StateFile& state() { return state_; }
  std::set<std::string> take_reads() { return mirror_.take_reads(); }

  /// A file for a test to write its report to, as the test sees it.
  fs::path report_path() const;
  /// Writes what is to be a test's standard input, and gives the test's name for the file.
  fs::path offer_input(std::string_view content) const;
  /// Where a file is, by a test's name for it.
  fs::path actual_path(const fs::path& path) const;
  /// The content of a file that a test wrote, by the test's name for it. Removes the file.
  std::string take_file(const fs::path& path) const;

private:
  fs::path master_;
  fs::path shown_io_; ///< Where tests see `io_`.
  fs::path in_use_marker_;
  bool sandboxed_;
  fs::path folder_;
  fs::path io_;
  Executor executor_;
  Mirror mirror_;
  StateFile state_;
  std::set<std::string> served_;
  Environment inherited_ = current_environment();
};

using Workers = std::vector<std::unique_ptr<Worker>>;

/// As many as the session's jobs allow, and at most `wanted`.
Workers make_workers(const WorkerSetup& setup, std::size_t wanted);

} // namespace assay
