// Numbers the points: the coverage hooks and switches, each of which has a byte in the state file.
#pragma once

#include "model/plan.h"
#include "support/files.h"

#include <map>

namespace assay {

/// A file keeps its range of numbers from run to run, so that an edit to one file does not change
/// the instrumented text of the rest.
class PointTable {
public:
  /// `memory` is where the ranges are kept. The plan must outlive the table.
  PointTable(const Plan& plan, const fs::path& memory);

  std::uint32_t size() const { return size_; }
  std::uint32_t point_of_mutant(std::size_t mutant) const { return mutant_points_[mutant]; }
  const std::map<std::string, std::vector<PlacedHook>>& hooks() const { return hooks_; }

  /// The points at the entries of functions, in rising order.
  std::vector<std::uint32_t> entries() const;
  /// The line points of the statements that the edit touches. None outside a function's body.
  std::vector<std::uint32_t> lines_of(const Edit& edit, const Plan& plan) const;

  /// For hooks that do not compile, or that a run does without.
  void remove(const std::set<const Hook*>& hooks);

private:
  std::uint32_t size_ = 0;
  std::vector<std::uint32_t> mutant_points_;
  std::map<std::string, std::vector<PlacedHook>> hooks_;
};

} // namespace assay
