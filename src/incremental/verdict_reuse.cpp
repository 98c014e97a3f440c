#include "incremental/verdict_reuse.h"

#include "support/hash.h"

namespace assay {
namespace {

/// An entry of the catalog can change and keep its id.
std::string stored_name(const Mutant& mutant) {
  return mutant.is_patch() ? mutant.id + "@" + hash_of(pack(mutant.edits)) : mutant.id;
}

} // namespace

Verdicts VerdictReuse::still_standing(const Mutants& mutants) {
  const auto stored = cache_.verdicts(key_);
  Verdicts standing;
  for (const std::size_t index : mutants) {
    const auto found = stored.find(stored_name(plan_.mutants[index].mutant));
    if (found != stored.end() && found->second.verdict.status != Status::error &&
        fingerprints_.holds(index, found->second)) {
      standing.emplace(index, found->second.verdict);
    }
  }
  return standing;
}

void VerdictReuse::keep(std::size_t mutant, const Decision& decision) {
  cache_.keep_verdict(key_, stored_name(plan_.mutants[mutant].mutant),
                      {decision.verdict, fingerprints_.of(mutant, decision)});
}

} // namespace assay
