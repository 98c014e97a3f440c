#include "inspect/plain_tests.h"

#include "support/glob.h"
#include "support/text.h"

#include <clang/Basic/SourceManager.h>
#include <clang/Lex/Lexer.h>

namespace assay::inspect {
namespace {

using namespace clang;

/// It takes nothing, CMocka's state or a pointer such as `CuTest*`, and is no part of a fixture.
bool has_form_of_test(const FunctionDecl& function, bool is_registered_as_test = false) {
  const std::string type =
      function.getNumParams() == 1
          ? function.getParamDecl(0)->getType().getCanonicalType().getAsString()
          : "";
  const bool takes_state = type == "void **" || (is_registered_as_test && type.ends_with('*'));
  return (function.getNumParams() == 0 || takes_state) && !isa<CXXMethodDecl>(function) &&
         !function.isTemplated() && !function.isMain() &&
         !any_name_matches({"*setup", "setup*", "*set_up", "*teardown", "teardown*", "*tear_down"},
                           to_lower(plain_name(function)));
}

} // namespace

void PlainTests::note_uses(const Stmt& code, const Decl& owner) {
  const auto* call = dyn_cast<CallExpr>(&code);
  const auto* callee =
      call != nullptr ? dyn_cast<DeclRefExpr>(call->getCallee()->IgnoreParenImpCasts()) : nullptr;
  if (callee != nullptr) {
    // In `RUN(name)` the user has written only the name, and the macro the call.
    const SourceManager& sources = owner.getASTContext().getSourceManager();
    note(*callee, owner,
         sources.isMacroArgExpansion(callee->getLocation()) &&
             !sources.isMacroArgExpansion(call->getRParenLoc()));
  } else if (const auto* name = dyn_cast<DeclRefExpr>(&code)) {
    note(*name, owner, /*is_registered=*/true);
  }
  for (const Stmt* child : code.children()) {
    if (child != nullptr && (callee == nullptr || child != call->getCallee())) {
      note_uses(*child, owner);
    }
  }
}

void PlainTests::note(const DeclRefExpr& name, const Decl& owner, bool is_registered) {
  const auto* function = dyn_cast<FunctionDecl>(name.getDecl()->getCanonicalDecl());
  if (function == nullptr) {
    return;
  }
  used_by_[owner.getCanonicalDecl()].insert(function);
  if (!is_registered) {
    return;
  }
  registered_.insert(function);
  const ASTContext& ast = owner.getASTContext();
  const SourceManager& sources = ast.getSourceManager();
  const StringRef macro = Lexer::getSourceText(
      CharSourceRange::getTokenRange(sources.getExpansionLoc(name.getLocation())), sources,
      ast.getLangOpts());
  if (name.getLocation().isMacroID() && function->getReturnType()->isVoidType() &&
      any_name_matches({"*run*", "*unit_test*", "*add_test*"}, macro.lower())) {
    registered_as_test_.insert(function);
  }
}

bool PlainTests::is_surely_a_test(const FunctionDecl& function) const {
  const bool is_registered = registered_as_test_.contains(function.getCanonicalDecl());
  return has_form_of_test(function, is_registered) && function.isReferenced() &&
         (is_registered ||
          any_name_matches({"test*", "*_test", "*Test", "Test*", "should*"}, plain_name(function)));
}

bool PlainTests::may_be_a_test(const FunctionDecl& function) const {
  return is_surely_a_test(function) ||
         (has_form_of_test(function) &&
          (registered_.contains(function.getCanonicalDecl()) ||
           (function.isExternallyVisible() && !function.isInlined() && !function.isReferenced())));
}

std::size_t PlainTests::count_tests_started_by(const FunctionDecl& function) const {
  const auto used = used_by_.find(function.getCanonicalDecl());
  return used == used_by_.end()
             ? 0
             : static_cast<std::size_t>(llvm::count_if(
                   used->second, [&](const FunctionDecl* one) { return may_be_a_test(*one); }));
}

bool is_qt_test(const FunctionDecl& function) {
  const auto* method = dyn_cast<CXXMethodDecl>(function.getCanonicalDecl());
  // The word `slots` is gone by now, so a private helper of this form counts too.
  return method != nullptr && method->getAccess() == AS_private && method->param_empty() &&
         method->getReturnType()->isVoidType() && method->getDeclName().isIdentifier() &&
         !any_name_matches({"init", "initTestCase", "cleanup", "cleanupTestCase", "*_data"},
                           plain_name(*method)) &&
         llvm::any_of(method->getParent()->methods(), [](const CXXMethodDecl* other) {
           return plain_name(*other) == "qt_metacall";
         });
}

} // namespace assay::inspect
