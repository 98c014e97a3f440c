#include "incremental/proof_reuse.h"

#include "support/hash.h"

namespace assay {
namespace {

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

} // namespace

ProofReuse::ProofReuse(Cache& cache, const ParseResult& parsed, const Inventory& inventory)
    : cached_(cache.proofs(parsed, inventory)), answers_(cached_.find().value_or(ProverAnswers())),
      versions_(versions_around(parsed.plan, inventory)) {}

std::optional<bool> ProofReuse::answer_for(const Mutant& mutant) const {
  const auto answer = answers_.find(mutant.id);
  const bool stands = answer != answers_.end() && answer->second.code == versions_.at(mutant.file);
  return stands ? std::optional(answer->second.is_equivalent) : std::nullopt;
}

void ProofReuse::note(const Mutant& mutant, bool is_equivalent) {
  answers_[mutant.id] = {versions_.at(mutant.file), is_equivalent};
}

} // namespace assay
