#include "rewrite/declarations.h"

#include "rewrite/code_walker.h"

#include <clang/AST/DeclFriend.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/Basic/SourceManager.h>

namespace assay {
namespace {

using namespace clang;

template <typename Template>
void walk_template(const Template& declaration, Recorder& recorder) {
  walk_declaration(*declaration.getTemplatedDecl(), recorder);
  // All declarations of a template share its instantiations, and the first may be a system
  // header's or a friend's; so they are walked from the definition too.
  if (!declaration.isCanonicalDecl() && !declaration.isThisDeclarationADefinition()) {
    return;
  }
  for (const auto* instance : declaration.specializations()) {
    for (const Decl* redeclaration : instance->redecls()) {
      if (instance->getTemplateSpecializationKind() != TSK_ExplicitSpecialization) {
        walk_declaration(*redeclaration, recorder);
      }
    }
  }
}

/// A system header's class template can have a partial specialisation in the project, as
/// `std::hash` often does. Its instantiations hang on the system's template.
void walk_instances_of(const ClassTemplatePartialSpecializationDecl& partial, Recorder& recorder) {
  for (const auto* instance : partial.getSpecializedTemplate()->specializations()) {
    if (instance->getTemplateInstantiationPattern() == &partial) {
      walk_declaration(*instance, recorder);
    }
  }
}

void walk_members(const DeclContext& context, Recorder& recorder) {
  for (const Decl* member : context.decls()) {
    walk_declaration(*member, recorder);
  }
}

void walk_code_of(const DeclaratorDecl& declaration, Recorder& recorder) {
  const auto* function = dyn_cast<FunctionDecl>(&declaration);
  const Stmt* body = function != nullptr && function->doesThisDeclarationHaveABody()
                         ? function->getBody()
                         : nullptr;
  if (body != nullptr && !declaration.isImplicit() && !function->isTemplateInstantiation()) {
    recorder.note_function(*function);
  } else if (const auto* variable = dyn_cast<VarDecl>(&declaration)) {
    recorder.note_variable(*variable);
  }
  if (!declaration.isImplicit() &&
      recorder.is_selected(body != nullptr ? body->getBeginLoc() : declaration.getLocation())) {
    walk_code(declaration, recorder);
  }
}

} // namespace

void walk_declaration(const Decl& declaration, Recorder& recorder) {
  const SourceManager& sources = declaration.getASTContext().getSourceManager();
  const bool is_container = isa<NamespaceDecl, LinkageSpecDecl, ExportDecl>(declaration);
  if (!is_container && sources.isInSystemHeader(declaration.getLocation()) &&
      !recorder.is_selected(declaration.getLocation())) {
    return;
  }
  if (const auto* function = dyn_cast<FunctionTemplateDecl>(&declaration)) {
    walk_template(*function, recorder);
  } else if (const auto* record = dyn_cast<ClassTemplateDecl>(&declaration)) {
    walk_template(*record, recorder);
  } else if (const auto* variable = dyn_cast<VarTemplateDecl>(&declaration)) {
    walk_template(*variable, recorder);
  } else if (const auto* befriended = dyn_cast<FriendDecl>(&declaration)) {
    if (befriended->getFriendDecl() != nullptr &&
        befriended->getFriendDecl()->getAsFunction() != nullptr) {
      walk_declaration(*befriended->getFriendDecl(), recorder);
    }
  } else if (isa<FunctionDecl, VarDecl, FieldDecl>(declaration)) {
    walk_code_of(cast<DeclaratorDecl>(declaration), recorder);
  } else if (const auto* members = dyn_cast<CXXRecordDecl>(&declaration)) {
    if (!members->isLambda() && !members->isImplicit()) {
      walk_members(*members, recorder);
    }
    if (const auto* partial = dyn_cast<ClassTemplatePartialSpecializationDecl>(members)) {
      walk_instances_of(*partial, recorder);
    }
  } else if (is_container) {
    walk_members(*cast<DeclContext>(&declaration), recorder);
  }
}

void walk_declarations(const ASTContext& ast, Recorder& recorder) {
  walk_members(*ast.getTranslationUnitDecl(), recorder);
}

} // namespace assay
