// An operator family. A new one is a file that defines a Mutator, and a line in registry.cpp.
#pragma once

#include "rewrite/syntax/operation.h"
#include "rewrite/syntax/site.h"

#include <span>
#include <string_view>

namespace assay {

/// It sets the callbacks for the kinds of site that it mutates, and each adds offers to the site.
struct Mutator {
  std::string_view name;
  void (*operation)(Site&, const Operation&) = nullptr;
  void (*literal)(Site&, const clang::Expr&) = nullptr;
  /// Of an `if`, a loop or `?:`, which is the site's parent.
  void (*condition)(Site&, const clang::Expr&) = nullptr;
  /// `start` is where a prefix can go.
  void (*statement)(Site&, const clang::Stmt&, Range start) = nullptr;
  void (*body)(Site&, const clang::CompoundStmt&) = nullptr;
};

std::span<const Mutator* const> all_mutators();

namespace mutators {
extern const Mutator relational, arithmetic, logical, bitwise, compound_assignment, increment,
    unary, condition, statement, return_value, literal, function_body, operand, member;
} // namespace mutators

} // namespace assay
