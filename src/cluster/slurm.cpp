#include "cluster/slurm.h"

#include "process/child.h"
#include "support/error.h"
#include "support/text.h"

#include <fmt/ranges.h>

#include <utility>

namespace assay {
namespace {

/// On the local cluster, if `cluster` is empty.
Captured call(std::vector<std::string> argv, const std::string& cluster = "") {
  if (!cluster.empty()) {
    argv.push_back("--clusters=" + cluster);
  }
  // A user's defaults for these two commands would hide jobs from them.
  Environment environment = current_environment();
  std::erase_if(environment, [](const auto& variable) {
    return variable.first.starts_with("SQUEUE_") || variable.first.starts_with("SCANCEL_");
  });
  return capture({.argv = std::move(argv), .environment = environment});
}

/// See JOB STATE CODES in squeue(1). On a node that has died, a job is COMPLETING for good.
bool has_ended(std::string_view state) {
  static const std::set<std::string_view> ended{
      "BOOT_FAIL", "CANCELLED", "COMPLETED",     "COMPLETING", "DEADLINE",
      "FAILED",    "NODE_FAIL", "OUT_OF_MEMORY", "PREEMPTED",  "TIMEOUT"};
  return ended.contains(state);
}

std::string job_on(std::string_view cluster, std::string_view id) {
  return fmt::format("{}{}{}", cluster, cluster.empty() ? "" : ":", id);
}

Error refusal_of_options(const Captured& answer) {
  return failure("Slurm did not take the job:\n{}Check the options that --sbatch passes on.",
                 quote_tail(answer.output + answer.errors, 5));
}

void require_slurm() {
  for (const char* program : {"sbatch", "squeue", "scancel"}) {
    if (!find_on_path(program, value_in(current_environment(), "PATH"))) {
      throw failure("--executor slurm needs Slurm's '{}', which is not on the PATH.\n"
                    "Run assay on a machine that can submit jobs.",
                    program);
    }
  }
}

} // namespace

Slurm::Slurm(std::string job_name, std::vector<std::string> sbatch_options, fs::path record)
    : name_(std::move(job_name)), options_(std::move(sbatch_options)), record_(std::move(record)),
      clusters_{""} {
  require_slurm();
  const std::string recorded = try_read_file(record_).value_or("");
  for (const std::string_view cluster : split_lines(recorded)) {
    clusters_.emplace(cluster);
  }
  cancel();
}

Slurm::~Slurm() {
  try {
    cancel();
  } catch (const std::exception&) {
    return; // The next run cancels them.
  }
}

void Slurm::cancel() {
  for (const std::string& cluster : std::exchange(clusters_, {})) {
    call({"scancel", "--name=" + name_}, cluster);
  }
  remove_tree(record_);
}

std::vector<std::string> Slurm::sbatch_with(const std::vector<std::string>& more) const {
  // A shard works on one node, so that is where the CPUs of --ntasks must be.
  std::vector<std::string> argv{"sbatch", "--nodes=1"};
  argv.insert(argv.end(), options_.begin(), options_.end());
  // Last, so that they win. Slurm must not requeue a task, since assay submits what is left of it.
  argv.insert(argv.end(), {"--parsable", "--export=ALL", "--no-requeue", "--job-name=" + name_});
  argv.insert(argv.end(), more.begin(), more.end());
  return argv;
}

void Slurm::check_array(std::size_t size) const {
  const auto try_size = [&](std::size_t tasks) {
    return call(sbatch_with({"--test-only", fmt::format("--array=0-{}", tasks - 1), "--wrap=:"}));
  };
  const Captured answer = try_size(size);
  if (answer.succeeded) {
    return;
  }
  if (size > 1 && (contains(answer.errors, "job array") || try_size(1).succeeded)) {
    throw bad_input("Slurm takes no array of {} tasks:\n{}Give --shards a number up to the "
                    "MaxArraySize of 'scontrol show config', and within your limit on jobs.",
                    with_commas(size), quote_tail(answer.errors, 5));
  }
  // A test also fails while the nodes are down, and a real job would wait for them.
  if (const std::string said = to_lower(answer.errors);
      contains(said, "invalid") || contains(said, "unrecognized")) {
    throw refusal_of_options(answer);
  }
}

std::string Slurm::submit(const std::vector<std::size_t>& indices, const fs::path& folder,
                          const std::vector<std::string>& script_and_arguments) {
  std::vector<std::string> argv =
      sbatch_with({"--chdir=" + folder.string(), "--output=%a.log", "--error=%a.log",
                   fmt::format("--array={}", fmt::join(indices, ","))});
  argv.insert(argv.end(), script_and_arguments.begin(), script_and_arguments.end());
  const Captured answer = call(argv);
  // "JOB;CLUSTER" if an option or a variable has chosen among clusters.
  const std::vector<std::string_view> fields = split(trim(answer.output), ';');
  if (!answer.succeeded || fields.empty() || !parse_integer(fields[0])) {
    throw refusal_of_options(answer);
  }
  const std::string cluster(fields.size() > 1 ? fields[1] : "");
  if (clusters_.insert(cluster).second) {
    write_file(record_, join({clusters_.begin(), clusters_.end()}, "\n"));
  }
  return job_on(cluster, fields[0]);
}

std::optional<std::map<std::string, std::string>> Slurm::live_tasks() const {
  std::map<std::string, std::string> tasks;
  for (const std::string& cluster : clusters_) {
    const Captured answer = call(
        {"squeue", "--noheader", "--all", "--array", "--name=" + name_, "--format=%F_%K|%T|%r"},
        cluster);
    if (!answer.succeeded) {
      return std::nullopt;
    }
    for (const std::string_view line : split_lines(answer.output)) {
      if (const auto fields = split(line, '|'); fields.size() >= 3 && !has_ended(fields[1])) {
        tasks.emplace(job_on(cluster, fields[0]), fields[1] == "PENDING" ? fields[2] : "");
      }
    }
  }
  return tasks;
}

} // namespace assay
