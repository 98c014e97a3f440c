// Says what each verdict rests on, and so which of the stored ones still stand after an edit.
#pragma once

#include "runner/code_versions.h"
#include "runner/fast_engine.h"

#include <unordered_set>

namespace assay {

class Footings {
public:
  /// After a probe, while the workspace holds no mutant. `choice` is that of the tests in `set`.
  Footings(const Workspace& workspace, const Survey& survey, const PointTable& points,
           const TestSet& set, const Probe& probe, const TestChoice& choice);

  /// A hash of what every verdict depends on.
  const std::string& basis() const { return basis_; }

  /// For a verdict that was reached with the mutant's switch.
  Footing of_switch(const PlannedMutant& planned, const PointExposure& exposure,
                    const Trace& trace);
  /// Nothing shows what the tests ran in a build of the mutant's own, so it rests on everything.
  Footing of_build(const PlannedMutant& planned) const;

  /// `exposure` is null for a mutant without a switch.
  bool holds(const StoredVerdict& stored, const PlannedMutant& planned,
             const PointExposure* exposure);

private:
  Version version_of_file(const std::string& path);
  Version version_of_piece(const Piece& piece, const TestSet& set);
  Version version_of_all(const std::vector<std::uint32_t>& pieces) const;
  std::string epoch(const Survey& survey, const TestChoice& choice) const;

  const Workspace& workspace_;
  const Probe& probe_;
  CodeVersions code_;
  std::unordered_set<Version> functions_;
  std::map<std::string, Version> files_;
  std::map<std::string, Version> binaries_; ///< Of the bytes of each program that the tests opened.
  std::vector<Version> commands_;           ///< For each program.
  std::vector<Version> pieces_;
  Version everything_ = 0;
  std::string basis_;
};

} // namespace assay
