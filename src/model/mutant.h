// A mutant is a source edit: applying `edits` by hand gives the program that assay judged.
#pragma once

#include "support/json.h"

#include <cstdint>
#include <string>
#include <vector>

namespace assay {

struct Edit {
  std::string file;         ///< Relative to the project.
  std::uint32_t offset = 0; ///< In bytes of the file as it is on disk.
  std::string original;
  std::string replacement;
};
ASSAY_SERIALIZABLE(Edit, file, offset, original, replacement)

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

  bool is_ignored() const { return !ignored_because.empty(); }
};
ASSAY_SERIALIZABLE(Mutant, id, operator_name, evidence, file, line, column, function, edits,
                   ignored_because)

/// The text of `file` with those of `edits` made that belong to it.
std::string apply_edits(const std::vector<Edit>& edits, const std::string& file, std::string text);

/// The files that a mutant edits, each once.
std::vector<std::string> edited_files(const Mutant& mutant);

} // namespace assay
