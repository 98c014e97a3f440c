// One shard of a job, on the node that works on it.
#pragma once

#include "cluster/job_files.h"
#include "cluster/shipped_tests.h"

namespace assay {

class Node {
  ShardFiles files_; ///< First, since `work` is read from them.

public:
  Node(const fs::path& submission, std::size_t number, Console& console);
  Node(const Node&) = delete;
  Node& operator=(const Node&) = delete;
  ~Node();

  /// On the node's own disk: that is quicker, and it is where a test's writes can be watched.
  fs::path local_folder() const { return local_folder_; }
  /// Those in the job's "tests". The log says how slow the node is with them.
  ShippedTests tests(const Sandbox& sandbox) const;
  void answer(std::size_t mutant, const Json& answer) const { files_.append(mutant, answer); }

  Console& console;
  const Job job;
  const ShardWork work;
  const unsigned processors; ///< That Slurm has given the shard.

private:
  std::string local_folder_;
};

} // namespace assay
