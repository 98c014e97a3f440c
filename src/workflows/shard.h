// `--shard K/N`: one part of a run, and what `assay merge` needs to join it to the others.
#pragma once

#include "cluster/shard_file.h"
#include "workflows/results.h"

namespace assay {

/// `own` with their neighbours, which `decide_shard` may need too.
Mutants needed_by_shard(const Plan& plan, const Mutants& mutants, const Mutants& own);

/// `mutants` are those of the whole run.
Decided decide_shard(Decider& decider, const Probed& probed, const Mutants& mutants,
                     const Mutants& own, Engine engine);

/// Without its result and its judgments.
ShardFile shard_file_of(const Probed& probed, const Mutants& mutants, const Decided& own,
                        const RunResult& result, bool proves);

} // namespace assay
