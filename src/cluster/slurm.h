// The commands of Slurm, for the jobs of one name.
#pragma once

#include "support/files.h"

#include <map>
#include <vector>

namespace assay {

/// Fails now, rather than after the build, if Slurm's commands are not installed.
void require_slurm();

/// Cancels its jobs when it is destroyed, and at the start those that a killed run has left.
class Slurm {
public:
  Slurm(std::string job_name, std::vector<std::string> sbatch_options);
  Slurm(const Slurm&) = delete;
  Slurm& operator=(const Slurm&) = delete;
  ~Slurm();

  /// An array with these indices, each logging to `folder`/INDEX.log. Gives the job's id.
  std::string submit(const std::vector<std::size_t>& indices, const fs::path& folder,
                     const std::vector<std::string>& script_and_arguments) const;

  /// The tasks that run or may yet run, as "JOB_INDEX", each with the reason if it waits.
  /// Nothing if the controller does not answer.
  std::optional<std::map<std::string, std::string>> live_tasks() const;

private:
  void cancel() const;

  std::string name_;
  std::vector<std::string> options_;
};

} // namespace assay
