#include "build/catalog_mutants.h"

#include "support/text.h"

#include <algorithm>

namespace assay {
namespace {

[[noreturn]] void reject(const std::vector<std::string>& problems) {
  throw bad_input("{}\nA known defect never just drops out of the score. 'assay catalog check' "
                  "checks every entry.",
                  join(problems, "\n"));
}

} // namespace

CodeIndex code_of(const Planned& planned) {
  return {planned.plan(), [&copy = planned.workspace->copy()](const std::string& name) {
            return copy.has_file(name) ? std::optional(copy.original_text(name)) : std::nullopt;
          }};
}

void add_catalog(Planned& planned, const Catalog& catalog, RunLog& log) {
  ParseResult& parsed = planned.parsed;
  CodeIndex code = code_of(planned);
  std::vector<std::string> problems;
  for (const Defect& defect : catalog.defects) {
    Resolution found = resolve(defect, code);
    if (std::ranges::any_of(parsed.plan.mutants,
                            [&](const auto& other) { return other.mutant.id == defect.id; })) {
      found.problem = {"ambiguous", defect.line, "another mutant has that id. Rename the entry."};
    }
    std::ranges::for_each(found.warnings, [&](const std::string& text) { log.warn(text); });
    if (found.problem) {
      problems.push_back(describe(defect, *found.problem));
      continue;
    }
    for (const std::string& name : edited_files(found.mutant)) {
      parsed.texts.try_emplace(name, code.file(name)->text);
    }
    parsed.plan.mutants.push_back({std::move(found.mutant), "it is an entry of the catalog"});
  }
  if (!problems.empty()) {
    reject(problems);
  }
}

void require_catalog_to_compile(const Verdicts& verdicts, const Plan& plan,
                                const Catalog& catalog) {
  std::vector<std::string> problems;
  for (const auto& [index, verdict] : verdicts) {
    const Mutant& mutant = plan.mutants[index].mutant;
    if (mutant.is_from_catalog() && verdict.status == Status::invalid) {
      const Defect& defect = *catalog.find(mutant.id);
      problems.push_back(describe(defect, does_not_compile(defect, verdict.reason)));
    }
  }
  if (!problems.empty()) {
    reject(problems);
  }
}

} // namespace assay
