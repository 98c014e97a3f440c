#include "defects/catalog.h"

#include "defects/patterns.h"
#include "support/text.h"
#include "support/toml_table.h"
#include "support/user_files.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

namespace assay {
namespace {

constexpr std::uint64_t catalog_version = 1;

DefectEdit read_edit(TomlTable& keys) {
  DefectEdit edit{.file = keys.require("file", "the file to edit, relative to the project"),
                  .line = keys.line()};
  edit.file = fs::path(replace_all(trim(edit.file), "\\", "/")).lexically_normal();
  keys.read("function", edit.function);
  edit.original = keys.require("original", "the code as it is, without the defect");
  edit.replacement = keys.require_even_if_empty("replacement", "the code with the defect");
  keys.reject_other_keys();
  return edit;
}

Defect read_defect(TomlTable& keys) {
  Defect defect{.id = keys.require("id", "a short name, such as \"late-fee-boundary\""),
                .simulates = keys.require("simulates", "a sentence that says what goes wrong"),
                .evidence = keys.require_choice("evidence", {"empirical", "speculative"}),
                .line = keys.line()};
  keys.read("source", defect.source);
  keys.read("group", defect.group);
  for (TomlTable& edit : keys.tables("edit")) {
    defect.edits.push_back(read_edit(edit));
  }
  keys.reject_other_keys();
  if (defect.evidence == "empirical" && defect.source.empty()) {
    throw keys.error(fmt::format("'{}' is empirical, so it needs a 'source': the commit, issue or "
                                 "file:line where it happened.\nWithout one, call it speculative.",
                                 defect.id));
  }
  if (defect.edits.empty()) {
    throw keys.error(fmt::format("'{}' needs at least one [[defect.edit]].", defect.id));
  }
  return defect;
}

std::string optional_key(std::string_view key, const std::string& value) {
  return value.empty() ? "" : fmt::format("{} = {}\n", key, toml_string(value));
}

} // namespace

const Defect* Catalog::find(const std::string& id) const {
  const auto found = std::ranges::find(defects, id, &Defect::id);
  return found != defects.end() ? &*found : nullptr;
}

Catalog parse_catalog(std::string_view bytes) {
  TomlTable top = TomlTable::parse(catalog_file_name, bytes);
  top.check_version(catalog_version);
  Catalog catalog;
  for (TomlTable& keys : top.tables("defect")) {
    Defect defect = read_defect(keys);
    if (const Defect* earlier = catalog.find(defect.id)) {
      throw keys.error(fmt::format("the entry on line {} is called '{}' too. Rename one.",
                                   earlier->line, defect.id),
                       "id");
    }
    catalog.defects.push_back(std::move(defect));
  }
  catalog.patterns = read_patterns(top, built_in_patterns());
  top.reject_other_keys();
  return catalog;
}

Catalog read_catalog(const fs::path& project) {
  return parse_catalog(read_user_file(project / catalog_file_name).value_or(""));
}

std::string text_of(const DefectEdit& edit) {
  return fmt::format("[[defect.edit]]\n{}{}original = {}\nreplacement = {}\n",
                     optional_key("file", edit.file), optional_key("function", edit.function),
                     toml_code(edit.original), toml_code(edit.replacement));
}

std::string text_of(const Defect& defect) {
  std::string text = "[[defect]]\n" + optional_key("id", defect.id) +
                     optional_key("simulates", defect.simulates) +
                     optional_key("evidence", defect.evidence) +
                     optional_key("source", defect.source) + optional_key("group", defect.group);
  for (const DefectEdit& edit : defect.edits) {
    text += "\n" + text_of(edit);
  }
  return text;
}

void append_to_catalog(const fs::path& project, const std::vector<Defect>& defects) {
  std::string text = text_for_editing(project / catalog_file_name);
  if (text.empty()) {
    text = fmt::format("# Known defects, which assay runs as mutants.\nversion = {}\n",
                       catalog_version);
  }
  for (const Defect& defect : defects) {
    text += "\n" + text_of(defect);
  }
  try {
    parse_catalog(text);
  } catch (const Error& error) {
    throw bad_input("the catalog could not be read with the new entry, and is unchanged:\n{}",
                    error.what());
  }
  save_edited(project / catalog_file_name, text);
}

std::string id_from(std::string_view description,
                    const std::function<bool(const std::string&)>& is_taken) {
  constexpr std::size_t longest = 48;
  std::string words = to_lower(description);
  std::ranges::replace_if(words, [](unsigned char c) { return std::isalnum(c) == 0; }, ' ');
  std::string stem;
  for (const std::string_view word : split(words, ' ')) {
    if (stem.size() + word.size() >= longest) {
      break;
    }
    stem += (stem.empty() || word.empty() ? "" : "-") + std::string(word);
  }
  stem = stem.empty() ? "defect" : stem;
  std::string id = stem;
  for (int number = 2; is_taken(id); ++number) {
    id = fmt::format("{}-{}", stem, number);
  }
  return id;
}

} // namespace assay
