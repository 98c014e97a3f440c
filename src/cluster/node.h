#pragma once

#include "support/files.h"

namespace assay {

/// On a node: decides the mutants of one shard of a submission, and writes down each decision.
void work_on_shard(const fs::path& submission, std::size_t number);

} // namespace assay
