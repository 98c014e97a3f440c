// A run's record as JSON Lines, which grow as the cases end. docs/scenarios.md has the format.
#pragma once

#include "scenario/record.h"
#include "support/json_lines.h"

namespace assay::scenario {

/// Nothing if there is no such file, or it is empty. Throws if it is damaged or of another kind.
std::optional<Record> read_checkpoint(const fs::path& file);

/// Safe to use from several threads.
class Checkpoint {
public:
  /// Replaces the file with one that holds the record so far.
  Checkpoint(fs::path file, const Record& record);

  void add(const CaseRun& run);
  void finish();

private:
  JsonLinesWriter writer_;
};

} // namespace assay::scenario
