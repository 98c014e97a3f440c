// Hands work on mutants to the nodes of a Slurm cluster, and collects their answers. What the work
// is, it leaves to its callers: see switch_job.h for one kind.
#pragma once

#include "cluster/job_files.h"
#include "cluster/slurm.h"
#include "workspace/locked_project.h"

namespace assay {

struct SlurmOptions {
  std::size_t shards = 16;
  std::vector<std::string> sbatch; ///< Passed on as they are.
};

class Cluster {
public:
  /// Fails now, rather than after the build, for what Slurm would refuse.
  Cluster(const LockedProject& project, Console& console, SlurmOptions options);

  std::size_t shards() const { return shards_; }

  /// As one job array, and again for what a shard has left. Returns when each mutant of the tasks
  /// has its answer.
  void run(const Job& job, const std::vector<Task>& tasks, const AnswerSink& sink);

private:
  void prepare_folder() const;

  Console& console_;
  std::size_t shards_;
  Slurm slurm_;
  fs::path folder_;
  std::size_t jobs_ = 0;
};

} // namespace assay
