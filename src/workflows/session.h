// What a command holds while it works on a project. Each stage is handed only the parts it needs.
#pragma once

#include "defects/catalog.h"
#include "incremental/cache.h"
#include "workspace/locked_project.h"
#include "workspace/run_log.h"

namespace assay {

struct Session {
  /// See `Cache` for `is_fresh`.
  Session(Project opened, Console& console, unsigned jobs, bool is_fresh = false)
      : catalog(read_catalog(opened.root)), project(std::move(opened), console, jobs, is_fresh),
        log(console), store(project.state_folder() / store_file_name, console),
        cache(store, is_fresh) {}

  const Catalog catalog;
  const LockedProject project;
  RunLog log;
  Store store;
  Cache cache;
};

} // namespace assay
