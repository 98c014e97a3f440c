// Works out a verdict's dependency fingerprint, and whether a stored one still matches the project.
#pragma once

#include "engine/exposures.h"
#include "engine/fast_engine.h"
#include "incremental/cache.h"
#include "incremental/code_versions.h"
#include "workspace/workspace.h"

#include <unordered_set>

namespace assay {

/// A shared build, with what the probe saw of it.
struct ProbedCode {
  const Workspace& workspace;
  const ParseResult& parsed;
  const Texts& instrumented;
  const Texts& base_tests; ///< Test files that were built as the base revision has them.
  const TestSet& tests;
  Exposures exposures;
};

class Fingerprints {
public:
  Fingerprints(const ProbedCode& probed, Cache& cache);

  /// A hash of what every verdict depends on.
  const std::string& shared_inputs() const { return shared_inputs_; }

  DependencyFingerprint of(std::size_t mutant, const Decision& decision);
  bool holds(std::size_t mutant, const StoredVerdict& stored);

private:
  /// Nothing shows what the tests ran in a build of the mutant's own, so that depends on
  /// everything.
  DependencyFingerprint of_build(const PlannedMutant& planned) const;
  /// See reads.h. 0 for what is not there.
  Version version_of_file(const std::string& read);
  Version version_outside(const std::string& read);
  Version version_inside(const fs::path& file, std::string_view ending);
  Version version_of(const PlannedMutant& planned, const PointExposure& exposure) const;
  Version version_of_batch(const TestBatch& batch, const TestSet& set);
  Version version_of_all(const std::vector<std::uint32_t>& batches) const;

  const Workspace& workspace_;
  Cache& cache_;
  const TestSet& tests_;
  const Exposures exposures_;
  const Probe& probe_;
  CodeVersions code_;
  std::unordered_set<Version> functions_;
  std::map<std::string, Version> files_;
  ProgramVersions binaries_;      ///< Of each program that the tests opened.
  std::vector<Version> commands_; ///< For each program.
  std::vector<Version> batches_;
  Version everything_ = 0;
  std::string shared_inputs_;
};

} // namespace assay
