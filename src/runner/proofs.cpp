#include "runner/proofs.h"

#include "equivalence/prover.h"
#include "support/text.h"

namespace assay {

std::set<std::size_t> find_equivalent(Campaign& campaign, const std::vector<std::size_t>& mutants) {
  Session& session = campaign.session();
  const Survey& survey = campaign.survey();
  const auto stored =
      campaign.options().fresh ? std::nullopt : session.store.cached("proofs", survey.key);
  auto known = stored.value_or(Json::object()).get<std::map<std::string, bool>>();
  std::set<std::size_t> proved;
  std::vector<std::size_t> open;
  for (const std::size_t index : mutants) {
    const PlannedMutant& planned = survey.plan.mutants[index];
    const auto answer = known.find(planned.mutant.id);
    if (can_be_proved(planned) && answer == known.end()) {
      open.push_back(index);
    } else if (can_be_proved(planned) && answer->second) {
      proved.insert(index);
    }
  }
  if (open.empty()) {
    return proved;
  }
  const Phase phase(session, "proofs");
  const PlanInput input = parser_input(campaign.workspace(), survey);
  Progress progress(session.console,
                    "Looking for equivalents among " + count_of(open.size(), "mutant"),
                    input.units.size());
  Proofs proofs = prove_equivalent(survey.plan, open, input, progress);
  proved.merge(proofs.equivalent);
  if (!proofs.failures.empty()) {
    const auto& [file, errors] = *proofs.failures.begin();
    session.warn(fmt::format(
        "Clang cannot compile {} for the prover, so no mutant in the code that they read is proved "
        "equivalent. The first is {}: {}",
        count_of(proofs.failures.size(), "file"), file,
        in_brief(replace_all(errors, input.root.string() + "/", ""), 200)));
  }
  for (const std::size_t index : open) {
    known[survey.plan.mutants[index].mutant.id] = proved.contains(index);
  }
  session.store.save_cached("proofs", survey.key, known);
  return proved;
}

std::vector<std::size_t> undetected_among(const Verdicts& verdicts) {
  std::vector<std::size_t> undetected;
  for (const auto& [index, verdict] : verdicts) {
    if (is_undetected(verdict.status)) {
      undetected.push_back(index);
    }
  }
  return undetected;
}

} // namespace assay
