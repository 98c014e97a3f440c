// Hands cases to the user's command.
#pragma once

#include "process/executor.h"
#include "scenario/record.h"
#include "support/console.h"
#include "support/files.h"

namespace assay::scenario {

struct RunPlace {
  fs::path directory; ///< Of the adapter.
  fs::path helper;
  fs::path scratch; ///< A folder for the run's own files.
};

/// Runs one case at a time. Each thread needs its own.
class Adapter {
public:
  Adapter(const RunSettings& settings, const RunPlace& place, std::size_t number);

  /// `attempt` counts from 1.
  ProcessResult run_once(const Case& one, std::size_t attempt);
  CaseRun run(const Case& one);

private:
  const RunSettings& settings_;
  const RunPlace& place_;
  fs::path folder_;
  Executor executor_;
};

struct RunOptions {
  fs::path checkpoint;
  bool is_fresh = false; ///< Otherwise an unfinished run of the same cases goes on.
  unsigned jobs = 1;
};

Record run_cases(RunSettings settings, const std::vector<Case>& cases, const RunPlace& place,
                 const RunOptions& options, Console& console);

} // namespace assay::scenario
