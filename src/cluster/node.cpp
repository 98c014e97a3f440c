#include "cluster/node.h"

#include "support/error.h"
#include "support/parallel.h"
#include "support/text.h"

#include <algorithm>
#include <cstdlib>

namespace assay {
namespace {

/// Without a task plugin, nothing but this variable holds a job to its share of the node. Unlike
/// SLURM_CPUS_PER_TASK, it is set whichever option has asked for them.
unsigned allotted_processors() {
  const auto allotted = parse_integer(value_in(current_environment(), "SLURM_CPUS_ON_NODE"));
  return static_cast<unsigned>(
      std::clamp<long long>(allotted.value_or(1), 1, available_processors()));
}

} // namespace

Node::Node(const fs::path& submission, std::size_t number, Console& console)
    : files_(submission, number), console(console), job(read_job(submission.parent_path())),
      work(files_.read_work()), processors(allotted_processors()),
      local_folder_(fs::temp_directory_path() / "assay-XXXXXX") {
  if (::mkdtemp(local_folder_.data()) == nullptr) {
    throw system_failure("make the folder " + local_folder_);
  }
  console.note(fmt::format("Working on {} with {}",
                           value_in(current_environment(), "SLURMD_NODENAME"),
                           count_of(processors, "CPU")));
}

Node::~Node() {
  std::error_code ignored;
  fs::remove_all(local_folder_, ignored);
}

ShippedTests Node::tests(const Sandbox& sandbox) const {
  sandbox.require();
  ShippedTests tests = receive_tests(job.data.at("tests"), sandbox, local_folder() / "0");
  console.note(fmt::format("Time limits are {:.1f} times those of the submitting machine",
                           tests.site.slowness));
  return tests;
}

} // namespace assay
