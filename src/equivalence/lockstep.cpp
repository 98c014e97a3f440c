#include "equivalence/lockstep.h"

#include "equivalence/observable.h"

#include <fmt/format.h>
#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IntrinsicInst.h>

#include <map>

namespace assay {
namespace {

using namespace llvm;

bool is_sanitizer_trap(const BasicBlock& block) {
  const auto* call = dyn_cast<IntrinsicInst>(&block.front());
  return call != nullptr && call->getIntrinsicID() == Intrinsic::ubsantrap;
}

z3::expr both(const z3::expr& one, const z3::expr& other) {
  return one.is_true() ? other : other.is_true() ? one : one && other;
}

} // namespace

/// One pass through the function, with one switch on or with none.
class Lockstep::Run {
public:
  Run(Lockstep& shared, std::optional<std::uint32_t> on, z3::expr_vector& known)
      : shared_(shared), terms_(shared.terms_), on_(on), known_(known),
        is_here_(terms_.z3.bool_val(true)),
        history_(terms_.z3.constant("start", terms_.z3.uninterpreted_sort("History"))) {}

  z3::expr whole_history() {
    for (const BasicBlock* block : shared_.order_) {
      if (block->isEntryBlock() || arrive_at(*block)) {
        for (const Instruction& instruction : make_range(block->getFirstNonPHIIt(), block->end())) {
          step(instruction);
        }
      }
    }
    z3::expr whole = endings_.back().second;
    for (const auto& [condition, history] : reverse(drop_end(endings_))) {
      whole = z3::ite(condition, history, whole);
    }
    return whole;
  }

private:
  struct Edge {
    const BasicBlock* from;
    z3::expr is_taken;
    z3::expr history;
  };

  z3::expr term(const Value* value) {
    if (const auto known = values_.find(value); known != values_.end()) {
      return known->second;
    }
    const auto* instruction = dyn_cast<Instruction>(value);
    if (instruction != nullptr && Terms::is_computation(*instruction)) {
      const z3::expr made =
          terms_.of_computation(*instruction, [&](const Value* part) { return term(part); });
      return values_.emplace(value, made).first->second;
    }
    if (isa<UndefValue>(value)) { // Nothing says that it is the same twice.
      return terms_.unknown(fmt::format("undefined{}-{}", on_.has_value(), ++undefined_), {},
                            value->getType());
    }
    return terms_.of_leaf(*value);
  }

  void define(const Value& value, const z3::expr& as) { values_.insert_or_assign(&value, as); }

  z3::expr after(const std::string& event, std::vector<z3::expr> details = {}) {
    details.push_back(history_);
    return terms_.unknown(event, details, history_.get_sort());
  }

  z3::expr chosen(const std::vector<Edge>& edges, function_ref<z3::expr(const Edge&)> of) {
    z3::expr value = of(edges.back());
    for (const Edge& edge : reverse(drop_end(edges))) {
      const z3::expr other = of(edge);
      value = z3::eq(other, value) ? value : z3::ite(edge.is_taken, other, value);
    }
    return value;
  }

  /// False if no way leads there.
  bool arrive_at(const BasicBlock& block) {
    visited_.insert(&block);
    const std::vector<Edge>& edges = edges_[&block];
    if (edges.empty()) {
      return false;
    }
    is_here_ = edges[0].is_taken;
    for (const Edge& edge : drop_begin(edges)) {
      is_here_ = is_here_ || edge.is_taken;
    }
    history_ = chosen(edges, [](const Edge& edge) { return edge.history; });
    std::vector<z3::expr> incoming;
    for (const PHINode& merge : block.phis()) {
      incoming.push_back(chosen(edges, [&](const Edge& edge) {
        return term(merge.getIncomingValueForBlock(edge.from));
      }));
      define(merge, incoming.back());
    }
    if (shared_.loop_heads_.contains(&block)) {
      history_ = after(fmt::format("enter{}", terms_.number_of(&block)), incoming);
      for (const PHINode& merge : block.phis()) {
        define(merge, terms_.unknown(fmt::format("variable{}", terms_.number_of(&merge)),
                                     {history_}, merge.getType()));
      }
    }
    return true;
  }

  void go(const BasicBlock& from, const BasicBlock& to, const z3::expr& condition) {
    if (!visited_.contains(&to)) {
      edges_[&to].push_back({&from, both(is_here_, condition), history_});
      return;
    }
    std::vector<z3::expr> next;
    for (const PHINode& merge : to.phis()) {
      next.push_back(term(merge.getIncomingValueForBlock(&from)));
    }
    endings_.emplace_back(both(is_here_, condition),
                          after(fmt::format("repeat{}", terms_.number_of(&to)), next));
  }

  void fault_if(const z3::expr& condition) {
    endings_.emplace_back(both(is_here_, condition), after("fault"));
    is_here_ = both(is_here_, !condition);
  }

  /// The value of a switch, or of what follows from one alone.
  std::optional<bool> settled(const Value& condition) {
    const auto* choice = dyn_cast<Instruction>(&condition);
    const z3::expr value = term(&condition);
    const bool is_worth_a_try =
        choice == nullptr || isa<PHINode>(choice) ||
        any_of(choice->operands(), [&](const Value* operand) {
          return isa<CallInst, PHINode>(operand) && term(operand).is_numeral();
        });
    const z3::expr simple = is_worth_a_try ? value.simplify() : value;
    return simple.is_numeral() ? std::optional(simple.get_numeral_uint() != 0) : std::nullopt;
  }

  void branch(const BranchInst& jump) {
    const BasicBlock& here = *jump.getParent();
    const z3::expr always = terms_.z3.bool_val(true);
    const std::optional<bool> way = jump.isConditional() ? settled(*jump.getCondition()) : true;
    if (way) {
      go(here, *jump.getSuccessor(*way ? 0 : 1), always);
      return;
    }
    const z3::expr holds = term(jump.getCondition()) == 1;
    if (is_sanitizer_trap(*jump.getSuccessor(1))) {
      // Without the sanitizer the program goes on, and must then do the same too.
      fault_if(!holds && terms_.z3.bool_const("is_sanitized"));
      go(here, *jump.getSuccessor(0), always);
      return;
    }
    go(here, *jump.getSuccessor(0), holds);
    go(here, *jump.getSuccessor(1), !holds);
  }

  void leave(const Instruction& last) {
    const BasicBlock& here = *last.getParent();
    if (const auto* jump = dyn_cast<BranchInst>(&last)) {
      branch(*jump);
    } else if (const auto* choice = dyn_cast<SwitchInst>(&last)) {
      z3::expr is_other = terms_.z3.bool_val(true);
      for (const auto& label : choice->cases()) {
        const z3::expr matches = term(choice->getCondition()) == term(label.getCaseValue());
        go(here, *label.getCaseSuccessor(), matches);
        is_other = both(is_other, !matches);
      }
      go(here, *choice->getDefaultDest(), is_other);
    } else if (const auto* call = dyn_cast<InvokeInst>(&last)) {
      record(*call);
      const z3::expr throws = terms_.unknown("throws", {history_}, terms_.z3.bool_sort());
      go(here, *call->getUnwindDest(), throws);
      go(here, *call->getNormalDest(), !throws);
    } else {
      endings_.emplace_back(is_here_, after(last.getOpcodeName(), operands_of(last)));
    }
  }

  std::vector<z3::expr> operands_of(const Instruction& instruction) {
    std::vector<z3::expr> operands;
    for (const Value* operand : instruction.operands()) {
      if (!isa<BasicBlock>(operand)) {
        operands.push_back(term(operand));
      }
    }
    return operands;
  }

  /// A call equals any other with the same operands. What is rarer equals only itself.
  void record(const Instruction& instruction) {
    const auto* call = dyn_cast<CallBase>(&instruction);
    const void* kind =
        call != nullptr ? static_cast<const void*>(call->getFunctionType()) : &instruction;
    history_ = after(fmt::format("do{}", terms_.number_of(kind)), operands_of(instruction));
    define(instruction, terms_.unknown("result", {history_}, instruction.getType()));
  }

  z3::expr content_at(const Value* address, Type* type) {
    return terms_.unknown("content", {term(address), history_}, type);
  }

  void step(const Instruction& instruction) {
    constexpr int first_page = 4096;
    const auto* call = dyn_cast<CallInst>(&instruction);
    const Function* callee = call != nullptr ? call->getCalledFunction() : nullptr;
    const auto* load = dyn_cast<LoadInst>(&instruction);
    const auto* store = dyn_cast<StoreInst>(&instruction);
    const auto* variable = dyn_cast<AllocaInst>(&instruction);
    if (instruction.isTerminator()) {
      leave(instruction);
    } else if (callee == &shared_.switch_) {
      const bool is_on = cast<ConstantInt>(call->getArgOperand(0))->getZExtValue() == on_;
      define(*call, terms_.z3.bv_val(is_on ? 1 : 0, terms_.width_of(call->getType())));
    } else if (callee != nullptr && callee->getName() == access_check) {
      const z3::expr address = term(call->getArgOperand(0));
      fault_if(z3::ult(address, first_page) ||
               terms_.unknown("is_outside", {address, term(call->getArgOperand(1)), history_},
                              terms_.z3.bool_sort()));
    } else if (load != nullptr && load->isSimple()) {
      define(*load, content_at(load->getPointerOperand(), load->getType()));
    } else if (store != nullptr && store->isSimple()) {
      history_ = after("store", operands_of(*store));
      const Value* value = store->getValueOperand();
      if (!isa<UndefValue>(value)) {
        known_.push_back(content_at(store->getPointerOperand(), value->getType()) == term(value));
      }
    } else if (!Terms::is_computation(instruction) &&
               (variable == nullptr || !variable->isStaticAlloca())) {
      record(instruction);
    }
  }

  Lockstep& shared_;
  Terms& terms_;
  std::optional<std::uint32_t> on_;
  z3::expr_vector& known_;
  z3::expr is_here_; ///< These two are of the place that it has come to.
  z3::expr history_;
  std::map<const Value*, z3::expr> values_;
  std::map<const BasicBlock*, std::vector<Edge>> edges_;
  SmallPtrSet<const BasicBlock*, 32> visited_;
  std::vector<std::pair<z3::expr, z3::expr>> endings_; ///< Exactly one of the conditions holds.
  unsigned undefined_ = 0;
};

Lockstep::Lockstep(z3::context& context, Function& schema, const Function& switch_function)
    : switch_(switch_function), terms_(context, schema.getParent()->getDataLayout()),
      known_(context) {
  const DominatorTree dominators(schema);
  SmallPtrSet<const BasicBlock*, 32> earlier;
  for (const BasicBlock* block : ReversePostOrderTraversal<const Function*>(&schema)) {
    order_.push_back(block);
    earlier.insert(block);
    bool is_plain =
        isa<BranchInst, SwitchInst, InvokeInst>(block->getTerminator()) || succ_empty(block);
    for (const BasicBlock* next : successors(block)) {
      if (earlier.contains(next)) {
        loop_heads_.insert(next);
        is_plain = is_plain && dominators.dominates(next, block);
      }
    }
    if (!is_plain) {
      order_.clear();
      return;
    }
  }
  for (const Argument& argument : schema.args()) {
    const z3::expr value = terms_.of_leaf(argument);
    if (argument.hasAttribute(Attribute::NonNull)) {
      known_.push_back(value != 0);
    } else if (const std::optional<ConstantRange> range = argument.getRange()) {
      known_.push_back(z3::ult(value - terms_.of_integer(range->getLower()),
                               terms_.of_integer(range->getUpper() - range->getLower())));
    }
  }
}

bool Lockstep::is_same_with(std::uint32_t number) {
  constexpr unsigned most_steps = 60'000;
  if (order_.empty()) {
    return false;
  }
  if (!original_) {
    original_ = Run(*this, std::nullopt, known_).whole_history();
  }
  z3::expr_vector known(terms_.z3);
  const z3::expr mutant = Run(*this, number, known).whole_history();
  z3::solver solver(terms_.z3, z3::solver::simple());
  solver.set("rlimit", most_steps);
  solver.add(z3::mk_and(known_) && z3::mk_and(known) && mutant != *original_);
  return solver.check() == z3::unsat;
}

} // namespace assay
