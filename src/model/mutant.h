// A mutant is a source edit: applying `edits` by hand gives the program that assay judged.
#pragma once

#include "model/span.h"

#include <cstdint>
#include <string>
#include <vector>

namespace assay {

/// The operator of a mutant that is an entry of the project's catalog.
constexpr const char* catalog_operator = "catalog";
/// The operator of a mutant that takes back one hunk of the change under review.
constexpr const char* undo_operator = "undo";
/// It tells such a mutant where only its id is known.
constexpr const char* undo_id_prefix = "undo-";

struct Edit {
  std::string file;         ///< Relative to the project.
  std::uint32_t offset = 0; ///< In bytes of the file as it is on disk.
  std::string original;
  std::string replacement;

  Span span() const { return {offset, offset + static_cast<std::uint32_t>(original.size())}; }
  bool overlaps(const Edit& other) const {
    return file == other.file && span().overlaps(other.span());
  }
};
ASSAY_SERIALIZABLE(Edit, file, offset, original, replacement)

/// Code whose survivors call for something other than one more assertion.
enum class Topic {
  none,
  release,           ///< It only frees memory, or decides whether to.
  allocation_size,   ///< It says how much to allocate.
  bound,             ///< It keeps a loop's index inside an array.
  failed_allocation, ///< It tests for a failed allocation, or runs only after one.
  null_argument,     ///< The same for a parameter that is null.
};
ASSAY_NAMED_ENUM(Topic, "none", "release", "allocation_size", "bound", "failed_allocation",
                 "null_argument")

/// The code around a mutant, by which survivors are grouped and ranked. A span may be empty.
struct Vicinity {
  Span statement; ///< The whole condition or expression, or the simple statement.
  /// In the condition of an `if` or a loop: what runs if it is true, and if it is false.
  Span if_true;
  Span if_false;
  Topic topic = Topic::none;
  bool is_internal = false; ///< No test can call its function directly.
};
ASSAY_SERIALIZABLE(Vicinity, statement, if_true, if_false, topic, is_internal)

struct Mutant {
  std::string id;
  std::string operator_name;
  std::string evidence = "generic";
  std::string file;
  std::uint32_t line = 0;
  std::uint32_t column = 0;
  std::string function; ///< Qualified, without parameters. Empty outside functions.
  std::vector<Edit> edits;
  std::string ignored_because; ///< Empty for a mutant that counts.

  /// A hash of the function's tokens. When it changes, a judgment needs review.
  std::string code_hash;

  // For a mutant that stands for a known defect, or for a class of them.
  std::string pattern;
  std::string simulates;
  std::string source;
  std::string group;

  Vicinity vicinity;

  bool is_ignored() const { return !ignored_because.empty(); }
  bool is_from_catalog() const { return operator_name == catalog_operator; }
  bool is_undone_hunk() const { return operator_name == undo_operator; }
  /// It comes from outside the parse, and its switch, if any, is a second body of its function.
  bool is_patch() const { return is_from_catalog() || is_undone_hunk(); }
};
ASSAY_SERIALIZABLE(Mutant, id, operator_name, evidence, file, line, column, function, edits,
                   ignored_because, code_hash, pattern, simulates, source, group, vicinity)

/// The levels of evidence, strongest first.
const std::vector<std::string>& evidence_levels();
/// A position in `evidence_levels`.
std::size_t rank_of_evidence(const std::string& level);

/// The text of `file` with those of `edits` made that belong to it. `text` may be only the part of
/// the file that begins at the offset `start`, if that holds all of them.
std::string apply_edits(const std::vector<Edit>& edits, const std::string& file, std::string text,
                        std::size_t start = 0);

/// The files that a mutant edits, each once.
std::vector<std::string> edited_files(const Mutant& mutant);

} // namespace assay
