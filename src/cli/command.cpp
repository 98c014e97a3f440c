#include "cli/command.h"

namespace assay {

Option jobs_option(std::uint64_t& jobs) {
  return {"-j,--jobs", "N", "Work on N things at once (default: one for each processor)", &jobs};
}

std::vector<Option> CampaignFlags::options(std::vector<Option> own) {
  own.insert(
      own.end(),
      {{"--suite", "NAME", "Use only this [[suite]] of assay.toml", &campaign.tests.suites},
       {"--allow-skipped", "GLOB", "Admit that tests of this name skip themselves",
        &campaign.allow_skipped},
       jobs_option(jobs),
       {"--fresh", "", "Reuse no stored verdict and no stored list of mutants", &campaign.fresh}});
  return own;
}

} // namespace assay
