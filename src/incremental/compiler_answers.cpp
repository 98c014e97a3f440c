#include "incremental/compiler_answers.h"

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

CompilerAnswers::CompilerAnswers(Cached<StoredAnswers> cached, const ParseResult& parsed,
                                 const Inventory& inventory)
    : cached_(std::move(cached)), answers_(cached_.find().value_or(StoredAnswers())),
      versions_(versions_around(parsed.plan, inventory)) {}

std::optional<std::string> CompilerAnswers::answer_for(const Mutant& mutant) const {
  const auto answer = answers_.find(mutant.id);
  const bool stands = answer != answers_.end() && answer->second.code == versions_.at(mutant.file);
  return stands ? std::optional(answer->second.text) : std::nullopt;
}

void CompilerAnswers::note(const Mutant& mutant, std::string answer) {
  answers_[mutant.id] = {versions_.at(mutant.file), std::move(answer)};
}

} // namespace assay
