// Builds the program that a fuzzing campaign runs.
#pragma once

#include "fuzz/target.h"
#include "workflows/session.h"

namespace assay {

/// Builds what a `[[fuzz]]` table or `--libfuzzer` names, in a plain work copy, and fills in
/// `settings.argv` and the folders of `place` that lie in that copy.
void build_fuzz_program(FuzzSettings& settings, FuzzPlace& place, Session& session);

} // namespace assay
