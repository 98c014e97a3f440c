// Turns the stages' values into the result that the store keeps and the reports read.
#pragma once

#include "equivalence/prover.h"
#include "workflows/decider.h"

namespace assay {

/// The mutants without verdicts, except that the ignored ones have that status.
RunResult result_of_listing(const Planned& planned, const RunLog& log);

/// Tests and coverage, without mutants.
RunResult result_of_probe(const Probed& probed, const RunLog& log);

/// As the user is to read it.
Verdict with_own_paths(Verdict verdict, const Console& console);

struct Decided {
  Mutants mutants; ///< Each is ignored, or has a verdict.
  Verdicts verdicts;
  std::size_t chosen_from = 0; ///< See `RunResult`.
  std::optional<Sample> sample;
  bool is_interrupted = false; ///< The sample is as far as a longer run had come.
  std::map<std::size_t, SanitizedRun> sanitized;
};

RunResult result_of_run(const Probed& probed, const Decided& decided, const Proofs& proofs,
                        const Scoring& scoring, const RunLog& log);

} // namespace assay
