// Spares a run that would only repeat the last one.
#pragma once

#include "incremental/cache.h"
#include "workspace/locked_project.h"

namespace assay {

class RunReuse {
public:
  /// `output` is where the result is to go, which is no change to the project.
  RunReuse(Cache& cache, const LockedProject& project, const RunKey& key, const fs::path& output);

  /// The stored result, if the project, the options and the environment are as they were for it.
  std::optional<RunResult> result_if_unchanged(Store& store, Console& console) const;

  /// For the result of a new run, before it is stored.
  void note_origin(RunResult& result);

private:
  const LockedProject& project_;
  const Cache& cache_;
  Cached<RunOrigin> cached_;
  RunOrigin origin_;
};

} // namespace assay
