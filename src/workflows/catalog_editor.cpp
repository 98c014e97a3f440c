#include "workflows/catalog_editor.h"

#include "build/catalog_mutants.h"
#include "build/mutant_build.h"
#include "defects/entry_edits.h"
#include "defects/reversal.h"
#include "project/file_roles.h"
#include "support/glob.h"
#include "support/text.h"

#include <algorithm>

namespace assay {
namespace {

/// Empty for code under test.
std::string why_not_undone(const std::string& name, const Config& config, CodeIndex& code) {
  const IndexedFile* file = code.file(name);
  const FileRole role = role_of(name, file != nullptr ? file->text : "", config);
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

std::map<std::string, std::string> hashes_after(const Mutant& mutant, CodeIndex& code) {
  std::map<std::string, std::string> hashes;
  for (const std::string& name : edited_files(mutant)) {
    hashes[name] = code_hash_of(apply_edits(mutant.edits, name, code.file(name)->text));
  }
  return hashes;
}

} // namespace

CatalogEditor::CatalogEditor(Session& session)
    : session_(session), build_(session, plan_without_catalog(session)), code_(code_of(planned())) {
}

bool CatalogEditor::is_taken(const std::string& id) const {
  return session_.catalog.find(id) != nullptr ||
         std::ranges::any_of(planned().plan().mutants,
                             [&](const PlannedMutant& one) { return one.mutant.id == id; });
}

const Defect* CatalogEditor::twin_of(const Mutant& mutant) {
  const auto hashes = hashes_after(mutant, code_);
  for (const Defect& defect : session_.catalog.defects) {
    if (const Resolution other = resolve(defect, code_);
        !other.problem && hashes_after(other.mutant, code_) == hashes) {
      return &defect;
    }
  }
  return nullptr;
}

Resolution CatalogEditor::check(const Defect& defect) {
  Resolution found = resolve(defect, code_);
  if (found.problem) {
    return found;
  }
  const Built& built = build_.built();
  if (const auto error =
          MutantBuild(*built.workspace, built.points.size()).compile_error(found.mutant)) {
    found.problem = does_not_compile(defect, *error);
  }
  return found;
}

UndoneFix CatalogEditor::undo_fix(const Patch& fix, const std::vector<std::string>& only) {
  std::vector<std::string> under_test;
  for (const auto& [name, text] : planned().parsed.texts) {
    under_test.push_back(name);
  }
  UndoneFix undone;
  std::vector<Edit> edits;
  for (const FilePatch& file : fix.files) {
    const bool is_code =
        is_source_file(file.path) || is_header_file(file.path) || code_.file(file.path) != nullptr;
    const auto names_it = [&](const std::string& glob) { return path_matches(glob, file.path); };
    if (!is_code || (!only.empty() && std::ranges::none_of(only, names_it))) {
      continue;
    }
    const std::string reason =
        file.is_deleted ? "deleted" : why_not_undone(file.path, session_.project.config, code_);
    if (!reason.empty()) {
      undone.left_out.push_back(fmt::format("{} ({})", file.path, reason));
      continue;
    }
    Reversal reversal = reverse_fix(file, code_, under_test);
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
    undone.edits = entry_edits_for(std::move(edits), code_);
  }
  return undone;
}

Defect defect_of_fix(const std::string& subject, const std::string& source) {
  return {.simulates = valid_utf8(trim(subject).empty() ? "The defect that " + source + " fixed."
                                                        : "The defect that this fixed: " + subject),
          .evidence = "empirical",
          .source = valid_utf8(source)};
}

} // namespace assay
