// assay-catalog.toml: the project's own known defects. docs/catalog.md describes the format.
#pragma once

#include "model/pattern.h"
#include "support/files.h"

#include <functional>

namespace assay {

constexpr const char* catalog_file_name = "assay-catalog.toml";

struct DefectEdit {
  std::string file;
  std::string function; ///< Empty for anywhere in the file.
  std::string original;
  std::string replacement;
  std::uint32_t line = 0; ///< In the catalog.
};

struct Defect {
  std::string id;
  std::string simulates;
  std::string evidence;
  std::string source;
  std::string group;
  std::vector<DefectEdit> edits;
  std::uint32_t line = 0; ///< In the catalog.
};

struct Catalog {
  std::vector<Defect> defects;
  std::vector<Pattern> patterns;

  /// Null if there is none.
  const Defect* find(const std::string& id) const;
};

Catalog parse_catalog(std::string_view bytes);
/// Empty if the project has none.
Catalog read_catalog(const fs::path& project);

/// The entry as it is written in the file.
std::string text_of(const Defect& defect);
std::string text_of(const DefectEdit& edit);
/// Adds at the end, and leaves every other line of the file as it is.
void append_to_catalog(const fs::path& project, const std::vector<Defect>& defects);

/// An id made of the first words of `description`, and that `is_taken` does not object to.
std::string id_from(std::string_view description,
                    const std::function<bool(const std::string&)>& is_taken);

} // namespace assay
