// The logs in which the programs of a build tell assay what they were asked to do.
#pragma once

#include "support/files.h"
#include "support/json.h"

namespace assay {

/// In CBOR, after its size. It is one write, so that processes side by side do not interleave.
void append_record(const fs::path& log, const Json& record);

/// Without a last one that is still being written.
std::vector<Json> read_records(const fs::path& log);

} // namespace assay
