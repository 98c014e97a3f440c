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

/// While it lives, no other assay works in the project. Nothing in it changes.
class LockedProject : public Project {
public:
  const Readings readings; // First, so that nothing is written in a folder that holds no project.

private:
  FileLock lock_; // The members below write into the state folder.

public:
  /// With `is_fresh`, the work copies of earlier commands are discarded.
  LockedProject(Project opened, Console& console, unsigned jobs, bool is_fresh = false);

  const unsigned jobs;
  const Toolbox tools;
  const Inventory inventory;
  const Sandbox sandbox;
};

Sandbox choose_sandbox(const Config& config, const fs::path& helper);

} // namespace assay
