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

struct WorkerSetup {
  Workspace& workspace;
  std::uint32_t points = 0;
  bool note_reads = false;
};

class Worker {
public:
  Worker(const WorkerSetup& setup, std::size_t number);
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
  const std::set<std::string>& reads() const { return mirror_.reads(); }

  /// A file for a test to write its report to, as the test sees it.
  fs::path report_path() const;
  /// The content of a file that a test wrote, by the test's name for it. Removes the file.
  std::string take_file(const fs::path& path) const;

private:
  Workspace& workspace_;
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
