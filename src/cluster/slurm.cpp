#include "cluster/slurm.h"

#include "process/child.h"
#include "support/error.h"
#include "support/text.h"

#include <fmt/ranges.h>

#include <set>

namespace assay {
namespace {

Captured call(std::vector<std::string> argv) {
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

} // namespace

void require_slurm() {
  for (const char* program : {"sbatch", "squeue", "scancel"}) {
    if (!find_on_path(program, value_in(current_environment(), "PATH"))) {
      throw failure("--executor slurm needs Slurm's '{}', which is not on the PATH.\n"
                    "Run assay on a machine that can submit jobs.",
                    program);
    }
  }
}

Slurm::Slurm(std::string job_name, std::vector<std::string> sbatch_options)
    : name_(std::move(job_name)), options_(std::move(sbatch_options)) {
  cancel();
}

Slurm::~Slurm() {
  try {
    cancel();
  } catch (const std::exception&) {
    return; // The next run cancels them.
  }
}

void Slurm::cancel() const {
  call({"scancel", "--name=" + name_});
}

std::string Slurm::submit(const std::vector<std::size_t>& indices, const fs::path& folder,
                          const std::vector<std::string>& script_and_arguments) const {
  std::vector<std::string> argv{"sbatch"};
  argv.insert(argv.end(), options_.begin(), options_.end());
  // Last, so that they win. Slurm must not requeue a task, since assay submits what is left of it.
  argv.insert(argv.end(), {"--parsable", "--export=ALL", "--no-requeue", "--job-name=" + name_,
                           "--chdir=" + folder.string(), "--output=%a.log", "--error=%a.log",
                           fmt::format("--array={}", fmt::join(indices, ","))});
  argv.insert(argv.end(), script_and_arguments.begin(), script_and_arguments.end());
  const Captured answer = call(argv);
  const std::string_view id =
      trim(std::string_view(answer.output).substr(0, answer.output.find(';')));
  if (!answer.succeeded || !parse_integer(id)) {
    throw failure("Slurm did not take the job:\n{}Check the options that --sbatch passes on.",
                  quote_tail(answer.output + answer.errors, 5));
  }
  return std::string(id);
}

std::optional<std::map<std::string, std::string>> Slurm::live_tasks() const {
  const Captured answer =
      call({"squeue", "--noheader", "--all", "--array", "--name=" + name_, "--format=%F_%K|%T|%r"});
  if (!answer.succeeded) {
    return std::nullopt;
  }
  std::map<std::string, std::string> tasks;
  for (const std::string_view line : split_lines(answer.output)) {
    if (const auto fields = split(line, '|'); fields.size() >= 3 && !has_ended(fields[1])) {
      tasks.emplace(fields[0], fields[1] == "PENDING" ? fields[2] : "");
    }
  }
  return tasks;
}

} // namespace assay
