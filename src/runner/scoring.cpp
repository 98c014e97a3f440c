#include "runner/scoring.h"

#include "analysis/score.h"
#include "runner/catalog_work.h"
#include "runner/proofs.h"
#include "runner/results.h"
#include "support/text.h"

namespace assay {

RunResult score(Campaign& campaign, const std::vector<std::size_t>& mutants, Scoring scoring) {
  return score_decided(campaign, mutants,
                       campaign.decide(scoring.engine, campaign.counted_among(mutants)), scoring);
}

RunResult score_decided(Campaign& campaign, const std::vector<std::size_t>& mutants,
                        const Verdicts& verdicts, Scoring scoring) {
  reject_invalid_entries(campaign, verdicts);
  const bool proves = campaign.session().config().prove && scoring.proves;
  const auto proved =
      proves ? find_equivalent(campaign, undetected_among(verdicts)) : std::set<std::size_t>();
  return result_of_run(campaign, scoring.engine, mutants, verdicts, proved);
}

void refuse_if_none_compiles(const RunResult& result) {
  if (const Score total = figures_of(result).score;
      total.total() == 0 && total.count(Status::error) == 0) {
    throw refusal("there is nothing to measure: none of the {} compiles.\n"
                  "Name more code with 'sources' in assay.toml.",
                  count_of(total.count(Status::invalid), "mutant"));
  }
}

RunResult score_all(Campaign& campaign, Scoring scoring) {
  campaign.counted_mutants(); // Refuses before the build, if it is to refuse.
  campaign.probe();
  RunResult result = score(campaign, campaign.all_mutants(), scoring);
  refuse_if_none_compiles(result);
  return result;
}

} // namespace assay
