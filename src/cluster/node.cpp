#include "cluster/node.h"

#include "cluster/job_files.h"
#include "support/parallel.h"
#include "support/text.h"

#include <algorithm>
#include <cstdlib>

namespace assay {
namespace {

/// On the node's own disk: that is quicker, and it is where a test's writes can be watched.
class LocalFolder {
public:
  LocalFolder() : path_(fs::temp_directory_path() / "assay-XXXXXX") {
    if (::mkdtemp(path_.data()) == nullptr) {
      throw system_failure("make the folder " + path_);
    }
  }
  LocalFolder(const LocalFolder&) = delete;
  LocalFolder& operator=(const LocalFolder&) = delete;
  ~LocalFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
  }

  fs::path path() const { return path_; }

private:
  std::string path_;
};

/// Without a task plugin, nothing but this variable holds a job to its share of the node.
std::size_t allotted_processors() {
  const auto allotted = parse_integer(value_in(current_environment(), "SLURM_CPUS_PER_TASK"));
  return static_cast<std::size_t>(
      std::clamp<long long>(allotted.value_or(1), 1, available_processors()));
}

} // namespace

void work_on_shard(const fs::path& submission, std::size_t number) {
  const Job job = read_job(submission.parent_path());
  const ShardFiles files(submission, number);
  const std::vector<SwitchRun> runs = files.read_tasks();
  const Sandbox sandbox = Sandbox::detect(job.helper);
  sandbox.require();
  const LocalFolder local;
  Workers workers;
  while (workers.size() < std::min(allotted_processors(), runs.size())) {
    workers.push_back(
        std::make_unique<Worker>(job.site, sandbox, local.path() / std::to_string(workers.size())));
  }
  decide_switches(
      workers, {job.set, job.probe, job.limits, job.effort, job.matrix, /*may_revise=*/false}, runs,
      [&](std::size_t mutant, const Decision& decision) { files.append(mutant, decision); });
}

} // namespace assay
