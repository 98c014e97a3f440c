#include "rewrite/code_walker.h"

#include "rewrite/declarations.h"
#include "rewrite/site_visitor.h"
#include "rewrite/syntax/purity.h"

#include <clang/AST/Attr.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/AST/ExprConcepts.h>
#include <clang/AST/StmtCXX.h>
#include <llvm/Support/SaveAndRestore.h>

namespace assay {
namespace {

using namespace clang;

/// A longer list of values is data, and a test for each entry would only repeat it.
constexpr unsigned longest_list_of_code = 16;

/// Built-in functions and intrinsics take some of their arguments at compile time.
bool may_need_constant_arguments(const CallExpr& call) {
  const FunctionDecl* callee = call.getDirectCallee();
  const std::string name = callee != nullptr ? callee->getNameAsString() : "";
  return name.starts_with("__builtin_") || name.starts_with("_mm");
}

class CodeWalker {
public:
  CodeWalker(const ASTContext& ast, Recorder& recorder, Scope scope)
      : ast_(ast), recorder_(recorder), visitor_(ast, recorder, std::move(scope)) {}

  void function(const FunctionDecl& function) {
    if (function.isConsteval() || function.isDefaulted() || function.hasAttr<NakedAttr>()) {
      return;
    }
    for (const ParmVarDecl* parameter : function.parameters()) {
      default_argument(*parameter);
    }
    if (!function.doesThisDeclarationHaveABody()) {
      return;
    }
    if (const auto* constructor = dyn_cast<CXXConstructorDecl>(&function)) {
      for (const CXXCtorInitializer* initialiser : constructor->inits()) {
        if (initialiser->isWritten()) {
          initial_value(initialiser->getInit(), initialiser->getAnyMember(), Constness::none);
        }
      }
    }
    body(function.getBody());
  }

  void variable(const VarDecl& variable) {
    Constness constness = Constness::none;
    if (has_constant_initialiser(variable)) {
      constness = variable.getType()->isScalarType() ? Constness::scalar : Constness::other;
    }
    initial_value(variable.getInit(), &variable, constness);
  }

  void initial_value(const Expr* value, const NamedDecl* of, Constness constness) {
    const llvm::SaveAndRestore outer(visitor_.surroundings, Surroundings{value, of, constness});
    expression(value);
  }

private:
  /// Makes a node the parent of what is walked while this lives.
  class Inside {
  public:
    Inside(CodeWalker& walker, const Stmt* node) : ancestors_(walker.visitor_.ancestors) {
      ancestors_.push_back(node);
    }
    Inside(const Inside&) = delete;
    Inside& operator=(const Inside&) = delete;
    ~Inside() { ancestors_.pop_back(); }

  private:
    std::vector<const Stmt*>& ancestors_;
  };

  void default_argument(const ParmVarDecl& parameter) {
    if (parameter.hasDefaultArg() && !parameter.hasUnparsedDefaultArg() &&
        !parameter.hasUninstantiatedDefaultArg() && !parameter.hasInheritedDefaultArg()) {
      Scope scope = visitor_.scope();
      scope.in_constexpr = true; // It is evaluated in the caller, whatever that is.
      CodeWalker(ast_, recorder_, scope)
          .initial_value(parameter.getDefaultArg(), &parameter, Constness::none);
    }
  }

  void body(const Stmt* code) {
    if (const auto* coroutine = dyn_cast_or_null<CoroutineBodyStmt>(code)) {
      body(coroutine->getBody());
    } else if (const auto* guarded = dyn_cast_or_null<CXXTryStmt>(code)) {
      const Inside inside(*this, guarded);
      body(guarded->getTryBlock());
      handlers(*guarded);
    } else if (const auto* block = dyn_cast_or_null<CompoundStmt>(code)) {
      visitor_.visit_body(*block);
      parts_of(block);
    }
  }

  void handlers(const CXXTryStmt& guarded) {
    for (unsigned i = 0; i < guarded.getNumHandlers(); ++i) {
      parts_of(guarded.getHandler(i)->getHandlerBlock());
    }
  }

  void statement(const Stmt* node) {
    if (node != nullptr) {
      visitor_.visit_statement(*node);
      parts_of(node);
    }
  }

  /// Also for what is written like a statement but can have nothing before it, as in `for (…;`.
  void parts_of(const Stmt* node) {
    if (node == nullptr) {
      return;
    }
    if (const auto* value = dyn_cast<Expr>(node)) {
      initial_value(value, nullptr, Constness::none);
      return;
    }
    visitor_.visit_patterns(*node);
    const Inside inside(*this, node);
    if (const auto* branch = dyn_cast<IfStmt>(node)) {
      if_statement(*branch);
    } else if (const auto* declarations = dyn_cast<DeclStmt>(node)) {
      local_declarations(*declarations);
    } else if (const auto* choice = dyn_cast<SwitchStmt>(node)) {
      parts_of(choice->getInit());
      parts_of(choice->getConditionVariableDeclStmt());
      parts_of(choice->getCond());
      parts_of(choice->getBody());
    } else if (const auto* label = dyn_cast<SwitchCase>(node)) {
      statement(label->getSubStmt());
    } else if (const auto* returned = dyn_cast<ReturnStmt>(node)) {
      parts_of(returned->getRetValue());
    } else if (const auto* finished = dyn_cast<CoreturnStmt>(node)) {
      parts_of(finished->getOperand());
    } else if (const auto* guarded = dyn_cast<CXXTryStmt>(node)) {
      parts_of(guarded->getTryBlock());
      handlers(*guarded);
    } else if (isa<CompoundStmt, LabelStmt, AttributedStmt>(node)) {
      llvm::for_each(node->children(), [&](const Stmt* child) { statement(child); });
    } else {
      loop(*node);
    }
  }

  void local_declarations(const DeclStmt& declarations) {
    for (const Decl* declared : declarations.decls()) {
      if (const auto* local = dyn_cast<VarDecl>(declared)) {
        variable(*local);
      } else if (isa<CXXRecordDecl>(declared)) {
        walk_declaration(*declared, recorder_);
      }
    }
  }

  void if_statement(const IfStmt& branch) {
    if (branch.isConsteval()) {
      parts_of(branch.isNegatedConsteval() ? branch.getThen() : branch.getElse());
      return;
    }
    parts_of(branch.getInit());
    if (!branch.isConstexpr()) {
      control(branch.getCond(), branch.getConditionVariableDeclStmt(), branch.getIfLoc());
    }
    // In an instantiation, a discarded branch is an empty statement in the place of the real one.
    for (const Stmt* arm : {branch.getThen(), branch.getElse()}) {
      const auto* block = dyn_cast_or_null<CompoundStmt>(arm);
      const bool is_empty =
          isa_and_nonnull<NullStmt>(arm) || (block != nullptr && block->body_empty());
      statement(is_empty ? nullptr : arm);
    }
  }

  void loop(const Stmt& node) {
    if (const auto* plain = dyn_cast<WhileStmt>(&node)) {
      control(plain->getCond(), plain->getConditionVariableDeclStmt(), plain->getWhileLoc());
      statement(plain->getBody());
    } else if (const auto* tested_last = dyn_cast<DoStmt>(&node)) {
      statement(tested_last->getBody());
      control(tested_last->getCond(), nullptr, tested_last->getWhileLoc());
    } else if (const auto* counted = dyn_cast<ForStmt>(&node)) {
      parts_of(counted->getInit());
      control(counted->getCond(), counted->getConditionVariableDeclStmt(), counted->getForLoc());
      parts_of(counted->getInc());
      statement(counted->getBody());
    } else if (const auto* ranged = dyn_cast<CXXForRangeStmt>(&node)) {
      parts_of(ranged->getInit());
      parts_of(ranged->getRangeInit());
      statement(ranged->getBody());
    }
  }

  void control(const Expr* value, const DeclStmt* declared, SourceLocation keyword) {
    if (declared != nullptr) {
      parts_of(declared);
    } else if (value != nullptr) {
      const llvm::SaveAndRestore outer(
          visitor_.surroundings,
          Surroundings{.full_expression = value, .owner = visitor_.ancestors.back()});
      condition(*value, keyword);
    }
  }

  void condition(const Expr& value, SourceLocation keyword) {
    if (isa<IntegerLiteral, CXXBoolLiteralExpr>(bare(value).IgnoreParenCasts())) {
      return;
    }
    // A constant condition may be all that keeps a call from a function that does not exist.
    Constness& constness = visitor_.surroundings.constness;
    const bool is_constant = constness == Constness::none && constant_value(value, ast_);
    const llvm::SaveAndRestore outer(constness, is_constant ? Constness::other : constness);
    visitor_.visit_condition(value, keyword);
    expression(&value);
  }

  void expression(const Expr* value) {
    if (value == nullptr) {
      return;
    }
    visitor_.visit_patterns(*value);
    if (visitor_.visit_literal(*value)) {
      return;
    }
    const auto operation = operation_of(*value);
    if (operation) {
      visitor_.visit_operation(*operation);
    }
    const Inside inside(*this, value);
    if (operation) {
      expression(operation->left);
      expression(operation->right);
    } else if (!special_expression(*value) && !is_unevaluated(*value)) {
      children_of(*value);
    }
  }

  void children_of(const Expr& value) {
    for (const Stmt* child : value.children()) {
      expression(dyn_cast_or_null<Expr>(child));
    }
  }

  static bool is_unevaluated(const Expr& value) {
    return isa<CXXTypeidExpr, CXXNoexceptExpr, RequiresExpr, OffsetOfExpr, PseudoObjectExpr,
               SubstNonTypeTemplateParmExpr, UserDefinedLiteral, PredefinedExpr, ShuffleVectorExpr,
               ArrayInitLoopExpr, ImaginaryLiteral>(value);
  }

  /// True if the expression's children need more than walking one after the other.
  bool special_expression(const Expr& value) {
    if (const auto* choice = dyn_cast<ConditionalOperator>(&value)) {
      condition(*choice->getCond(), choice->getQuestionLoc());
      expression(choice->getTrueExpr());
      expression(choice->getFalseExpr());
    } else if (const auto* lambda = dyn_cast<LambdaExpr>(&value)) {
      lambda_expression(*lambda);
    } else if (const auto* block = dyn_cast<StmtExpr>(&value)) {
      parts_of(block->getSubStmt());
    } else if (const auto* list = dyn_cast<InitListExpr>(&value)) {
      init_list(*list);
    } else if (const auto* call = dyn_cast<CallExpr>(&value);
               call != nullptr && may_need_constant_arguments(*call)) {
      built_in_call(*call);
    } else if (isa<ConstantExpr>(value)) {
      const llvm::SaveAndRestore outer(visitor_.surroundings.constness, Constness::other);
      children_of(value);
    } else if (const auto* size = dyn_cast<UnaryExprOrTypeTraitExpr>(&value)) {
      if (!size->isArgumentType()) {
        visitor_.visit_measured(*size->getArgumentExpr());
      }
    } else if (const auto evaluated = only_evaluated_part(value)) {
      expression(*evaluated);
    } else {
      return false;
    }
    return true;
  }

  static std::optional<const Expr*> only_evaluated_part(const Expr& value) {
    if (const auto* generic = dyn_cast<GenericSelectionExpr>(&value)) {
      return generic->isResultDependent() ? nullptr : generic->getResultExpr();
    }
    if (const auto* chosen = dyn_cast<ChooseExpr>(&value)) {
      return chosen->isConditionDependent() ? nullptr : chosen->getChosenSubExpr();
    }
    if (const auto* designated = dyn_cast<DesignatedInitExpr>(&value)) {
      return designated->getInit();
    }
    if (const auto* suspension = dyn_cast<CoroutineSuspendExpr>(&value)) {
      return suspension->getOperand();
    }
    // `new int[2]{1, 2, 3}` would not compile, though with a switch for the size it would.
    if (const auto* created = dyn_cast<CXXNewExpr>(&value);
        created != nullptr && created->isArray() &&
        isa_and_nonnull<InitListExpr>(created->getInitializer())) {
      return created->getInitializer();
    }
    return std::nullopt;
  }

  void init_list(const InitListExpr& list) {
    const InitListExpr& written =
        list.getSyntacticForm() != nullptr ? *list.getSyntacticForm() : list;
    bool& in_table = visitor_.surroundings.in_table;
    const llvm::SaveAndRestore outer(in_table,
                                     in_table || written.getNumInits() > longest_list_of_code);
    children_of(list);
  }

  void built_in_call(const CallExpr& call) {
    for (const Expr* argument : call.arguments()) {
      if (!call.isUnevaluatedBuiltinCall(ast_) && !constant_value(*argument, ast_)) {
        expression(argument);
      }
    }
  }

  void lambda_expression(const LambdaExpr& lambda) {
    for (const LambdaCapture& capture : lambda.explicit_captures()) {
      const auto* declared =
          lambda.isInitCapture(&capture) ? dyn_cast<VarDecl>(capture.getCapturedVar()) : nullptr;
      if (declared != nullptr) {
        expression(declared->getInit());
      }
    }
    lambda_body(*lambda.getCallOperator());
    if (const FunctionTemplateDecl* generic = lambda.getDependentCallOperator()) {
      for (const FunctionDecl* instance : generic->specializations()) {
        lambda_body(*instance);
      }
    }
  }

  void lambda_body(const FunctionDecl& call) {
    CodeWalker(ast_, recorder_, scope_of_lambda(call, visitor_.scope(), visitor_.source()))
        .function(call);
  }

  const ASTContext& ast_;
  Recorder& recorder_;
  SiteVisitor visitor_;
};

} // namespace

void walk_code(const DeclaratorDecl& declaration, Recorder& recorder) {
  const ASTContext& ast = declaration.getASTContext();
  CodeWalker walker(ast, recorder, scope_of(declaration, SourceText(ast)));
  if (const auto* function = dyn_cast<FunctionDecl>(&declaration)) {
    walker.function(*function);
  } else if (const auto* variable = dyn_cast<VarDecl>(&declaration)) {
    walker.variable(*variable);
  } else if (const auto* field = dyn_cast<FieldDecl>(&declaration)) {
    walker.initial_value(field->getInClassInitializer(), field, Constness::none);
  }
}

} // namespace assay
