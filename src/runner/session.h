#pragma once

#include "defects/catalog.h"
#include "model/result.h"
#include "project/inventory.h"
#include "project/project.h"
#include "project/toolbox.h"
#include "sandbox/sandbox.h"
#include "store/store.h"
#include "support/file_lock.h"
#include "support/stopwatch.h"

namespace assay {

/// One command's hold on a project. While it lives, no other assay works there.
class Session {
public:
  Session(Project project, Console& console, unsigned jobs);

  const Project project;
  const Catalog catalog;
  Console& console;
  const unsigned jobs;

private:
  FileLock lock_;

public:
  Store store;
  const Toolbox tools;
  const Inventory inventory;
  const Sandbox sandbox;

  std::vector<std::string> warnings;
  std::vector<PhaseTime> times;

  const Config& config() const { return project.config; }
  /// Says it now, and keeps it for the result.
  void warn(const std::string& text);
};

/// Adds the time until it is destroyed to the session's account of that phase.
class Phase {
public:
  Phase(Session& session, std::string name) : session_(session), name_(std::move(name)) {}
  Phase(const Phase&) = delete;
  Phase& operator=(const Phase&) = delete;
  ~Phase();

private:
  Session& session_;
  std::string name_;
  Stopwatch clock_;
  double cpu_at_start_ = cpu_seconds_so_far();
};

Sandbox choose_sandbox(const Config& config, const fs::path& helper);

/// Differs between builds of assay, which may find different mutants or verdicts.
std::string assay_build_id();

} // namespace assay
