// The project's own way to run its tests is the authority: `ctest`, `meson test`, or a suite's
// command as the user has typed it. assay's faster way is checked against it.
#pragma once

#include "execution/probe.h"
#include "support/error.h"

namespace assay {

/// These tests must run by the project's own command: see `TestChoice::by_own_command`.
class FastPathDiffers : public Error {
public:
  explicit FastPathDiffers(std::set<std::string> tests)
      : Error(ExitCode::refused,
              "no result, since the tests do not behave the same from one run to the next."),
        tests(std::move(tests)) {}

  std::set<std::string> tests;
};

/// One command for tests of one `TestRunner`.
TestCommand through_runner(const std::vector<const TestCommand*>& tests);

/// These groups in order, by the project's own commands. Adds the programs for that to `set`.
TestBatch add_own_batch(TestSet& set, const std::vector<std::uint32_t>& groups);

/// Adds a program that runs all the groups of this runner, and returns its position.
std::size_t add_runner(TestSet& set, const TestRunner& runner);

/// Whether a group passes that way without a mutant.
bool passes_by_own_command(TestSet& set, std::uint32_t group, Worker& worker,
                           const LimitConfig& limits);

/// After the baseline, this sets `set.whole` and runs it. Unless it passes, this throws
/// `FastPathDiffers` or refuses.
Observation add_whole_suite(TestSet& set, Worker& worker, const LimitConfig& limits);

/// The same, and then throws `FastPathDiffers` for the tests that ran other code in the probe.
void check_probe(TestSet& set, Probe& probe, Worker& worker, const LimitConfig& limits);

/// All of the suite, with as little of assay's own way as can be.
std::vector<TestBatch> by_own_commands(const TestSet& set);

} // namespace assay
