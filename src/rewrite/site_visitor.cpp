#include "rewrite/site_visitor.h"

#include "rewrite/coverage_hooks.h"
#include "rewrite/noise.h"
#include "rewrite/pattern_edit.h"
#include "rewrite/statement_copy.h"
#include "rewrite/syntax/purity.h"
#include "rewrite/syntax/tuning.h"
#include "support/hash.h"

namespace assay {
namespace {

using namespace clang;

bool is_plain_literal(const Stmt& node) {
  return isa<IntegerLiteral, FloatingLiteral, CXXBoolLiteralExpr, StringLiteral>(node);
}

/// Such an initialiser means the same wherever it is copied to.
bool names_nothing(const Expr& value) {
  return !any_node(value, [](const Stmt& node) {
    return !is_plain_literal(node) &&
           !isa<ParenExpr, ImplicitCastExpr, UnaryOperator, BinaryOperator, FullExpr>(node);
  });
}

/// Every use of it is in a unit that also sees its value.
bool is_read_only_and_local(const VarDecl& variable) {
  const QualType type = variable.getType();
  return type.isConstQualified() && !type.isVolatileQualified() && !variable.isTemplated() &&
         variable.getTemplateSpecializationKind() == TSK_Undeclared &&
         (!variable.isExternallyVisible() || variable.isInline() || variable.isLocalVarDecl() ||
          (variable.isStaticDataMember() && !variable.isOutOfLine()));
}

/// What `condition` chooses between, if it is that of `owner`.
std::pair<const Stmt*, const Stmt*> arms_of(const Stmt* owner, const Expr* condition) {
  if (const auto* branch = dyn_cast_or_null<IfStmt>(owner)) {
    return branch->getCond() == condition ? std::pair(branch->getThen(), branch->getElse())
                                          : std::pair(nullptr, nullptr);
  }
  if (const auto* loop = dyn_cast_or_null<ForStmt>(owner)) {
    return {loop->getCond() == condition ? loop->getBody() : nullptr, nullptr};
  }
  const auto* loop = dyn_cast_or_null<WhileStmt>(owner);
  return {loop != nullptr && loop->getCond() == condition ? loop->getBody() : nullptr, nullptr};
}

} // namespace

Site SiteVisitor::make_site() const {
  return {ast_, source_, scope_.function, ancestors, scope_.expressions_only, {}};
}

const std::string& SiteVisitor::context_of(const Stmt* node) {
  const auto [known, is_new] = contexts_.try_emplace(node);
  if (is_new) {
    const auto range = node != nullptr ? source_.range(*node) : std::nullopt;
    const NamedDecl* variable = surroundings.initialised;
    known->second =
        hash_of_parts({scope_.signature, variable != nullptr ? variable->getNameAsString() : "",
                       range ? source_.without_layout(source_.text(*range)) : ""});
  }
  return known->second;
}

void SiteVisitor::describe_constant(const Offer& offer, Candidate& candidate) {
  const auto* variable = dyn_cast_or_null<VarDecl>(surroundings.initialised);
  if (variable == nullptr || !is_read_only_and_local(*variable)) {
    return;
  }
  const Expr* value = variable->getInit()->IgnoreImplicit();
  if (const auto* braces = dyn_cast<InitListExpr>(value);
      braces != nullptr && braces->getNumInits() == 1) {
    value = braces->getInit(0);
  }
  const auto name = source_.token(variable->getLocation());
  const auto range = source_.range(*value);
  if (!name || !range || !range->span.contains(offer.edited.span) || !names_nothing(*value)) {
    return;
  }
  if (auto code = source_.on_one_line(source_.with_edit(*range, offer.edited, offer.replacement))) {
    candidate.constant = Position(recorder_.name_of(name->file), name->span.begin);
    candidate.constant_value = std::move(*code);
  }
}

Vicinity SiteVisitor::vicinity_of(const Stmt& node, FileID file) {
  const auto span_of = [&](const Stmt* part) {
    const auto range = part != nullptr ? source_.range(*part) : std::nullopt;
    return range && range->file == file ? range->span : Span();
  };
  const Expr* whole = surroundings.full_expression;
  const auto [if_true, if_false] = arms_of(surroundings.owner, whole);
  const FunctionDecl* function = scope_.function;
  return {span_of(whole != nullptr ? whole : &node), span_of(if_true), span_of(if_false),
          recorder_.topics.topic_of(make_site(), node),
          function != nullptr &&
              (function->getAccess() == AS_private ||
               (!function->isExternallyVisible() && !function->isInlineSpecified()))};
}

std::string SiteVisitor::why_noise(const Stmt& node) const {
  const std::string_view choice = free_choice_at(make_site(), node);
  if (!choice.empty() && !llvm::is_contained(recorder_.settings().keep, choice)) {
    return std::string(choice);
  }
  return surroundings.in_table ? "data table" : "";
}

Candidate SiteVisitor::candidate_from(Offer offer, std::string_view operator_name, const Stmt& node,
                                      const Stmt* context) {
  Candidate candidate{
      .operator_name = std::string(operator_name),
      .variant = offer.variant.empty() ? source_.without_layout(offer.replacement) : offer.variant,
      .edited = offer.edited.span,
      .replacement = offer.replacement,
      .caution = offer.caution,
      .function = scope_.name,
      .context = context_of(context),
      .copied_end = offer.copied_end,
      .built_alone_because = offer.built_alone_because,
      .ignored_because = why_noise(node),
      .shares_state = scope_.shares_state,
      .constness = surroundings.constness,
      .vicinity = vicinity_of(node, offer.edited.file),
  };
  if (surroundings.constness == Constness::scalar) {
    describe_constant(offer, candidate);
  } else if (offer.hook && surroundings.constness == Constness::none) {
    offer.hook->in_constexpr = scope_.in_constexpr;
    candidate.hook = std::move(offer.hook);
  }
  return candidate;
}

template <typename Callback, typename... Args>
void SiteVisitor::record(Range anchor, SiteKind kind, std::vector<Hook> coverage_hooks,
                         const Stmt& node, Callback Mutator::* callback, const Args&... args) {
  FileFindings* file = recorder_.findings_in(anchor.file);
  if (file == nullptr) {
    return;
  }
  Visit visit{.rank = scope_.is_pattern ? VisitRank::pattern : VisitRank::concrete};
  if (scope_.expressions_only && !scope_.is_pattern && kind <= SiteKind::statement) {
    visit.rank = VisitRank::strictest;
  }
  // Once a fold expression is expanded, the tree no longer knows where it began and ended.
  if (scope_.is_pattern &&
      any_node(node, [](const Stmt& part) { return isa<CXXFoldExpr>(part); })) {
    visit.rank = VisitRank::strictest;
  }
  if (surroundings.constness == Constness::none) {
    visit.coverage_hooks = std::move(coverage_hooks);
  }
  for (Hook& hook : visit.coverage_hooks) {
    hook.in_constexpr = scope_.in_constexpr;
  }
  // A mutant of the whole body keeps its id when the body changes.
  const Stmt* around = kind == SiteKind::expression ? surroundings.full_expression : &node;
  const Stmt* context = kind == SiteKind::body ? nullptr : around;
  for (const Mutator* mutator : all_mutators()) {
    if (mutator->*callback == nullptr) {
      continue;
    }
    Site site = make_site();
    (mutator->*callback)(site, args...);
    for (Offer& offer : site.offers) {
      if (offer.edited.file == anchor.file) {
        visit.candidates.push_back(candidate_from(std::move(offer), mutator->name, node, context));
      }
    }
  }
  file->add(anchor.span.begin, kind, std::move(visit));
}

void SiteVisitor::note_noise(const Stmt& statement) {
  const std::string filter = noise_in(statement, ast_, recorder_.settings());
  const auto range = filter.empty() ? std::nullopt : source_.range(statement);
  if (FileFindings* file = range ? recorder_.findings_in(range->file) : nullptr) {
    file->noise.emplace(range->span, filter);
  }
}

void SiteVisitor::visit_body(const CompoundStmt& body) {
  // GNU C wants `__label__` first in its block.
  const auto* first = body.body_empty() ? nullptr : dyn_cast<DeclStmt>(body.body_front());
  const bool is_closed = first != nullptr && isa<LabelDecl>(*first->decl_begin());
  if (const auto brace = source_.token(body.getLBracLoc()); brace && !is_closed) {
    note_noise(body);
    std::vector<Hook> hooks = hooks_for_body(make_site(), body);
    if (auto guard = guard_for(make_site(), body)) {
      hooks.push_back(std::move(*guard));
    }
    record(*brace, SiteKind::body, std::move(hooks), body, &Mutator::body, body);
  }
}

void SiteVisitor::visit_statement(const Stmt& statement) {
  const auto start = source_.before(statement, ancestors.empty() ? nullptr : ancestors.back());
  if (!start || follows_binding_pragma(source_, *start) ||
      source_.text({start->file, {start->span.begin, start->span.begin + 1}}) == "#") {
    return;
  }
  note_noise(statement);
  record(*start, SiteKind::statement, hooks_for_statement(make_site(), statement, *start),
         statement, &Mutator::statement, statement, *start);
}

void SiteVisitor::visit_condition(const Expr& condition, SourceLocation keyword) {
  // An argument that a macro uses as a condition may be used as a value too.
  const auto anchor = source_.token(keyword);
  if (!anchor || condition.getType()->isVectorType()) {
    return;
  }
  std::vector<Hook> coverage_hooks;
  if (auto hook = hook_for_condition(make_site(), condition)) {
    coverage_hooks.push_back(std::move(*hook));
  }
  record(*anchor, SiteKind::control, std::move(coverage_hooks), condition, &Mutator::condition,
         condition);
}

void SiteVisitor::visit_operation(const Operation& operation) {
  const auto token = source_.token(operation.token);
  // The operators of a fold expression all claim the place of its `...`.
  if (!token || operation.kind == OO_None || source_.text(*token) == "...") {
    return;
  }
  std::vector<Hook> coverage_hooks;
  if (operation.overload == nullptr &&
      (operation.kind == OO_AmpAmp || operation.kind == OO_PipePipe) &&
      source_.range(*operation.whole)) {
    for (const Expr* operand : {operation.left, operation.right}) {
      if (auto hook = hook_for_condition(make_site(), *operand)) {
        coverage_hooks.push_back(std::move(*hook));
      }
    }
  }
  record(*token, SiteKind::expression, std::move(coverage_hooks), *operation.whole,
         &Mutator::operation, operation);
}

bool SiteVisitor::visit_literal(const Expr& expression) {
  // In C, `true` is a macro, which may stand for more than a plain literal.
  const bool may_be_named = expression.getBeginLoc().isMacroID() && isa<ParenExpr>(expression);
  const auto range =
      is_plain_literal(expression) || may_be_named ? source_.range(expression) : std::nullopt;
  const std::string word =
      range && may_be_named ? llvm::StringRef(source_.text(*range)).lower() : "";
  if (!is_plain_literal(expression) && word != "true" && word != "false") {
    return false;
  }
  if (const auto anchor = range ? range : source_.token(expression.getBeginLoc())) {
    record(*anchor, SiteKind::expression, {}, expression, &Mutator::literal, expression);
  }
  return true;
}

std::optional<Candidate> SiteVisitor::candidate_from(const PatternMatch& match, const Stmt& node) {
  Site site = make_site();
  if (!match.rule.operator_name.empty()) {
    const auto target = target_of(site, match);
    return target ? std::optional(Candidate{.operator_name = match.rule.operator_name,
                                            .variant = match.rule.becomes,
                                            .edited = target->span,
                                            .pattern = match.pattern.id,
                                            .is_label = true})
                  : std::nullopt;
  }
  offer_pattern_edit(site, node, match);
  if (site.offers.empty()) {
    return std::nullopt;
  }
  Offer& offer = site.offers.front();
  // The id leaves out the rule's number and the statement's body, so that it survives their edits.
  offer.variant =
      hash_of_parts({match.pattern.id, source_.without_layout(source_.text(offer.edited)),
                     source_.without_layout(offer.replacement)});
  Candidate candidate = candidate_from(std::move(offer), pattern_operator, node,
                                       isa<Expr>(node) ? surroundings.full_expression : nullptr);
  candidate.pattern = match.pattern.id;
  return candidate;
}

void SiteVisitor::visit_patterns(const Stmt& node) {
  const auto* value = dyn_cast<Expr>(&node);
  if (scope_.is_pattern || surroundings.constness != Constness::none ||
      recorder_.settings().patterns.empty() ||
      (value != nullptr && (&as_written(*value) != value || isa<ParenExpr>(value)))) {
    return;
  }
  // What a macro's body spells is not the user's to change at this place.
  const bool is_written =
      source_.token(value != nullptr ? value->getExprLoc() : node.getBeginLoc()).has_value();
  const auto range = is_written ? source_.range(node) : std::nullopt;
  FileFindings* file = range ? recorder_.findings_in(range->file) : nullptr;
  if (file == nullptr) {
    return;
  }
  Visit visit;
  for (const PatternMatch& match : recorder_.patterns.match(node, ast_)) {
    if (auto candidate = candidate_from(match, node)) {
      visit.candidates.push_back(std::move(*candidate));
    }
  }
  // An empty visit matters only where another instantiation could match.
  const bool is_instance = scope_.function != nullptr && scope_.function->isTemplateInstantiation();
  if (!visit.candidates.empty() || is_instance) {
    file->add_pattern_site(range->span, std::move(visit));
  }
}

void SiteVisitor::visit_measured(const Expr& operand) {
  const auto range =
      isa<StringLiteral>(bare(operand)) ? source_.range(bare(operand)) : std::nullopt;
  if (FileFindings* file = range ? recorder_.findings_in(range->file) : nullptr) {
    file->add(range->span.begin, SiteKind::expression, {});
  }
}

} // namespace assay
