// assay.toml. Every key is optional; docs/configuration.md describes them.
#pragma once

#include "model/fuzz_settings.h"
#include "model/scenario_settings.h"
#include "model/settings.h"
#include "support/files.h"
#include "support/serializable.h"

#include <string>
#include <vector>

namespace assay {

constexpr const char* config_file_name = "assay.toml";

enum class BuildKind { unknown, cmake, meson, make };
ASSAY_NAMED_ENUM(BuildKind, "", "cmake", "meson", "make")

/// The table `[build]`. What the user leaves empty, assay chooses: see src/discovery.
struct BuildSettings {
  BuildKind system = BuildKind::unknown;
  std::string folder; ///< Of the build files. Empty for the project's root.
  std::vector<std::string> cmake_args;
  std::vector<std::string> meson_args;
  std::string preset;
  std::vector<std::string> targets; ///< For CMake and Meson. Empty for all.
  std::string configure;            ///< Runs once in each work copy, before `command`.
  std::string command;
  std::string test_command; ///< Builds the tests and runs them, as `make check` does.

  bool operator==(const BuildSettings&) const = default;
};
ASSAY_SERIALIZABLE(BuildSettings, system, folder, cmake_args, meson_args, preset, targets,
                   configure, command, test_command)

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
  std::string directory;     ///< Where the command runs. Empty to go by the files that it names.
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
  BuildSettings build;
  std::vector<SuiteConfig> suites;
  std::vector<FuzzSettings> fuzz;
  MutationSettings mutation;
  std::vector<std::string> skip_patterns;
  bool prove = true;
  LimitConfig limits;

  /// Whether some suite, or the lack of any, leaves it to the build to say what the tests are.
  bool asks_build_for_tests() const;
};

/// `operators` are the names that `[mutate] operators` may hold.
Config parse_config(std::string_view bytes, const std::vector<std::string>& operators);

} // namespace assay
