// Tells the hunks of a change that alter behaviour from those that rename, move or rewrite code.
// The tests pass with a refactoring taken back, and that is no fault of theirs.
#pragma once

#include "defects/token_changes.h"

namespace assay {

enum class HunkKind {
  behaviour, ///< It adds, removes or replaces something that computes.
  cosmetic,  ///< It changes only names, types, casts, braces or needless parentheses.
  moved,     ///< What it takes away is added by another hunk, and the other way round.
  rewritten, ///< It says much in other words, and may well mean the same.
};

/// For each file, the kind of each of its changes.
std::vector<std::vector<HunkKind>> kinds_of_hunks(const std::vector<const TokenChanges*>& files);

/// Whether it can make a difference to what a program computes, unlike a brace or a type.
bool computes(const CodeToken& token);

/// Whether the change begins in the body of a `#define`, or in an initialiser outside functions.
bool changes_a_definition(const TokenChanges& changes, const TokenChange& change,
                          const std::vector<FunctionSpan>& functions);

/// The innermost branch of an `#if` around this token, if there is one. A guard such as
/// `#ifndef X`, `#define X` does not count.
std::optional<Span> conditional_branch_around(const IndexedFile& file, std::size_t token);

} // namespace assay
