#include "runner/proofs.h"

#include "equivalence/prover.h"
#include "support/hash.h"
#include "support/text.h"

namespace assay {
namespace {

struct Answer {
  Version code = 0; ///< Of all that the prover compiled to give it.
  bool is_equivalent = false;
};
ASSAY_SERIALIZABLE(Answer, code, is_equivalent)

/// For each file, a version of all the units that read it, with all that they read.
std::map<std::string, Version> versions_around(const Plan& plan, const Inventory& inventory) {
  std::map<std::string, Version> units;
  for (const auto& [name, readers] : plan.read_by) {
    const auto file = inventory.find(name);
    const Version version =
        short_hash_of(name + (file != inventory.end() ? file->second.version : ""));
    for (const std::string& unit : readers) {
      units[unit] += version;
    }
  }
  std::map<std::string, Version> around;
  for (const auto& [name, readers] : plan.read_by) {
    for (const std::string& unit : readers) {
      around[name] += units[unit];
    }
  }
  return around;
}

std::string key_of(const Survey& survey, const Inventory& inventory) {
  return hash_of(pack({assay_build_id(), survey.input.units, survey.input.settings,
                       foreign_inputs(survey, inventory)}));
}

Proofs run_prover(Campaign& campaign, const std::vector<std::size_t>& mutants) {
  Session& session = campaign.session();
  const Phase phase(session, "proofs");
  const PlanInput input = parser_input(campaign.workspace(), campaign.survey());
  Progress progress(session.console,
                    "Looking for equivalents among " + count_of(mutants.size(), "mutant"),
                    input.units.size());
  Proofs proofs = prove_equivalent(campaign.survey().plan, mutants, input, progress);
  if (!proofs.failures.empty()) {
    const auto& [file, errors] = *proofs.failures.begin();
    session.warn(fmt::format(
        "Clang cannot compile {} for the prover, so no mutant in the code that they read is proved "
        "equivalent. The first is {}: {}",
        count_of(proofs.failures.size(), "file"), file,
        in_brief(replace_all(errors, input.root.string() + "/", ""), 200)));
  }
  return proofs;
}

} // namespace

std::set<std::size_t> find_equivalent(Campaign& campaign, const std::vector<std::size_t>& mutants) {
  Session& session = campaign.session();
  const Plan& plan = campaign.survey().plan;
  const std::string key = key_of(campaign.survey(), session.inventory);
  const auto stored = campaign.options().fresh ? std::nullopt : session.store.cached("proofs", key);
  auto known = stored.value_or(Json::object()).get<std::map<std::string, Answer>>();
  auto versions = versions_around(plan, session.inventory);
  std::set<std::size_t> proved;
  std::vector<std::size_t> open;
  for (const std::size_t index : mutants) {
    if (!can_be_proved(plan.mutants[index])) {
      continue;
    }
    const Mutant& mutant = plan.mutants[index].mutant;
    const auto answer = known.find(mutant.id);
    if (answer == known.end() || answer->second.code != versions[mutant.file]) {
      open.push_back(index);
    } else if (answer->second.is_equivalent) {
      proved.insert(index);
    }
  }
  if (open.empty()) {
    return proved;
  }
  proved.merge(run_prover(campaign, open).equivalent);
  for (const std::size_t index : open) {
    const Mutant& mutant = plan.mutants[index].mutant;
    known[mutant.id] = {versions[mutant.file], proved.contains(index)};
  }
  session.store.save_cached("proofs", key, known);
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
