// The files through which a run and its nodes talk, on the file system that they share.
//
// A run's folder holds the job, and a folder for each submission. That has three files for each
// shard: its tasks, the decisions so far, and its log. None of them outlasts the run.
#pragma once

#include "engine/switching.h"

namespace assay {

/// What every shard needs.
struct Job {
  std::string helper; ///< See `Toolbox`.
  WorkerSite site;
  TestSet set;
  Probe probe;
  LimitConfig limits;
  Effort effort;
  bool matrix = false;
};

/// The secrets in the tests' environment are left out, and a node takes them from its own.
void write_job(const fs::path& run_folder, const fs::path& helper, const WorkerSite& site,
               const SwitchSetting& setting);
Job read_job(const fs::path& run_folder);
void remove_job(const fs::path& run_folder);

class ShardFiles {
public:
  ShardFiles(const fs::path& submission, std::size_t number)
      : stem_((submission / std::to_string(number)).string()) {}

  void write_tasks(const std::vector<SwitchRun>& runs) const;
  std::vector<SwitchRun> read_tasks() const;

  void append(std::size_t mutant, const Decision& decision) const;
  /// Those that have been written whole since the last call.
  void take_new(const DecisionSink& sink);

  fs::path log() const { return stem_ + ".log"; }

private:
  fs::path decisions() const { return stem_ + ".decisions"; }

  std::string stem_;
  std::streamoff taken_ = 0;
};

} // namespace assay
