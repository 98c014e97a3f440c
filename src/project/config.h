// assay.toml. Every key is optional; docs/configuration.md describes them.
#pragma once

#include "model/fuzz_settings.h"
#include "model/scenario_settings.h"
#include "model/settings.h"
#include "support/files.h"

#include <string>
#include <vector>

namespace assay {

constexpr const char* config_file_name = "assay.toml";

struct SuiteConfig {
  std::string name;
  std::string command; ///< Empty for the tests that the build system lists.
  std::vector<std::string> filters;
  std::string results;
  std::string fuzz; ///< The campaign that it is, in place of a command.
  std::string failure_sign;
  ScenarioSettings scenario; ///< If it has a model, the command is the adapter for its cases.
  std::string trace_model;   ///< If any, the results are a trace that must pass this model.
  std::uint64_t runs = 1;    ///< Of such a command, each as a test.
};

/// The least that a mutant's test run may use. A test that needs more than a quarter of one of
/// these without any mutant gets four times what it needed.
struct LimitConfig {
  std::uint64_t memory_mb = 1024;
  std::uint64_t output_mb = 256;
  std::uint64_t disk_mb = 512;
  std::uint64_t processes = 256;
  /// For a test without a mutant, unless the build system gives one. CTest has the same default.
  std::uint64_t baseline_seconds = 1500;
  bool sandbox = true;
};

struct Config {
  std::vector<std::string> sources;
  std::vector<std::string> exclude;
  std::vector<std::string> allow_skipped;
  std::vector<std::string> quarantine;
  std::vector<std::string> cmake_args;
  std::vector<std::string> meson_args;
  std::string preset;
  std::string build_command;
  std::vector<SuiteConfig> suites;
  std::vector<FuzzSettings> fuzz;
  MutationSettings mutation;
  std::vector<std::string> skip_patterns;
  bool prove = true;
  LimitConfig limits;
};

/// `operators` are the names that `[mutate] operators` may hold.
Config parse_config(std::string_view bytes, const std::vector<std::string>& operators);

} // namespace assay
