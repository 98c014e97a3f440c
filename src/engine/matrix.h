// Finds every test that detects a mutant, and not only the first.
#pragma once

#include "execution/trial.h"

namespace assay {

/// Runs a batch with the mutant. See `merge_batches` for `is_merged`.
using BatchRunner = std::function<Trial(const TestBatch& batch, bool is_merged, bool fail_fast)>;

/// Adds to a verdict of detection those of the tests in `batches` that fail. A test counts only if
/// it fails in a process of its own, so one that crashes or hangs hides no other.
void add_every_killer(Verdict& verdict, const std::vector<const TestBatch*>& batches,
                      const TestSet& set, const BatchRunner& run);

} // namespace assay
