// How to change a reading of a CMake or Meson project, given the options that it has turned out to
// have. None changes an option that the user has set, and each returns the same settings if it can
// do nothing.
#pragma once

#include "project/build_system.h"

namespace assay {

/// After `system` was prepared with `settings`.
struct Tried {
  const Project& project;
  const BuildSettings& settings;
  BuildSystem& system;
};

/// Turns on the project's own test option. If it `has_tests` already, only the main one.
BuildSettings with_tests(const Tried& tried, bool has_tests);

/// Takes a target that runs the tests, for a project that registers none.
BuildSettings with_test_target(const Tried& tried);

/// For a project that does not configure: takes the test framework from the system, or else leaves
/// off documentation, examples and benchmarks.
BuildSettings repaired(const Tried& tried);

/// For one that does not build: leaves those off, or else builds only what the tests need.
BuildSettings without_extras(const Tried& tried);

} // namespace assay
