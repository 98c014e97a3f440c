// Moves the boundary of a comparison, and negates it.
#include "mutators/swap.h"

#include <algorithm>
#include <array>

namespace assay {
namespace {

using namespace clang;

constexpr std::array boundaries{
    Swap{OO_Less, OO_LessEqual, Operands::any, "{a} == {b}"},
    Swap{OO_LessEqual, OO_Less, Operands::any, "{a} == {b}"},
    Swap{OO_Greater, OO_GreaterEqual, Operands::any, "{a} == {b}"},
    Swap{OO_GreaterEqual, OO_Greater, Operands::any, "{a} == {b}"},
};

constexpr std::array negations{
    Swap{OO_Less, OO_GreaterEqual},       Swap{OO_LessEqual, OO_Greater},
    Swap{OO_Greater, OO_LessEqual},       Swap{OO_GreaterEqual, OO_Less},
    Swap{OO_EqualEqual, OO_ExclaimEqual}, Swap{OO_ExclaimEqual, OO_EqualEqual},
};

bool are_the_operands(const Site& site, const Operation& comparison, const Expr& one,
                      const Expr& other) {
  const auto words = [&](const Expr& part) { return site.source.on_one_line(bare(part)); };
  const auto left = words(*comparison.left);
  const auto right = words(*comparison.right);
  return left && right &&
         ((left == words(one) && right == words(other)) ||
          (left == words(other) && right == words(one)));
}

const BinaryOperator* sole_assignment(const IfStmt& branch) {
  const Stmt* body = branch.getThen();
  if (const auto* block = dyn_cast<CompoundStmt>(body); block != nullptr && block->size() == 1) {
    body = block->body_front();
  }
  const auto* assignment = dyn_cast<BinaryOperator>(body);
  const bool assigns = assignment != nullptr && assignment->getOpcode() == BO_Assign;
  return assigns && branch.getElse() == nullptr ? assignment : nullptr;
}

/// In `a < b ? a : b` and `if (a > b) b = a;` it does not matter which way a tie goes.
bool picks_minimum_or_maximum(const Site& site, const Operation& comparison) {
  if (!comparison.is_built_in() || !site.repeatable(*comparison.whole)) {
    return false;
  }
  const Stmt* parent = site.written_parent();
  if (const auto* choice = dyn_cast_or_null<ConditionalOperator>(parent)) {
    return are_the_operands(site, comparison, *choice->getTrueExpr(), *choice->getFalseExpr());
  }
  const auto* branch = dyn_cast_or_null<IfStmt>(parent);
  const BinaryOperator* assignment = branch != nullptr ? sole_assignment(*branch) : nullptr;
  return assignment != nullptr &&
         are_the_operands(site, comparison, *assignment->getLHS(), *assignment->getRHS());
}

void mutate_relational(Site& site, const Operation& operation) {
  const bool orders =
      std::ranges::find(boundaries, operation.kind, &Swap::from) != boundaries.end();
  if (orders && !picks_minimum_or_maximum(site, operation)) {
    offer_swaps(site, operation, boundaries);
  }
  offer_swaps(site, operation, negations);
}

} // namespace

const Mutator mutators::relational{.name = "relational", .operation = mutate_relational};

} // namespace assay
