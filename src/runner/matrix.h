// Finds every test that detects a mutant, and not only the first.
#pragma once

#include "runner/trial.h"

namespace assay {

/// Runs a piece with the mutant. A batch is several tests that the suite does not run together.
using PieceRunner = std::function<Trial(const Piece& piece, bool is_batch)>;

/// Adds to a verdict of detection those of the tests in `pieces` that fail. A test counts only if
/// it fails in a process of its own, so one that crashes or hangs hides no other.
void add_every_killer(Verdict& verdict, const std::vector<const Piece*>& pieces, const TestSet& set,
                      const PieceRunner& run);

/// One process for pieces of one program that hold one test each.
Piece merge_pieces(const std::vector<const Piece*>& pieces);

} // namespace assay
