// Makefiles often leave a library out of a program's prerequisites, as when it stands in LDFLAGS.
// The program then keeps the old code, and a mutant would survive without ever having run.
#pragma once

#include "project/build_runner.h"

#include <map>

namespace assay {

/// Remembers how each program of a work copy was linked.
class LinkRecord {
public:
  /// Says where a file is, by the build's name for it.
  using Locator = std::function<fs::path(const fs::path&)>;

  explicit LinkRecord(const fs::path& file, Locator locate = std::identity())
      : file_(locate(file)), locate_(std::move(locate)) {}

  void note(const std::vector<CompilerRun>& runs) const;
  /// The links whose output is older than something that went into it, in their order.
  std::vector<CompilerRun> outdated() const;
  /// Each program that was linked, with the sources, objects and static libraries that it holds.
  std::map<fs::path, std::vector<fs::path>> programs() const;

private:
  std::vector<CompilerRun> load() const;

  fs::path file_;
  Locator locate_;
};

} // namespace assay
