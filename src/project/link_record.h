// Makefiles often leave a library out of a program's prerequisites, as when it stands in LDFLAGS.
// The program then keeps the old code, and a mutant would survive without ever having run.
#pragma once

#include "project/build_runner.h"

namespace assay {

/// Remembers how each program of a work copy was linked.
class LinkRecord {
public:
  explicit LinkRecord(fs::path file) : file_(std::move(file)) {}

  void note(const std::vector<CompilerRun>& runs) const;
  /// The links whose output is older than something that went into it, in their order.
  std::vector<CompilerRun> outdated() const;

private:
  std::vector<CompilerRun> load() const;

  fs::path file_;
};

} // namespace assay
