#include "rewrite/recorder.h"

#include "rewrite/scope.h"

#include <clang/Basic/SourceManager.h>

namespace assay {

const Recorder::Known& Recorder::look_up(clang::FileID file) {
  const auto [entry, is_new] = known_.try_emplace(file);
  Known& known = entry->second;
  const auto on_disk = is_new ? sources_.getFileEntryRefForID(file) : std::nullopt;
  if (on_disk) {
    // Through links, so that a file has one name however it is included.
    std::error_code ignored;
    known.path =
        fs::weakly_canonical(fs::path(unit_.directory) / on_disk->getName().str(), ignored);
    known.name = input_.name_of(known.path);
    if (input_.selected.contains(known.name)) {
      known.findings = &findings.files[known.name];
    }
  }
  return known;
}

const std::string& Recorder::name_of(clang::FileID file) {
  return look_up(file).name;
}

FileFindings* Recorder::findings_in(clang::FileID file) {
  return look_up(file).findings;
}

bool Recorder::is_selected(clang::SourceLocation location) {
  return location.isValid() &&
         findings_in(sources_.getFileID(sources_.getFileLoc(location))) != nullptr;
}

void Recorder::note_function(const clang::FunctionDecl& definition) {
  // Macros often stand for a part of the signature, and sometimes for the braces.
  const clang::CharSourceRange tokens = sources_.getExpansionRange(definition.getSourceRange());
  const auto range = SourceText(definition.getASTContext()).range(tokens.getAsRange());
  if (range && !name_of(range->file).empty()) {
    findings.functions[name_of(range->file)].insert({range->span, qualified_name(definition)});
  }
}

void Recorder::note_variable(const clang::VarDecl& variable) {
  if (variable.isTemplated() ||
      variable.isThisDeclarationADefinition() == clang::VarDecl::DeclarationOnly) {
    return;
  }
  // An inline or instantiated variable is defined by each unit that uses it.
  const bool is_for_others =
      variable.isExternallyVisible() && !variable.isInline() &&
      variable.getTemplateSpecializationKind() != clang::TSK_ImplicitInstantiation;
  const bool runs_code = variable.hasInit() && !variable.hasConstantInitialization();
  if (is_for_others || runs_code) {
    findings.exposing_data.insert(relative_to(unit_.file, input_.root));
  }
}

void Recorder::note_file_read(clang::FileID file) {
  const Known& known = look_up(file);
  if (!known.name.empty()) {
    findings.read_by[known.name].insert(relative_to(unit_.file, input_.root));
  }
  if (!known.path.empty() && !known.path.starts_with("/usr/")) {
    findings.inputs.insert(known.path);
  }
}

} // namespace assay
