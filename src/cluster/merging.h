#pragma once

#include "cluster/shard_file.h"

namespace assay {

/// The result that a single run would have stored. Refuses unless these are all the shards of one
/// run, each once.
RunResult merge_shards(std::vector<ShardFile> shards);

} // namespace assay
