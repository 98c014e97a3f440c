#include "cli/catalog.h"

#include "support/text.h"

#include <algorithm>

namespace assay {
namespace {

std::map<std::string, std::string> hashes_after(const Mutant& mutant, CodeIndex& code) {
  std::map<std::string, std::string> hashes;
  for (const std::string& name : edited_files(mutant)) {
    hashes[name] = code_hash_of(apply_edits(mutant.edits, name, code.file(name)->text));
  }
  return hashes;
}

} // namespace

bool CatalogBench::is_taken(const std::string& id) const {
  return session.catalog.find(id) != nullptr ||
         std::ranges::any_of(campaign.survey().plan.mutants,
                             [&](const PlannedMutant& planned) { return planned.mutant.id == id; });
}

const Defect* CatalogBench::twin_of(const Mutant& mutant) {
  const auto hashes = hashes_after(mutant, code);
  for (const Defect& defect : session.catalog.defects) {
    if (const Resolution other = resolve(defect, code);
        !other.problem && hashes_after(other.mutant, code) == hashes) {
      return &defect;
    }
  }
  return nullptr;
}

Defect defect_of_fix(const std::string& subject, const std::string& source) {
  return {.simulates = valid_utf8(trim(subject).empty() ? "The defect that " + source + " fixed."
                                                        : "The defect that this fixed: " + subject),
          .evidence = "empirical",
          .source = valid_utf8(source)};
}

OrderedJson json_of(const Defect& defect) {
  OrderedJson entry{
      {"id", defect.id},         {"simulates", defect.simulates}, {"evidence", defect.evidence},
      {"source", defect.source}, {"group", defect.group},         {"edits", OrderedJson::array()}};
  for (const DefectEdit& edit : defect.edits) {
    entry["edits"].push_back({{"file", edit.file},
                              {"function", edit.function},
                              {"original", edit.original},
                              {"replacement", edit.replacement}});
  }
  return entry;
}

} // namespace assay
