#include "rewrite/statement_copy.h"

#include "rewrite/coverage_hooks.h"
#include "rewrite/syntax/purity.h"
#include "support/text.h"

#include <clang/AST/ExprCXX.h>
#include <clang/AST/StmtCXX.h>

namespace assay {
namespace {

using namespace clang;

/// Whether the grammar takes any statement in this place, and ignores its value.
bool is_substatement(const Stmt& node, const Stmt& parent, const Stmt* grandparent) {
  if (const auto* branch = dyn_cast<IfStmt>(&parent)) {
    return !branch->isConsteval() && (&node == branch->getThen() || &node == branch->getElse());
  }
  if (const auto* tested_last = dyn_cast<DoStmt>(&parent)) {
    return &node == tested_last->getBody();
  }
  if (isa<WhileStmt, ForStmt, CXXForRangeStmt, SwitchCase, LabelStmt>(parent)) {
    const Stmt* last = nullptr;
    llvm::for_each(parent.children(), [&](const Stmt* child) { last = child; });
    return &node == last;
  }
  return isa<CompoundStmt>(parent) && !isa_and_nonnull<StmtExpr>(grandparent);
}

/// What may exist only once in a function, or would mean something else in a second copy.
bool is_unique(const Stmt& node) {
  const auto* declarations = dyn_cast<DeclStmt>(&node);
  if (declarations == nullptr) {
    return isa<LabelStmt, AsmStmt, CoroutineSuspendExpr>(node);
  }
  return llvm::any_of(declarations->decls(), [](const Decl* declared) {
    const auto* variable = dyn_cast<VarDecl>(declared);
    return variable != nullptr && variable->isStaticLocal();
  });
}

bool has_case_of_outer_switch(const Stmt* node) {
  return node != nullptr && !isa<SwitchStmt, Expr>(node) &&
         (isa<SwitchCase>(node) || llvm::any_of(node->children(), has_case_of_outer_switch));
}

/// In C, an `else` is a block of its own, and a compound literal would die at its end.
bool leaves_something_behind(const Site& site, const Stmt& statement) {
  return isa<DeclStmt>(statement) ||
         (!site.is_cpp() && isa<Expr>(statement) &&
          any_node(statement, [](const Stmt& part) { return isa<CompoundLiteralExpr>(part); }));
}

struct Enclosure {
  const Stmt* statement;
  Range range;
  HookForm form = HookForm::prefix; ///< Any other is for a body, or for the rest of one.
};

/// Starts at the edited statement, so that the switch is reached only if that statement is.
Enclosure rest_of_body(const Site& site, const std::vector<const Stmt*>& path, Range body) {
  const auto start = path.size() > 1 ? site.source.before(*path[1], path[0]) : std::nullopt;
  const bool can_begin_there =
      start && start->file == body.file && !follows_binding_pragma(site.source, *start);
  const std::uint32_t begin = can_begin_there ? start->span.begin : body.span.begin + 1;
  return {path[0],
          {body.file, {begin, body.span.end - 1}},
          can_begin_there ? HookForm::statement : HookForm::entry};
}

std::optional<Enclosure> enclosure_of(const Site& site, const Stmt& node, Range edited) {
  std::vector<const Stmt*> path(site.ancestors.begin(), site.ancestors.end());
  path.push_back(&node);
  for (std::size_t depth = path.size(); depth-- > 0;) {
    const Stmt& statement = *path[depth];
    const auto range = site.source.range(statement);
    if (!range || range->file != edited.file || !range->span.contains(edited.span)) {
      continue;
    }
    if (depth == 0) {
      const bool is_body = site.function != nullptr && site.function->getBody() == &statement &&
                           !site.function->isMain() && site.source.token(statement.getBeginLoc());
      return is_body ? std::optional(rest_of_body(site, path, *range)) : std::nullopt;
    }
    const auto start = site.source.before(statement, path[depth - 1]);
    if (start && start->span.begin == range->span.begin &&
        is_substatement(statement, *path[depth - 1], depth > 1 ? path[depth - 2] : nullptr) &&
        !leaves_something_behind(site, statement) && !has_case_of_outer_switch(&statement) &&
        !follows_binding_pragma(site.source, *start)) {
      return Enclosure{&statement, *range};
    }
  }
  return std::nullopt;
}

std::optional<Hook> hook_for(const Site& site, const Enclosure& around, Range edited,
                             const std::string& replacement) {
  constexpr std::size_t longest_copy = 20'000;
  if (!around.range.span.contains(edited.span)) {
    return std::nullopt;
  }
  const auto code =
      site.source.on_one_line(site.source.with_edit(around.range, edited, replacement));
  if (!code || code->size() > longest_copy || any_node(*around.statement, is_unique)) {
    return std::nullopt;
  }
  const std::uint32_t begin = around.range.span.begin;
  if (around.form == HookForm::prefix) {
    return Hook{HookRole::mutant, around.form, {begin, begin}, *code + ";"};
  }
  const bool is_void = site.function->getReturnType()->isVoidType();
  // In C, a non-void function may end without a `return`, which the copy cannot imitate.
  if (!is_void && !site.is_cpp() &&
      !isa<ReturnStmt>(cast<CompoundStmt>(around.statement)->body_back())) {
    return std::nullopt;
  }
  return Hook{HookRole::mutant,
              around.form,
              {begin, begin},
              *code + (is_void ? " return;" : " __builtin_trap();")};
}

/// A second copy would define another type, or make the function's frame much larger.
bool is_heavy_to_copy(const Stmt& node) {
  constexpr std::int64_t largest_variable = 256;
  const auto* declarations = dyn_cast<DeclStmt>(&node);
  if (declarations == nullptr) {
    return isa<LambdaExpr, BlockExpr, CoreturnStmt>(node);
  }
  return llvm::any_of(declarations->decls(), [](const Decl* declared) {
    const auto* variable = dyn_cast<VarDecl>(declared);
    if (variable == nullptr || variable->getType()->isUndeducedType() ||
        variable->getType()->isReferenceType()) {
      return isa<TagDecl>(declared);
    }
    const auto size = variable->getASTContext().getTypeSizeInCharsIfKnown(variable->getType());
    return size && size->getQuantity() > largest_variable;
  });
}

/// A copy declares labels of its own, but an address would lead out of it.
bool is_unique_in_body(const Stmt& node) {
  return isa<AddrLabelExpr>(node) || (is_unique(node) && !isa<LabelStmt>(node));
}

std::string local_labels_for(const CompoundStmt& body) {
  std::vector<std::string> names;
  any_node(body, [&](const Stmt& node) {
    if (const auto* label = dyn_cast<LabelStmt>(&node);
        label != nullptr && !label->getDecl()->isGnuLocal()) {
      names.emplace_back(label->getName());
    }
    return false;
  });
  return names.empty() ? "" : "__label__ " + join(names, ", ") + ";";
}

} // namespace

std::optional<Hook> guard_for(const Site& site, const CompoundStmt& body) {
  const auto open = site.source.token(body.getLBracLoc());
  const auto close = site.source.token(body.getRBracLoc());
  if (site.expressions_only || site.function == nullptr || site.function->getBody() != &body ||
      !open || !close || body.getLBracLoc().isMacroID() || body.getRBracLoc().isMacroID() ||
      open->file != close->file ||
      site.source.has_directive({open->file, {open->span.begin, close->span.end}}) ||
      any_node(body, [](const Stmt& node) {
        return is_unique_in_body(node) || is_heavy_to_copy(node);
      })) {
    return std::nullopt;
  }
  return Hook{HookRole::guard,
              HookForm::entry,
              {open->span.end, close->span.begin},
              local_labels_for(body)};
}

void offer_in_statement_copy(Site& site, const Stmt& node, Range edited, std::string replacement) {
  Offer offer{.edited = edited, .replacement = site.source.spaced(edited, std::move(replacement))};
  if (const auto around = site.expressions_only ? std::nullopt : enclosure_of(site, node, edited)) {
    offer.hook = hook_for(site, *around, edited, offer.replacement);
    offer.copied_end = around->range.span.end;
  }
  offer.built_alone_because = offer.hook ? "" : "the statement around it cannot be copied";
  site.offers.push_back(std::move(offer));
}

} // namespace assay
