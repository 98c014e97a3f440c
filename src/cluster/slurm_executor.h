// Runs the switched mutants as a Slurm job array, on the build and the probe that were made here.
#pragma once

#include "engine/switching.h"

namespace assay {

struct SlurmOptions {
  std::size_t shards = 16;
  std::vector<std::string> sbatch; ///< Passed on as they are.
};

SwitchExecutor slurm_executor(const LockedProject& project, Console& console, SlurmOptions options);

} // namespace assay
