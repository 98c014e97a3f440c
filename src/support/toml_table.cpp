#include "support/toml_table.h"

#include "support/mapped.h"
#include "support/text.h"

#include <toml++/toml.h>

#include <algorithm>
#include <sstream>

namespace assay {
namespace {

Error error_at(const std::string& file, const toml::source_region& where,
               const std::string& message) {
  return bad_input("{}:{}:{}: {}", file, where.begin.line, where.begin.column, printable(message));
}

bool is_control(char letter) {
  return static_cast<unsigned char>(letter) < ' ' || letter == '\x7f';
}

/// toml++ limits how deep values are nested, but overflows the stack on a key of very many parts.
void check_dotted_keys(const std::string& file, std::string_view text) {
  constexpr std::ptrdiff_t most_parts = 2000;
  std::size_t number = 0;
  for (const std::string_view line : split_lines(text)) {
    ++number;
    if (std::ranges::any_of(split(line, ','), [](std::string_view item) {
          return std::ranges::count(item, '.') >= most_parts;
        })) {
      throw bad_input("{}:{}: a dotted key may have at most {} parts.", file, number, most_parts);
    }
  }
}

} // namespace

struct TomlTable::State {
  std::string file;
  std::shared_ptr<const toml::table> document;
  const toml::table* table = nullptr;
  std::string path;  ///< "defect.edit"
  std::string title; ///< "[[defect.edit]]"; empty for the document.
  Words known;

  const toml::node* take(const std::string& key) {
    if (std::ranges::find(known, key) == known.end()) {
      known.push_back(key);
    }
    return table->get(key);
  }

  std::string text_of(const toml::node& node, const std::string& complaint) const {
    std::string text = node.value_exact<std::string>().value_or("");
    if (const auto* date = node.as_date()) {
      text = (std::ostringstream() << date->get()).str();
    }
    if (trim(text).empty()) {
      throw error_at(file, node.source(), complaint);
    }
    return text;
  }

  std::string path_to(const std::string& key) const {
    return path.empty() ? key : path + "." + key;
  }

  std::shared_ptr<State> child(const toml::table& inner, const std::string& key,
                               const std::string& heading) const {
    return std::make_shared<State>(State{file, document, &inner, path_to(key), heading});
  }
};

TomlTable TomlTable::parse(const std::string& file, std::string_view bytes) {
  const std::string text = decode_text(bytes);
  check_dotted_keys(file, text);
  try {
    const auto document = std::make_shared<const toml::table>(toml::parse(text));
    return TomlTable(std::make_shared<State>(State{file, document, document.get()}));
  } catch (const toml::parse_error& error) {
    const bool is_conflict = contains("\n" + text, "\n<<<<<<< ");
    throw error_at(file, error.source(),
                   fmt::format("{}\n{}", error.description(),
                               is_conflict ? "The file holds a merge conflict; resolve it."
                                           : "The file must be TOML; correct that line."));
  }
}

void TomlTable::read(const std::string& key, std::string& value) {
  if (const toml::node* node = state_->take(key)) {
    value =
        state_->text_of(*node, fmt::format("'{}' must be a string in quotes, and not empty.", key));
  }
}

void TomlTable::read(const std::string& key, Words& values) {
  const std::string complaint =
      fmt::format(R"('{0}' must be a list of strings, as in {0} = ["a", "b"].)", key);
  const toml::node* node = state_->take(key);
  if (const toml::array* list = node != nullptr ? node->as_array() : nullptr) {
    for (const toml::node& item : *list) {
      values.push_back(state_->text_of(item, complaint));
    }
  } else if (node != nullptr) {
    values.push_back(state_->text_of(*node, complaint));
  }
}

void TomlTable::read(const std::string& key, std::map<std::string, std::string>& values) {
  if (std::optional<TomlTable> inner = table(key)) {
    for (const std::string& name : inner->keys()) {
      values[name] = inner->require_even_if_empty(name, "a string");
    }
  }
}

void TomlTable::read_texts(const std::string& key, Words& values) {
  const toml::node* node = state_->take(key);
  const toml::array* list = node != nullptr ? node->as_array() : nullptr;
  if (list == nullptr || !list->is_homogeneous<std::string>()) {
    read(key, values);
    return;
  }
  for (const toml::node& item : *list) {
    values.push_back(item.value_or(std::string()));
  }
}

void TomlTable::read(const std::string& key, double& value) {
  if (const toml::node* node = state_->take(key)) {
    if (!node->is_number()) {
      throw error(fmt::format("'{}' must be a number.", key), key);
    }
    value = node->value_or(0.0);
  }
}

void TomlTable::read(const std::string& key, std::vector<std::uint64_t>& values) {
  const toml::node* node = state_->take(key);
  if (node == nullptr) {
    return;
  }
  values.clear();
  const auto add = [&](const toml::node& item) {
    const std::int64_t number = item.value_exact<std::int64_t>().value_or(-1);
    if (number < 0) {
      throw error(fmt::format("'{}' must be a whole number, or a list of them.", key), key);
    }
    values.push_back(static_cast<std::uint64_t>(number));
  };
  if (const toml::array* list = node->as_array()) {
    std::for_each(list->begin(), list->end(), add);
  } else {
    add(*node);
  }
}

void TomlTable::read_count(const std::string& key, std::uint64_t& value) {
  if (const toml::node* node = state_->take(key)) {
    const std::int64_t number = node->value_exact<std::int64_t>().value_or(-1);
    if (number < 0) {
      throw error(fmt::format("'{}' must be a whole number.", key), key);
    }
    value = static_cast<std::uint64_t>(number);
  }
}

void TomlTable::read(const std::string& key, std::uint64_t& value) {
  constexpr std::int64_t largest = 1'000'000'000;
  if (const toml::node* node = state_->take(key)) {
    const std::int64_t number = node->value_exact<std::int64_t>().value_or(0);
    if (number < 1 || number > largest) {
      throw error(
          fmt::format("'{}' must be a whole number from 1 to {}.", key, with_commas(largest)), key);
    }
    value = static_cast<std::uint64_t>(number);
  }
}

void TomlTable::read(const std::string& key, bool& value) {
  if (const toml::node* node = state_->take(key)) {
    if (!node->is_boolean()) {
      throw error(fmt::format("'{}' must be true or false.", key), key);
    }
    value = node->value_or(false);
  }
}

void TomlTable::read_choices(const std::string& key, Words& values, const Words& choices) {
  read(key, values);
  for (const std::string& value : values) {
    if (std::ranges::find(choices, value) == choices.end()) {
      throw error(fmt::format("'{}' cannot be '{}'.{}\nChoose from: {}.", key, value,
                              suggestion(value, choices), join(choices, ", ")),
                  key);
    }
  }
}

Error TomlTable::missing(const std::string& key, std::string_view meaning) const {
  for (const std::string& other : keys()) {
    const bool is_known = std::ranges::find(state_->known, other) != state_->known.end();
    if (const std::string hint = suggestion(other, {key}); !is_known && !hint.empty()) {
      return error(fmt::format("there is no key '{}' in {}.{}", other, state_->title, hint), other);
    }
  }
  return error(fmt::format("this {} needs '{}': {}.", state_->title, key, meaning));
}

std::string TomlTable::require(const std::string& key, std::string_view meaning) {
  std::string value;
  read(key, value);
  if (value.empty()) {
    throw missing(key, meaning);
  }
  return value;
}

std::string TomlTable::require_even_if_empty(const std::string& key, std::string_view meaning) {
  const toml::node* node = state_->take(key);
  if (node == nullptr) {
    throw missing(key, meaning);
  }
  if (!node->is_string()) {
    throw error(fmt::format("'{}' must be a string in quotes.", key), key);
  }
  return node->value_or(std::string());
}

std::string TomlTable::require_choice(const std::string& key, const Words& choices) {
  std::string value = require(key, "\"" + join(choices, "\" or \"") + "\"");
  Words checked;
  read_choices(key, checked, choices);
  return value;
}

void TomlTable::check_version(std::uint64_t newest) {
  std::uint64_t version = 1;
  read("version", version);
  if (version > newest) {
    throw error(fmt::format("this file is in version {} of its format, and this assay reads up to "
                            "{}.\nIt has been left untouched. Upgrade assay.",
                            version, newest),
                "version");
  }
}

std::optional<TomlTable> TomlTable::table(const std::string& key) {
  const toml::node* node = state_->take(key);
  if (node == nullptr) {
    return std::nullopt;
  }
  const std::string heading = "[" + state_->path_to(key) + "]";
  if (!node->is_table()) {
    throw error(fmt::format("'{}' must be a table: write {}.", key, heading), key);
  }
  return TomlTable(state_->child(*node->as_table(), key, heading));
}

std::vector<TomlTable> TomlTable::tables(const std::string& key) {
  const toml::node* node = state_->take(key);
  if (node == nullptr || (node->is_array() && node->as_array()->empty())) {
    return {};
  }
  const std::string heading = "[[" + state_->path_to(key) + "]]";
  if (!node->is_array_of_tables()) {
    throw error(fmt::format("each {} must begin with {}, in double brackets.", key, heading), key);
  }
  return mapped(*node->as_array(), [&](const toml::node& entry) {
    return TomlTable(state_->child(*entry.as_table(), key, heading));
  });
}

TomlTable::Words TomlTable::keys() const {
  Words names;
  for (const auto& [key, value] : *state_->table) {
    names.emplace_back(key.str());
  }
  return names;
}

void TomlTable::reject_other_keys() const {
  const Words& known = state_->known;
  for (const auto& [key, value] : *state_->table) {
    if (std::ranges::find(known, key.str()) == known.end()) {
      throw error_at(state_->file, key.source(),
                     fmt::format("there is no key '{}'{}.{}\nThe keys here are: {}.", key.str(),
                                 state_->title.empty() ? "" : " in " + state_->title,
                                 suggestion(key.str(), known), join(known, ", ")));
    }
  }
}

std::uint32_t TomlTable::line() const {
  return state_->table->source().begin.line;
}

std::string TomlTable::place() const {
  return fmt::format("{}:{}", state_->file, line());
}

Error TomlTable::error(const std::string& message, const std::string& key) const {
  const toml::node* node = state_->table->get(key);
  return error_at(state_->file, (node != nullptr ? node : state_->table)->source(), message);
}

std::string toml_string(std::string_view text) {
  std::string quoted = "\"";
  for (const char letter : text) {
    if (letter == '"' || letter == '\\') {
      quoted += {'\\', letter};
    } else if (letter == '\n') {
      quoted += "\\n";
    } else {
      quoted += is_control(letter) ? fmt::format("\\u{:04x}", static_cast<int>(letter))
                                   : std::string(1, letter);
    }
  }
  return quoted + "\"";
}

std::string toml_code(std::string_view code) {
  const bool needs_escapes =
      contains(code, "'''") || code.ends_with('\'') || std::ranges::any_of(code, [](char letter) {
        return is_control(letter) && letter != '\n' && letter != '\t';
      });
  if (needs_escapes || code.find_first_of("\n\"\\") == std::string_view::npos) {
    return toml_string(code);
  }
  if (contains(code, "\n")) {
    return fmt::format("'''\n{}'''", code);
  }
  return fmt::format("{0}{1}{0}", contains(code, "'") ? "'''" : "'", code);
}

} // namespace assay
