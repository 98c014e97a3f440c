#include "runner/scoring.h"

#include "analysis/score.h"
#include "runner/catalog_work.h"
#include "runner/proofs.h"
#include "runner/results.h"
#include "support/text.h"

namespace assay {

RunResult score(Campaign& campaign, const std::vector<std::size_t>& mutants, Scoring scoring) {
  const Verdicts verdicts = campaign.decide(scoring.engine, campaign.counted_among(mutants));
  reject_invalid_entries(campaign, verdicts);
  const bool proves = campaign.session().config().prove && scoring.proves;
  const auto proved =
      proves ? find_equivalent(campaign, undetected_among(verdicts)) : std::set<std::size_t>();
  return result_of_run(campaign, scoring.engine, mutants, verdicts, proved);
}

RunResult score_all(Campaign& campaign, Scoring scoring) {
  const std::size_t counted = campaign.counted_mutants().size();
  campaign.probe();
  RunResult result = score(campaign, campaign.all_mutants(), scoring);
  if (const Score total = figures_of(result).score;
      total.total() == 0 && total.count(Status::error) == 0) {
    throw refusal("there is nothing to measure: none of the {} compiles.\n"
                  "Name more code with 'sources' in assay.toml.",
                  count_of(counted, "mutant"));
  }
  return result;
}

} // namespace assay
