#include "workflows/catalog_editor.h"

#include "build/catalog_mutants.h"
#include "build/mutant_build.h"
#include "defects/reversal.h"
#include "project/file_roles.h"
#include "support/glob.h"
#include "support/text.h"

#include <algorithm>
#include <utility>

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

bool overlaps_any(const Edit& edit, const std::vector<Edit>& others) {
  return std::ranges::any_of(others, [&](const Edit& other) {
    return edit.overlaps(other) || (edit.file == other.file && edit.offset == other.offset);
  });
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
    add_transplants(file, code_, under_test, undone.transplants);
    Reversal reversal = reverse_fix(file, code_, under_test);
    std::ranges::move(reversal.obstacles, std::back_inserter(undone.obstacles));
    for (Edit& edit : reversal.edits) {
      if (overlaps_any(edit, undone.edits)) {
        undone.obstacles.emplace_back("two of its changes now lead to the same place");
      } else {
        undone.edits.push_back(std::move(edit));
      }
    }
  }
  return undone;
}

bool CatalogEditor::has_passing_tests() {
  if (!std::exchange(has_probed_, true)) {
    Built& built = build_.built();
    try {
      probed_.emplace(probe(session_, built, {}, /*is_brief=*/true));
    } catch (const Error& error) {
      if (error.code() != ExitCode::refused) {
        throw;
      }
      session_.log.warn("the tests cannot tell whether a defect is back, since they do not pass as "
                        "they are. 'assay run' says why.");
    }
  }
  return probed_.has_value();
}

Verdict CatalogEditor::try_edits(const std::vector<Edit>& edits) {
  has_passing_tests();
  const Built& built = build_.built();
  const Mutant mutant{.file = edits.at(0).file, .edits = edits};
  MutantBuild builder(*built.workspace, built.points.size());
  Verdict verdict;
  if (probed_) {
    TrackRecord record(probed_->tests);
    verdict = decide_by_rebuild(mutant, builder,
                                {probed_->tests, groups_and_whole(probed_->tests), record, 0});
  } else {
    verdict = builder.build(mutant).value_or(Verdict{Status::no_coverage});
  }
  if (verdict.status == Status::error) {
    throw failure("cannot tell whether the defect is back: {}.", verdict.reason);
  }
  return verdict;
}

Defect defect_of_fix(const std::string& subject, const std::string& source) {
  return {.simulates = valid_utf8(trim(subject).empty() ? "The defect that " + source + " fixed."
                                                        : "The defect that this fixed: " + subject),
          .evidence = "empirical",
          .source = valid_utf8(source)};
}

} // namespace assay
