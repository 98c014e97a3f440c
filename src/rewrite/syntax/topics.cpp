#include "rewrite/syntax/topics.h"

#include "rewrite/syntax/operation.h"
#include "rewrite/syntax/purity.h"
#include "support/glob.h"
#include "support/text.h"

#include <clang/AST/StmtCXX.h>

#include <set>

namespace assay {
namespace {

using namespace clang;

const Expr& uncast(const Expr& expression) {
  return *bare(expression).IgnoreParenCasts();
}

std::string lower_name(const NamedDecl* declaration) {
  return declaration != nullptr ? to_lower(declaration->getNameAsString()) : "";
}

bool has_allocator_name(const CallExpr& call) {
  const std::string name = called_name(call);
  return call.getType()->isPointerType() &&
         any_name_matches({"*alloc*", "*strdup*", "*strndup*"}, name);
}

/// With other arguments, `list_delete` and its kin take something out of a container.
bool is_named_for_release(const std::string& name, bool takes_one_pointer) {
  return any_name_matches({"*free", "free_*", "*_free_*", "*dealloc*"}, name) ||
         (takes_one_pointer && any_name_matches({"*delete*", "*destroy*", "*dispose*"}, name));
}

bool is_release(const Stmt& node) {
  const auto* call = dyn_cast<CallExpr>(&node);
  return isa<CXXDeleteExpr>(node) ||
         (call != nullptr && call->getType()->isVoidType() &&
          is_named_for_release(called_name(*call),
                               call->getNumArgs() == 1 && !isa<CXXMemberCallExpr>(call) &&
                                   call->getArg(0)->getType()->isPointerType()));
}

/// A destructor, or a function such as `list_free`, that frees something.
bool is_for_release(const FunctionDecl& function) {
  const std::string name = lower_name(&function);
  const bool takes_one_pointer = function.getNumParams() == 1 && !isa<CXXMethodDecl>(function) &&
                                 function.getParamDecl(0)->getType()->isPointerType();
  const auto frees = [](const Stmt& node) {
    const auto* call = dyn_cast<CallExpr>(&node);
    return is_release(node) ||
           (call != nullptr &&
            any_name_matches({"*free*", "release*", "delete*"}, called_name(*call)));
  };
  return function.getReturnType()->isVoidType() &&
         (isa<CXXDestructorDecl>(function) ||
          any_name_matches({"release*", "*close", "*teardown*", "*cleanup*", "*deinit"}, name) ||
          is_named_for_release(name, takes_one_pointer)) &&
         any_node(*function.getBody(), frees);
}

bool only_releases(const Stmt* statement) {
  if (const auto* value = dyn_cast_or_null<Expr>(statement)) {
    return is_release(uncast(*value));
  }
  if (const auto* block = dyn_cast_or_null<CompoundStmt>(statement)) {
    return !block->body_empty() && llvm::all_of(block->body(), only_releases);
  }
  if (const auto* branch = dyn_cast_or_null<IfStmt>(statement)) {
    return branch->getElse() == nullptr && only_releases(branch->getThen());
  }
  const auto* loop = dyn_cast_or_null<ForStmt>(statement);
  return loop != nullptr && only_releases(loop->getBody());
}

/// A test of a pointer: `!p`, `p == NULL`, `p != NULL` or `p`.
struct NullTest {
  const Expr* pointer = nullptr;
  bool is_true_for_null = false;
};

NullTest null_test_in(const Expr& condition) {
  const Expr& test = bare(condition);
  if (const auto* negation = dyn_cast<UnaryOperator>(&test);
      negation != nullptr && negation->getOpcode() == UO_LNot) {
    const NullTest inner = null_test_in(*negation->getSubExpr());
    return {inner.pointer, !inner.is_true_for_null};
  }
  if (const auto* comparison = dyn_cast<BinaryOperator>(&test);
      comparison != nullptr && comparison->isEqualityOp()) {
    const auto is_null = [](const Expr* side) {
      return isa<IntegerLiteral, CXXNullPtrLiteralExpr, GNUNullExpr>(uncast(*side));
    };
    const Expr* other = is_null(comparison->getLHS()) ? comparison->getRHS() : comparison->getLHS();
    const bool is_test = (is_null(comparison->getLHS()) || is_null(comparison->getRHS())) &&
                         other->getType()->isPointerType();
    return {is_test ? other : nullptr, comparison->getOpcode() == BO_EQ};
  }
  return {test.getType()->isPointerType() ? &test : nullptr, false};
}

/// Whether each alternative of the condition says that such a pointer is null.
bool is_true_only_for_null(const Expr& condition, llvm::function_ref<bool(const Expr&)> is_such) {
  if (const auto* either = dyn_cast<BinaryOperator>(&bare(condition));
      either != nullptr && either->getOpcode() == BO_LOr) {
    return is_true_only_for_null(*either->getRHS(), is_such) &&
           is_true_only_for_null(*either->getLHS(), is_such);
  }
  const NullTest test = null_test_in(condition);
  return test.pointer != nullptr && test.is_true_for_null && is_such(*test.pointer);
}

bool names_lack_of_memory(const Stmt& code) {
  return any_node(code, [](const Stmt& node) {
    const auto* name = dyn_cast<DeclRefExpr>(&node);
    return name != nullptr && isa<EnumConstantDecl>(name->getDecl()) &&
           any_name_matches({"*nomem*", "*no_mem*", "*out_of_mem*", "*memory_err*"},
                            lower_name(name->getDecl()));
  });
}

/// In `i < n`, if the loop goes on to use `a[i]`.
bool bounds_an_index(const Stmt& node, const Stmt& loop) {
  const auto* comparison = dyn_cast<BinaryOperator>(&node);
  const ValueDecl* index = comparison != nullptr && comparison->getOpcode() == BO_LT
                               ? named_value(*comparison->getLHS())
                               : nullptr;
  return index != nullptr && any_node(loop, [&](const Stmt& part) {
           const auto* element = dyn_cast<ArraySubscriptExpr>(&part);
           return element != nullptr && named_value(*element->getIdx()) == index;
         });
}

} // namespace

/// Reads a function from top to bottom, and keeps track of what was last set to new memory.
class TopicFinder::Scan {
public:
  Scan(TopicFinder& finder, const Stmt& body) : finder_(finder) {
    visit(body);
    facts.allocates = returns_new_memory_ && !returns_other_;
  }

  Facts facts;

private:
  bool is_new_memory(const Expr& expression) {
    const Expr& value = uncast(expression);
    if (const auto* assignment = dyn_cast<BinaryOperator>(&value)) {
      return assignment->getOpcode() == BO_Assign && is_new_memory(*assignment->getRHS());
    }
    if (const auto* call = dyn_cast<CallExpr>(&value)) {
      const FunctionDecl* callee = call->getDirectCallee();
      return has_allocator_name(*call) || (callee != nullptr && call->getType()->isPointerType() &&
                                           finder_.facts_of(*callee).allocates);
    }
    return isa<CXXNewExpr>(value) || holding_new_memory_.contains(named_value(value));
  }

  void note_value(const ValueDecl* target, const Expr* value) {
    if (target != nullptr && value != nullptr && is_new_memory(*value)) {
      holding_new_memory_.insert(target);
    } else {
      holding_new_memory_.erase(target);
    }
  }

  void note_branch(const IfStmt& branch, const Expr& condition) {
    const auto is_new = [&](const Expr& pointer) { return is_new_memory(pointer); };
    const NullTest test = null_test_in(condition);
    if (is_true_only_for_null(condition, is_new) ||
        (isa<UnaryOperator>(bare(condition)) && names_lack_of_memory(condition))) {
      facts.failure_arms[&branch] = branch.getThen();
    } else if (test.pointer != nullptr && is_new(*test.pointer)) {
      facts.failure_arms[&branch] = branch.getElse();
    }
  }

  void visit(const Stmt& node) {
    if (const auto* branch = dyn_cast<IfStmt>(&node); branch != nullptr && branch->getCond()) {
      note_branch(*branch, *branch->getCond());
    } else if (const auto* returned = dyn_cast<ReturnStmt>(&node);
               returned != nullptr && returned->getRetValue() != nullptr) {
      (is_new_memory(*returned->getRetValue()) ? returns_new_memory_ : returns_other_) = true;
    } else if (const auto* assignment = dyn_cast<BinaryOperator>(&node);
               assignment != nullptr && assignment->getOpcode() == BO_Assign) {
      note_value(named_value(*assignment->getLHS()), assignment->getRHS());
    } else if (const auto* declarations = dyn_cast<DeclStmt>(&node)) {
      for (const Decl* declared : declarations->decls()) {
        if (const auto* local = dyn_cast<VarDecl>(declared)) {
          note_value(local, local->getInit());
        }
      }
    } else if (isa<LabelStmt>(node)) { // Where a clean-up begins, nothing is known.
      holding_new_memory_.clear();
    }
    const auto failure = facts.failure_arms.find(&node);
    for (const Stmt* child : node.children()) {
      if (child != nullptr && (failure == facts.failure_arms.end() || child != failure->second)) {
        visit(*child);
      }
    }
  }

  TopicFinder& finder_;
  std::set<const ValueDecl*> holding_new_memory_;
  bool returns_new_memory_ = false;
  bool returns_other_ = false;
};

const TopicFinder::Facts& TopicFinder::facts_of(const FunctionDecl& function) {
  const auto [known, is_new] = facts_.try_emplace(function.getCanonicalDecl());
  if (is_new && function.getBody() != nullptr) {
    known->second = Scan(*this, *function.getBody()).facts;
    known->second.releases = is_for_release(function);
  }
  return known->second;
}

/// What `outer` means for its child `inner`.
Topic TopicFinder::topic_within(const Site& site, const Stmt& outer, const Stmt& inner) {
  if (const auto* branch = dyn_cast<IfStmt>(&outer); branch != nullptr && branch->getCond()) {
    const auto& arms = facts_of(*site.function).failure_arms;
    if (const auto arm = arms.find(branch);
        arm != arms.end() && (&inner == branch->getCond() || &inner == arm->second)) {
      return Topic::failed_allocation;
    }
    const auto is_parameter = [](const Expr& pointer) {
      return isa_and_nonnull<ParmVarDecl>(named_value(pointer));
    };
    if (&inner != branch->getElse() && is_true_only_for_null(*branch->getCond(), is_parameter)) {
      return Topic::null_argument;
    }
  }
  const auto* call = dyn_cast<CallExpr>(&outer);
  const auto* created = dyn_cast<CXXNewExpr>(&outer);
  const auto* size = dyn_cast<Expr>(&inner);
  if (size != nullptr && size->getType()->isIntegerType() &&
      ((call != nullptr && has_allocator_name(*call)) ||
       (created != nullptr && created->getArraySize() == size))) {
    return Topic::allocation_size;
  }
  return only_releases(&outer) ? Topic::release : Topic::none;
}

Topic TopicFinder::topic_of(const Site& site, const Stmt& node) {
  constexpr std::size_t farthest = 24; // Keeps the cost of a long chain or ladder linear.
  if (site.function == nullptr) {
    return Topic::none;
  }
  Topic topic = only_releases(&node) ? Topic::release : Topic::none;
  const Stmt* inner = &node;
  bool is_in_expression = true;
  for (const Stmt* outer :
       llvm::reverse(site.ancestors.last(std::min(site.ancestors.size(), farthest)))) {
    const Topic found = topic_within(site, *outer, *inner);
    if (found == Topic::failed_allocation) {
      return found;
    }
    if (is_in_expression && isa<ForStmt, WhileStmt>(outer) && found == Topic::none &&
        bounds_an_index(node, *outer)) {
      topic = Topic::bound;
    }
    topic = topic == Topic::none ? found : topic;
    is_in_expression = is_in_expression && isa<Expr>(outer);
    inner = outer;
  }
  return (topic == Topic::none || topic == Topic::null_argument) &&
                 facts_of(*site.function).releases
             ? Topic::release
             : topic;
}

std::string called_name(const CallExpr& call) {
  const Expr* callee = &uncast(*call.getCallee());
  if (const auto* indirect = dyn_cast<UnaryOperator>(callee)) {
    callee = indirect->getSubExpr();
  }
  return lower_name(named_value(*callee));
}

const ValueDecl* named_value(const Expr& expression) {
  if (const auto* member = dyn_cast<MemberExpr>(&uncast(expression))) {
    return member->getMemberDecl();
  }
  const auto* name = dyn_cast<DeclRefExpr>(&uncast(expression));
  return name != nullptr ? name->getDecl() : nullptr;
}

} // namespace assay
