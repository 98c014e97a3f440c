// What the builds of a work copy have consulted. A build tool knows only the dependencies that it
// was told of, so it is this record that says whether a copy can be built on.
#pragma once

#include "process/command.h"
#include "project/work_copy.h"
#include "sandbox/reads.h"

#include <functional>

namespace assay {

/// It is kept in the work copy, and goes when that is discarded.
class BuildRecord {
public:
  explicit BuildRecord(const WorkCopy& copy) : copy_(copy) {}

  /// Until `end_command`, the copy is outdated: an interrupted command tells nothing.
  void begin_command() const;
  void end_command(const ProcessResult& result) const;

  /// Whether anything has changed that may make a build here differ from one in a new copy. An edit
  /// to C or C++ that only compilers read does not, since `Workspace` has that compiled again.
  bool is_outdated() const;

  /// The state of each thing outside the copy that was consulted. See reads.h.
  std::map<std::string, std::string> outside() const;
  /// The project's files that another program than a compiler has opened. Nothing if that is
  /// unknown.
  std::optional<std::set<std::string>> read_by_tools() const;
  /// Whether a program that the build once ran has been linked again, and not run since.
  bool has_idle_generator() const;

  /// The build does not redo all that an edit calls for, so each edit needs a build from nothing.
  bool misses_dependencies() const;
  void note_missed_dependencies() const;

  /// Leaves only the project's own files, in the copy or in a private one that `locate` leads to.
  void remove_products(const std::function<fs::path(const fs::path&)>& locate) const;

private:
  const WorkCopy& copy_;
};

} // namespace assay
