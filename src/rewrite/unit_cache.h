#pragma once

#include "rewrite/findings.h"
#include "rewrite/planner.h"

#include <mutex>

namespace assay {

/// Keeps what was found in each unit, so that an edit costs a parse of only the units that read
/// it. Safe to use from several threads.
class UnitCache {
public:
  explicit UnitCache(const PlanInput& input) : input_(input) {}

  /// Nothing, if a file that the unit read has changed.
  std::optional<Findings> recall(const Unit& unit);
  void keep(const Unit& unit, const Findings& findings);

private:
  std::string hash_of_file(const std::string& path);

  const PlanInput& input_;
  std::map<std::string, std::string> hashes_;
  std::mutex mutex_;
};

} // namespace assay
