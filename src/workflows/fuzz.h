// `assay fuzz`: chooses the campaigns, and runs each.
#pragma once

#include "model/fuzz_result.h"
#include "project/project.h"
#include "support/console.h"

#include <functional>

namespace assay {

struct FuzzRequest {
  bool only_replays = false;
  // One target: the campaigns of these names, a command, or a libFuzzer source. Or else all
  // campaigns.
  std::vector<std::string> names;
  std::vector<std::string> argv;
  std::optional<std::string> libfuzzer;
  std::optional<std::string> ledger;
  /// Gives a campaign the settings from the command line.
  std::function<FuzzSettings(FuzzSettings)> with_flags;
  unsigned jobs = 1;
  bool is_fresh = false; ///< An interrupted campaign is not resumed.
};

std::vector<FuzzResult> run_campaigns(const FuzzRequest& request, const Project& project,
                                      Console& console);

} // namespace assay
