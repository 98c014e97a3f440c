#include "suites/commands.h"
#include "suites/suites.h"
#include "support/json.h"

#include <algorithm>

namespace assay {
namespace {

/// The campaign is one test. The helper runs it, and exits with 1 at its first failure.
std::vector<TestCommand> commands_of_campaign(const SuiteConfig& suite, const SuitePlace& place) {
  FuzzSettings campaign = *std::ranges::find(place.config.fuzz, suite.fuzz, &FuzzSettings::name);
  const fs::path directory = directory_for(campaign.command, place.copy);
  campaign.argv = fuzz_argv(campaign, directory, folders_of(place.copy));
  campaign.oracle = fuzz_oracle_script(campaign, directory, folders_of(place.copy));
  return {{.name = suite.name,
           .argv = {place.helper, "fuzz", place.copy.source(), Json(campaign).dump()},
           .directory = directory,
           .environment = neutral_environment()}};
}

} // namespace

const Oracle fuzz_oracle{.name = "fuzz",
                         .is_for = [](const SuiteConfig& suite) { return !suite.fuzz.empty(); },
                         .commands_of = commands_of_campaign};

} // namespace assay
