// The only file that instantiates RecursiveASTVisitor, which is slow to compile. It needs one,
// since constant expressions hide in types.
#include "rewrite/compile_time.h"

#include "rewrite/syntax/purity.h"

#include <clang/AST/RecursiveASTVisitor.h>
#include <clang/Basic/SourceManager.h>
#include <llvm/Support/SaveAndRestore.h>

#include <algorithm>
#include <set>

namespace assay {
namespace {

using namespace clang;

enum class Evaluation { at_run_time, never, at_compile_time, in_static_assert };

/// Marks all the code that evaluating an expression could run.
class CallFollower {
public:
  CallFollower(const SourceText& source, Recorder& recorder, std::set<Span> FileFindings::* marks)
      : source_(source), recorder_(recorder), marks_(marks) {}

  void follow(const Stmt* node) {
    if (node == nullptr || isa<UnaryExprOrTypeTraitExpr, CXXNoexceptExpr>(node)) {
      return;
    }
    follow_references(*node);
    for (const Stmt* child : node->children()) {
      follow(child);
    }
  }

  void follow_references(const Stmt& node) {
    if (isa<CXXConstructExpr, InitListExpr>(node)) {
      object(cast<Expr>(node).getType());
    }
    if (const auto* name = dyn_cast<DeclRefExpr>(&node)) {
      function(dyn_cast<FunctionDecl>(name->getDecl()));
    } else if (const auto* member = dyn_cast<MemberExpr>(&node)) {
      function(dyn_cast<FunctionDecl>(member->getMemberDecl()));
    } else if (const auto* construction = dyn_cast<CXXConstructExpr>(&node)) {
      function(construction->getConstructor());
    } else if (const auto* inherited = dyn_cast<CXXInheritedCtorInitExpr>(&node)) {
      function(inherited->getConstructor());
    } else if (const auto* argument = dyn_cast<CXXDefaultArgExpr>(&node)) {
      code(argument->getExpr());
    } else if (const auto* initialiser = dyn_cast<CXXDefaultInitExpr>(&node)) {
      code(initialiser->getExpr());
    }
  }

private:
  /// No expression names the destructor, or the override that a virtual call will reach.
  void object(QualType type) {
    const CXXRecordDecl* record =
        type.isNull() ? nullptr : type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
    if (record == nullptr || !record->hasDefinition() || !seen_classes_.insert(record).second) {
      return;
    }
    for (const CXXMethodDecl* method : record->methods()) {
      function(method->isVirtual() || isa<CXXDestructorDecl>(method) ? method : nullptr);
    }
    for (const CXXBaseSpecifier& base : record->bases()) {
      object(base.getType());
    }
    for (const FieldDecl* field : record->fields()) {
      object(field->getType());
    }
  }

  void function(const FunctionDecl* declaration) {
    const FunctionDecl* definition = nullptr;
    if (declaration == nullptr || !declaration->isConstexpr() ||
        declaration->getBody(definition) == nullptr || seen_.contains(definition->getBody())) {
      return;
    }
    code(definition->getBody());
    if (const auto* constructor = dyn_cast<CXXConstructorDecl>(definition)) {
      for (const CXXCtorInitializer* initialiser : constructor->inits()) {
        code(initialiser->getInit());
      }
    }
  }

  void code(const Stmt* node) {
    if (node == nullptr || !seen_.insert(node).second) {
      return;
    }
    const auto range = source_.range(*node);
    if (FileFindings* file = range ? recorder_.findings_in(range->file) : nullptr) {
      (file->*marks_).insert(range->span);
    }
    follow(node);
  }

  const SourceText& source_;
  Recorder& recorder_;
  std::set<Span> FileFindings::* marks_;
  std::set<const Stmt*> seen_;
  std::set<const CXXRecordDecl*> seen_classes_;
};

Evaluation evaluation_in(const Decl& declaration) {
  if (isa<StaticAssertDecl>(declaration)) {
    return Evaluation::in_static_assert;
  }
  const auto* variable = dyn_cast<VarDecl>(&declaration);
  const auto* field = dyn_cast<FieldDecl>(&declaration);
  const auto* function = dyn_cast<FunctionDecl>(&declaration);
  const bool is_constant = isa<EnumConstantDecl, ConceptDecl>(declaration) ||
                           (variable != nullptr && has_constant_initialiser(*variable)) ||
                           (field != nullptr && field->isBitField()) ||
                           (function != nullptr && function->isConsteval());
  return is_constant ? Evaluation::at_compile_time : Evaluation::at_run_time;
}

// NOLINTBEGIN(bugprone-derived-method-shadowing-base-method): that is how the visitor is extended.
class UseFinder : public RecursiveASTVisitor<UseFinder> {
  using Base = RecursiveASTVisitor<UseFinder>;

public:
  UseFinder(const ASTContext& ast, Recorder& recorder)
      : sources_(ast.getSourceManager()), source_(ast), recorder_(recorder),
        evaluated_(source_, recorder, &FileFindings::evaluated_at_compile_time),
        checked_(source_, recorder, &FileFindings::checked_at_compile_time) {}

  static bool shouldVisitTemplateInstantiations() { return true; }

  bool TraverseDecl(Decl* declaration) {
    if (declaration == nullptr || (sources_.isInSystemHeader(declaration->getLocation()) &&
                                   !recorder_.is_selected(declaration->getLocation()))) {
      return true;
    }
    const llvm::SaveAndRestore outer(evaluation_, evaluation_in(*declaration));
    const llvm::SaveAndRestore outer_pattern(in_pattern_, declaration->isTemplated());
    return Base::TraverseDecl(declaration);
  }

  /// Clang 22 passes one more argument than Clang 19.
  template <class... More>
  bool TraverseTypeLoc(TypeLoc type, More... more) {
    const bool only_names_type =
        !type.isNull() && (type.getAs<DecltypeTypeLoc>() || type.getAs<TypeOfExprTypeLoc>());
    const llvm::SaveAndRestore outer(evaluation_, only_names_type ? Evaluation::never
                                                                  : Evaluation::at_compile_time);
    return Base::TraverseTypeLoc(type, more...);
  }

  bool TraverseTemplateArgumentLoc(const TemplateArgumentLoc& argument) {
    const llvm::SaveAndRestore outer(evaluation_, Evaluation::at_compile_time);
    return Base::TraverseTemplateArgumentLoc(argument);
  }

  bool TraverseConstantExpr(ConstantExpr* value) {
    return traverse_as(std::max(evaluation_, Evaluation::at_compile_time), value->getSubExpr());
  }

  bool TraverseUnaryExprOrTypeTraitExpr(UnaryExprOrTypeTraitExpr* size) {
    return size->isArgumentType() ? TraverseTypeLoc(size->getArgumentTypeInfo()->getTypeLoc())
                                  : traverse_as(Evaluation::never, size->getArgumentExpr());
  }

  bool VisitIfStmt(IfStmt* branch) {
    return !branch->isConstexpr() || traverse_as(Evaluation::at_compile_time, branch->getCond());
  }

  bool VisitExpr(Expr* value) {
    if (evaluation_ == Evaluation::in_static_assert) {
      checked_.follow_references(*value);
    } else if (evaluation_ == Evaluation::at_compile_time) {
      evaluated_.follow_references(*value);
    }
    const auto* cast = dyn_cast<ImplicitCastExpr>(value);
    if (cast != nullptr && cast->getCastKind() == CK_LValueToRValue) {
      last_read_ = cast->getSubExpr()->IgnoreParens();
    } else if (const auto* name = dyn_cast<DeclRefExpr>(value)) {
      note_use(name->getDecl(), *name, name == last_read_ || name->isNonOdrUse() == NOUR_Constant);
    } else if (const auto* member = dyn_cast<MemberExpr>(value)) {
      note_use(member->getMemberDecl(), *member, false);
    }
    return true;
  }

private:
  bool traverse_as(Evaluation evaluation, Stmt* node) {
    const llvm::SaveAndRestore outer(evaluation_, evaluation);
    return TraverseStmt(node);
  }

  void note_use(const ValueDecl* used, const Expr& use, bool only_reads) {
    const auto* variable = dyn_cast<VarDecl>(used);
    variable = variable != nullptr ? variable->getInitializingDeclaration() : nullptr;
    // A template's run-time uses are seen again in its instantiations, where more is known.
    if (variable == nullptr || !variable->getType().isConstQualified() ||
        evaluation_ == Evaluation::never ||
        (in_pattern_ && evaluation_ == Evaluation::at_run_time) ||
        !recorder_.is_selected(variable->getLocation()) || !has_constant_initialiser(*variable)) {
      return;
    }
    const auto name = source_.token(variable->getLocation());
    if (!name) {
      return;
    }
    ConstantUses& uses =
        recorder_.findings.constants[{recorder_.name_of(name->file), name->span.begin}];
    const auto range = source_.range(use);
    if (evaluation_ == Evaluation::at_run_time && only_reads && range &&
        source_.token(use.getEndLoc()) && recorder_.findings_in(range->file) != nullptr) {
      uses.reads.insert({recorder_.name_of(range->file), range->span});
    } else {
      uses.must_stay_constant = true;
    }
  }

  const SourceManager& sources_;
  SourceText source_;
  Recorder& recorder_;
  CallFollower evaluated_;
  CallFollower checked_;
  Evaluation evaluation_ = Evaluation::at_run_time;
  bool in_pattern_ = false;
  const Expr* last_read_ = nullptr;
};
// NOLINTEND(bugprone-derived-method-shadowing-base-method)

} // namespace

void find_compile_time_uses(ASTContext& ast, Recorder& recorder) {
  UseFinder(ast, recorder).TraverseAST(ast);
}

} // namespace assay
