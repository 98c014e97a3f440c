// A project that one command has to itself.
#pragma once

#include "discovery/readings.h"
#include "project/inventory.h"
#include "project/project.h"
#include "project/toolbox.h"
#include "sandbox/sandbox.h"
#include "support/console.h"
#include "support/file_lock.h"

namespace assay {

/// What a node of a cluster needs, to work under the lock of the run that has sent it.
struct Visit {
  Inventory inventory;
  bool has_placeholders = false;
  fs::path local_folder; ///< On the node's own disk.
};

/// While it lives, no other assay works in the project. Nothing in it changes.
class LockedProject : public Project {
public:
  const Readings readings; // First, so that nothing is written in a folder that holds no project.

private:
  std::optional<FileLock> lock_; // The members below write into the state folder.
  fs::path local_folder_;

public:
  /// With `is_fresh`, the work copies of earlier commands are discarded.
  LockedProject(Project opened, Console& console, unsigned jobs, bool is_fresh = false);
  /// It takes no lock, and changes nothing in the project.
  LockedProject(Project opened, unsigned jobs, Visit visit);

  /// For one of the private copies of a work copy. `use` is "workers", "mutant" or "control".
  fs::path private_folder(const fs::path& work_copy, std::string_view use,
                          std::size_t number) const;
  /// A folder on the disk that holds those.
  fs::path private_disk() const { return local_folder_.empty() ? state_folder() : local_folder_; }

  const unsigned jobs;
  const Toolbox tools;
  const Inventory inventory;
  const Sandbox sandbox;
};

Sandbox choose_sandbox(const Config& config, const fs::path& helper);

} // namespace assay
