// The files through which a run and its nodes talk, on the file system that they share.
//
// A job's folder holds the job, and a folder for each submission. That has three files for each
// shard: its work, the answers so far, and its log. None of them outlasts the next run.
#pragma once

#include "support/files.h"
#include "support/json.h"

#include <functional>

namespace assay {

enum class JobKind { switches, builds, proofs };
ASSAY_NAMED_ENUM(JobKind, "switches", "builds", "proofs")

/// What every shard needs.
struct Job {
  JobKind kind = JobKind::switches;
  Json data;
};
ASSAY_SERIALIZABLE(Job, kind, data)

/// A part of a job that is not split further.
struct Task {
  Json data;
  std::vector<std::size_t> mutants; ///< Those that it is to give an answer for.
  std::uint64_t cost = 1;           ///< In any unit.
};

struct ShardWork {
  std::vector<Json> tasks;             ///< The `data` of each.
  std::map<std::size_t, Json> answers; ///< Those of an earlier try, which was lost.
};
ASSAY_SERIALIZABLE(ShardWork, tasks, answers)

using AnswerSink = std::function<void(std::size_t mutant, const Json& answer)>;

void write_job(const fs::path& job_folder, const Job& job);
Job read_job(const fs::path& job_folder);
void remove_job(const fs::path& job_folder);

class ShardFiles {
public:
  ShardFiles(const fs::path& submission, std::size_t number)
      : stem_((submission / std::to_string(number)).string()) {}

  void write_work(const ShardWork& work) const;
  ShardWork read_work() const;

  void append(std::size_t mutant, const Json& answer) const;
  /// Those that have been written whole since the last call.
  void take_new(const AnswerSink& sink);

  fs::path log() const { return stem_ + ".log"; }

private:
  fs::path answers() const { return stem_ + ".answers"; }

  std::string stem_;
  std::streamoff taken_ = 0;
};

} // namespace assay
