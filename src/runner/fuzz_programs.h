#pragma once

#include "fuzz/target.h"
#include "runner/session.h"

namespace assay {

/// Builds what a `[[fuzz]]` table or `--libfuzzer` names, in a plain work copy, and fills in
/// `settings.argv`. Returns the folder to run it in.
fs::path build_fuzz_program(FuzzSettings& settings, Session& session);

} // namespace assay
