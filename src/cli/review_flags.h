// The flags with which `run` and `report` hold a result to a standard.
#pragma once

#include "analysis/gates.h"
#include "cli/command.h"

namespace assay {

class ReviewFlags {
public:
  /// With `own` in front.
  std::vector<Option> options(std::vector<Option> own);
  /// Throws for a flag that makes no sense. Call it before any long work.
  void check() const;

  /// Says which gates failed.
  ExitCode exit_code(const RunResult& result, Console& console) const;

private:
  Gates gates_;
};

} // namespace assay
