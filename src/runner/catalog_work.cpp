#include "runner/catalog_work.h"

#include "defects/entry_edits.h"
#include "defects/reversal.h"
#include "project/file_roles.h"
#include "support/glob.h"
#include "support/text.h"

#include <algorithm>

namespace assay {
namespace {

[[noreturn]] void reject(const std::vector<std::string>& problems) {
  throw bad_input("{}\nA known defect never just drops out of the score. 'assay catalog check' "
                  "checks every entry.",
                  join(problems, "\n"));
}

/// Empty for code under test.
std::string why_not_undone(const std::string& name, const Session& session, CodeIndex& code) {
  const IndexedFile* file = code.file(name);
  const FileRole role = role_of(name, file != nullptr ? file->text : "", session.config());
  if (role != FileRole::mutated && role != FileRole::not_in_sources) {
    return name_of(role);
  }
  return file == nullptr && code.exists(name) ? "not built" : "";
}

bool have_overlap(std::vector<Edit> edits) {
  std::ranges::sort(edits, {}, [](const Edit& edit) { return std::tie(edit.file, edit.offset); });
  return std::ranges::adjacent_find(edits, [](const Edit& one, const Edit& next) {
           return one.file == next.file && one.offset + one.original.size() > next.offset;
         }) != edits.end();
}

} // namespace

CodeIndex code_of(const Workspace& workspace, const Survey& survey) {
  return {survey.plan, [&copy = workspace.copy()](const std::string& name) {
            return copy.has_file(name) ? std::optional(copy.original_text(name)) : std::nullopt;
          }};
}

void add_catalog(Workspace& workspace, Survey& survey) {
  Session& session = workspace.session();
  CodeIndex code = code_of(workspace, survey);
  std::vector<std::string> problems;
  for (const Defect& defect : session.catalog.defects) {
    Resolution found = resolve(defect, code);
    if (std::ranges::any_of(survey.plan.mutants,
                            [&](const auto& other) { return other.mutant.id == defect.id; })) {
      found.problem = {"ambiguous", defect.line, "another mutant has that id. Rename the entry."};
    }
    std::ranges::for_each(found.warnings, [&](const std::string& text) { session.warn(text); });
    if (found.problem) {
      problems.push_back(describe(defect, *found.problem));
      continue;
    }
    for (const std::string& name : edited_files(found.mutant)) {
      survey.texts.try_emplace(name, code.file(name)->text);
    }
    survey.plan.mutants.push_back({std::move(found.mutant), "it is an entry of the catalog"});
  }
  if (!problems.empty()) {
    reject(problems);
  }
}

void reject_invalid_entries(const Campaign& campaign, const Verdicts& verdicts) {
  std::vector<std::string> problems;
  for (const auto& [index, verdict] : verdicts) {
    const Mutant& mutant = campaign.survey().plan.mutants[index].mutant;
    if (mutant.is_from_catalog() && verdict.status == Status::invalid) {
      const Defect& defect = *campaign.session().catalog.find(mutant.id);
      problems.push_back(describe(defect, does_not_compile(defect, verdict.reason)));
    }
  }
  if (!problems.empty()) {
    reject(problems);
  }
}

Resolution check_entry(Campaign& campaign, CodeIndex& code, const Defect& defect) {
  Resolution found = resolve(defect, code);
  if (const auto error = found.problem ? std::nullopt : campaign.compile_error(found.mutant)) {
    found.problem = does_not_compile(defect, *error);
  }
  return found;
}

UndoneFix undo_fix(const Campaign& campaign, CodeIndex& code, const Patch& fix,
                   const std::vector<std::string>& only) {
  std::vector<std::string> under_test;
  for (const auto& [name, text] : campaign.survey().texts) {
    under_test.push_back(name);
  }
  UndoneFix undone;
  std::vector<Edit> edits;
  for (const FilePatch& file : fix.files) {
    const bool is_code =
        is_source_file(file.path) || is_header_file(file.path) || code.file(file.path) != nullptr;
    const auto names_it = [&](const std::string& glob) { return path_matches(glob, file.path); };
    if (!is_code || (!only.empty() && std::ranges::none_of(only, names_it))) {
      continue;
    }
    const std::string reason =
        file.is_deleted ? "deleted" : why_not_undone(file.path, campaign.session(), code);
    if (!reason.empty()) {
      undone.left_out.push_back(fmt::format("{} ({})", file.path, reason));
      continue;
    }
    Reversal reversal = reverse_fix(file, code, under_test);
    if (!reversal.obstacle.empty()) {
      return {.obstacle = reversal.obstacle};
    }
    std::ranges::move(reversal.edits, std::back_inserter(edits));
  }
  if (edits.empty()) {
    undone.changes_code = false;
    undone.obstacle = "it changes no token of the code under test";
  } else if (have_overlap(edits)) {
    undone.obstacle = "two of its changes now lead to the same place";
  } else {
    undone.edits = entry_edits_for(std::move(edits), code);
  }
  return undone;
}

} // namespace assay
