#include "build/catalog_mutants.h"

#include "build/patch_mutants.h"

#include <algorithm>

namespace assay {
namespace {

std::string warning_about(const Defect& defect, const EntryProblem& problem) {
  return fmt::format("the known defect '{}' is {}, and is missing from the score. 'assay catalog "
                     "check' tells more.",
                     defect.id, problem.kind);
}

} // namespace

CodeIndex code_of(const Planned& planned) {
  return {planned.plan(), [&copy = planned.workspace->copy()](const std::string& name) {
            return copy.has_file(name) ? std::optional(copy.original_text(name)) : std::nullopt;
          }};
}

void add_catalog(Planned& planned, const Catalog& catalog, RunLog& log) {
  if (catalog.defects.empty()) {
    return;
  }
  CodeIndex code = code_of(planned);
  std::vector<Mutant> entries;
  for (const Defect& defect : catalog.defects) {
    Resolution found = resolve(defect, code);
    if (std::ranges::any_of(planned.plan().mutants,
                            [&](const auto& other) { return other.mutant.id == defect.id; })) {
      found.problem = {"ambiguous", defect.line, "another mutant has that id. Rename the entry."};
    }
    std::ranges::for_each(found.warnings, [&](const std::string& text) { log.warn(text); });
    if (found.problem) {
      log.warn(warning_about(defect, *found.problem));
      planned.broken_entries.push_back(describe(defect, *found.problem));
    } else {
      entries.push_back(std::move(found.mutant));
    }
  }
  add_patches(planned, std::move(entries));
}

void note_entries_that_do_not_compile(RunResult& result, const Catalog& catalog) {
  for (const MutantResult& one : result.mutants) {
    if (one.mutant.is_from_catalog() && one.verdict.status == Status::invalid) {
      const Defect& defect = *catalog.find(one.mutant.id);
      const EntryProblem problem = does_not_compile(defect, one.verdict.reason);
      result.warnings.push_back(warning_about(defect, problem));
      result.broken_entries.push_back(describe(defect, problem));
    }
  }
}

} // namespace assay
