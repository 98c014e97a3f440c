#include "witness/function_facts.h"

#include "rewrite/scope.h"

#include <clang/AST/DeclTemplate.h>
#include <clang/AST/ExprCXX.h>

#include <cmath>

namespace assay::witness {
namespace {

using namespace clang;

class FactFinder {
public:
  FactFinder(const FunctionDecl& definition, TypeReader& types, Api& api)
      : ast_(definition.getASTContext()), types_(types), api_(api),
        facts_(api.functions[qualified_name(definition)]) {}

  void visit(const Stmt* node) {
    if (node == nullptr) {
      return;
    }
    note_constant(*node);
    if (const auto* reference = dyn_cast<DeclRefExpr>(node)) {
      note_use(*reference->getDecl());
    } else if (const auto* member = dyn_cast<MemberExpr>(node)) {
      note_use(*member->getMemberDecl());
    } else if (const auto* construction = dyn_cast<CXXConstructExpr>(node)) {
      note_use(*construction->getConstructor());
    } else if (const auto* initialiser = dyn_cast<CXXDefaultInitExpr>(node)) {
      visit(initialiser->getExpr());
    } else if (const auto* thrown = dyn_cast<CXXThrowExpr>(node);
               thrown != nullptr && thrown->getSubExpr() != nullptr) {
      note_thrown(thrown->getSubExpr()->getType());
    }
    for (const Stmt* child : node->children()) {
      visit(child);
    }
  }

private:
  void note_constant(const Stmt& node) {
    if (const auto* text = dyn_cast<StringLiteral>(&node);
        text != nullptr && text->getCharByteWidth() == 1 && text->getLength() > 0) {
      facts_.texts.insert(text->getString().str());
    }
    if (const auto* letter = dyn_cast<CharacterLiteral>(&node)) {
      facts_.texts.emplace(1, static_cast<char>(letter->getValue()));
    }
    // Operators too: `64 * 1024` is compared with, and its factors are not.
    const auto* expression = dyn_cast<Expr>(&node);
    Expr::EvalResult result;
    if (!isa<IntegerLiteral, FloatingLiteral, CharacterLiteral, DeclRefExpr, ImplicitCastExpr,
             BinaryOperator, UnaryExprOrTypeTraitExpr>(node) ||
        expression->isValueDependent() || expression->getType().isNull() ||
        !expression->getType()->isArithmeticType() || !expression->EvaluateAsRValue(result, ast_)) {
      return;
    }
    if (result.Val.isInt() && result.Val.getInt().getBitWidth() <= 64) {
      const llvm::APSInt& value = result.Val.getInt();
      facts_.numbers.insert(value.isNegative() ? static_cast<Number>(value.getSExtValue())
                                               : static_cast<Number>(value.getZExtValue()));
    } else if (result.Val.isFloat() && result.Val.getFloat().isFinite()) {
      llvm::APFloat value = result.Val.getFloat();
      bool is_inexact = false;
      value.convert(llvm::APFloat::IEEEdouble(), llvm::APFloat::rmTowardZero, &is_inexact);
      facts_.numbers.insert(value.convertToDouble());
    }
  }

  void note_use(const ValueDecl& used) {
    // A table may hold the constants, or the functions to call.
    const auto* variable = dyn_cast<VarDecl>(&used);
    if (variable != nullptr && variable->isFileVarDecl() && followed_.insert(variable).second) {
      visit(variable->getAnyInitializer());
    }
    const auto* function = dyn_cast<FunctionDecl>(&used);
    if (function == nullptr) {
      return;
    }
    facts_.callees.insert(qualified_name(*function));
    if (const auto* constructor = dyn_cast<CXXConstructorDecl>(function)) {
      note_special_members(*constructor->getParent());
    }
    // What the standard library calls back, as `make_unique` and `sort` do.
    const TemplateArgumentList* arguments =
        function->isInStdNamespace() ? function->getTemplateSpecializationArgs() : nullptr;
    for (const TemplateArgument& argument :
         arguments != nullptr ? arguments->asArray() : ArrayRef<TemplateArgument>()) {
      if (argument.getKind() == TemplateArgument::Type &&
          argument.getAsType()->getAsCXXRecordDecl() != nullptr) {
        note_special_members(*argument.getAsType()->getAsCXXRecordDecl());
      }
    }
  }

  void note_special_members(const CXXRecordDecl& record) {
    if (record.isInStdNamespace() || !followed_.insert(&record).second) {
      return;
    }
    for (const CXXMethodDecl* method : record.methods()) {
      if (isa<CXXConstructorDecl, CXXDestructorDecl>(method) ||
          method->getOverloadedOperator() == OO_Call ||
          method->getOverloadedOperator() == OO_Less) {
        facts_.callees.insert(qualified_name(*method));
      }
    }
  }

  void note_thrown(QualType type) {
    types_.take_files();
    if (const std::optional<ValueType> thrown = types_.object(type)) {
      api_.exceptions[thrown->spelling] = *types_.take_files().begin();
    }
  }

  ASTContext& ast_;
  TypeReader& types_;
  Api& api_;
  FunctionFacts& facts_;
  std::set<const Decl*> followed_;
};

} // namespace

void note_facts(const FunctionDecl& definition, TypeReader& types, Api& api) {
  FactFinder finder(definition, types, api);
  finder.visit(definition.getBody());
  if (const auto* constructor = dyn_cast<CXXConstructorDecl>(&definition)) {
    for (const CXXCtorInitializer* initialiser : constructor->inits()) {
      finder.visit(initialiser->getInit());
    }
  }
  if (const auto* method = dyn_cast<CXXMethodDecl>(&definition)) {
    for (const CXXMethodDecl* overridden : method->overridden_methods()) {
      api.functions[qualified_name(*overridden)].callees.insert(qualified_name(definition));
    }
  }
}

} // namespace assay::witness
