// `assay run`, and its first stages alone for `list`, `inspect` and `coverage`.
#pragma once

#include "workflows/change/change_scope.h"
#include "workflows/sampling.h"
#include "workflows/shard.h"

namespace assay {

struct RunRequest {
  TestChoice tests;
  Scoring scoring;
  // Which mutants: those of a change, those with these ids, or else all.
  ChangeSource change;
  std::vector<std::string> ids;
  // Which part of them, if not all.
  std::optional<Shard> shard;
  std::optional<SampleRequest> sample;

  bool sanitizes = false; ///< Run the survivors with sanitizers.
  std::string reference;  ///< The git revision that the result is to be set against, if any.
  std::optional<EarlierResult> baseline; ///< Likewise, an earlier run.
  std::string required_evidence; ///< With a change, entries of the catalog at this level run too.
  fs::path output;               ///< Where the result is to go.
  bool may_end_early = false;    ///< An estimate is better than nothing, if the run is interrupted.
};

struct RunOutput {
  RunResult result;
  ShardFile shard;             ///< If the request is for one.
  bool is_interrupted = false; ///< Then the result is an estimate.
};

/// The result becomes the last run's, unless the request names its mutants.
RunOutput run_mutants(Session& session, const RunRequest& request);

/// Scores every mutant on a build that the caller goes on to use. Stores only the verdicts.
RunResult score_project(Session& session, Built& built, const TestChoice& tests);

RunResult list_mutants(Session& session);
std::vector<InspectedTest> inspect_tests(Session& session);
RunResult measure_coverage(Session& session, const TestChoice& tests);

} // namespace assay
