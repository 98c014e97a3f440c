// The commands of Slurm, for the jobs of one name.
#pragma once

#include "support/files.h"

#include <map>
#include <set>
#include <vector>

namespace assay {

/// Cancels its jobs when it is destroyed, and at the start those that a killed run has left.
class Slurm {
public:
  /// Fails if Slurm's commands are not installed. `record` keeps the names of the other clusters
  /// that hold jobs, for the run after one that is killed.
  Slurm(std::string job_name, std::vector<std::string> sbatch_options, fs::path record);
  Slurm(const Slurm&) = delete;
  Slurm& operator=(const Slurm&) = delete;
  ~Slurm();

  /// Submits nothing, and throws if Slurm would refuse the options or an array of this size.
  void check_array(std::size_t size) const;

  /// An array with these indices, each logging to `folder`/INDEX.log. Gives the job's id, as "JOB"
  /// or, on another cluster, as "CLUSTER:JOB".
  std::string submit(const std::vector<std::size_t>& indices, const fs::path& folder,
                     const std::vector<std::string>& script_and_arguments);

  /// The tasks that run or may yet run, as "ID_INDEX", each with the reason if it waits.
  /// Nothing if a controller does not answer.
  std::optional<std::map<std::string, std::string>> live_tasks() const;

private:
  std::vector<std::string> sbatch_with(const std::vector<std::string>& more) const;
  void cancel();

  std::string name_;
  std::vector<std::string> options_;
  fs::path record_;
  std::set<std::string> clusters_; ///< Those that hold jobs. The local one has no name.
};

} // namespace assay
