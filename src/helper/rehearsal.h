// A target such as `make check` builds the tests and runs them. In a rehearsal it only builds them:
// the preloaded library replaces each program of the build, and Automake's test driver, by these.
#pragma once

#include "support/environment.h"
#include "support/serializable.h"

#include <vector>

namespace assay {

/// What would have run.
struct RehearsedTest {
  std::vector<std::string> driver; ///< The command of Automake's driver. Empty for anything else.
  std::string directory;
  Environment environment;

  /// The word after a flag of the driver's. Empty if it has no such flag.
  std::string value_of(std::string_view flag) const {
    const auto found = std::ranges::find(driver, flag);
    return driver.end() - found > 1 ? found[1] : "";
  }
};
ASSAY_SERIALIZABLE(RehearsedTest, driver, directory, environment)

/// Kills the step of the recipe that has started this process. Make then deletes what the step has
/// half written, so nothing that stays is a result of the test.
void stop_recipe_step(const std::string& compiler_log);

/// Notes the test, and tells Automake that it has passed.
void stand_in_for_driver(std::vector<std::string> argv);

} // namespace assay
