#include "support/secrets.h"

#include "support/environment.h"
#include "support/error.h"
#include "support/files.h"
#include "support/glob.h"
#include "support/json.h"
#include "support/text.h"

#include <algorithm>
#include <cctype>

namespace assay {
namespace {

// Shorter values turn up in any text by chance.
constexpr std::size_t shortest_secret = 4;
constexpr std::size_t shortest_value = 6;
constexpr std::size_t part_of_secret = 8;
constexpr std::size_t part_of_value = 12;

bool is_named_as_secret(const std::string& name) {
  return any_name_matches({"*token*", "*secret*", "*pass*", "*pwd*", "*key*", "*auth*", "*cred*",
                           "*private*", "*cookie*", "pin", "*_pin", "*_pat", "*_pw"},
                          to_lower(name));
}

bool is_public(const std::string& name, const std::string& value) {
  static const std::vector<std::string> settings{
      "LANG", "LANGUAGE", "LC_*", "TERM", "USER", "LOGNAME", "CC", "CXX", "PATH", "OLDPWD", "PWD"};
  static const std::vector<std::string> answers{"true", "false", "none", "enabled", "disabled"};
  std::error_code ignored;
  const auto is_path = [&](std::string_view part) {
    return part.empty() || (part.starts_with('/') && fs::exists(part, ignored));
  };
  return any_name_matches(settings, name) || any_name_matches(answers, to_lower(value)) ||
         std::ranges::all_of(split(value, ':'), is_path);
}

/// As test frameworks print it. GoogleTest puts a `gap` between an escape and a hexadecimal digit.
std::string as_c_literal(std::string_view value, std::string_view gap) {
  std::string literal;
  bool is_after_number = false;
  for (const unsigned char letter : value) {
    literal += is_after_number && std::isxdigit(letter) != 0 ? gap : "";
    is_after_number = letter > '~';
    if (is_after_number) {
      literal += fmt::format("\\x{:02X}", letter);
    } else {
      literal +=
          std::string(letter == '"' || letter == '\\' ? 1 : 0, '\\') + static_cast<char>(letter);
    }
  }
  return literal;
}

std::string mark_of(const std::string& name) {
  return "${" + name + "}";
}

} // namespace

Secrets::Secrets(const std::map<std::string, std::string>& environment)
    : environment_(environment) {
  for (const auto& [name, value] : environment) {
    const bool is_secret = is_named_as_secret(name);
    // CI names the project in many variables, and messages have to name its files.
    const bool names_project = !is_secret && contains(value_in(environment, "PWD"), value);
    if (value.size() < (is_secret ? shortest_secret : shortest_value) || names_project ||
        is_public(name, value)) {
      continue;
    }
    const std::size_t length = is_secret ? part_of_secret : part_of_value;
    add_parts(name, value, length);
    const std::string as_json = Json(valid_utf8(value)).dump();
    add_parts(name, std::string_view(as_json).substr(1, as_json.size() - 2), length);
    add_parts(name, as_c_literal(value, ""), length);
    add_parts(name, as_c_literal(value, "\" \""), length);
    if (is_secret || value.size() >= part_of_value) {
      telling_.push_back(name);
    }
  }
  std::ranges::stable_sort(telling_, std::greater(),
                           [&](const std::string& name) { return environment.at(name).size(); });
}

const Secrets& Secrets::of_this_process() {
  static const Secrets secrets(current_environment());
  return secrets;
}

void Secrets::add_parts(const std::string& name, std::string_view value, std::size_t length) {
  const std::string lower = to_lower(value);
  length = std::min(length, lower.size());
  for (std::size_t at = 0; at + length <= lower.size(); ++at) {
    const std::string part = lower.substr(at, length);
    // Skip a part that is only dashes, blanks or the like: it gives nothing away.
    if (length == lower.size() || part.find_first_not_of(" -=*#") != std::string::npos) {
      parts_[length].try_emplace(part, name);
    }
  }
}

std::string Secrets::mask(std::string_view output) const {
  return mask(output, false);
}

std::string Secrets::mask(std::string_view output, bool only_named_secrets) const {
  const std::string lower = to_lower(output);
  std::string masked;
  std::string part;
  std::size_t masked_until = 0;
  for (std::size_t at = 0; at < output.size(); ++at) {
    for (const auto& [length, parts] : parts_) {
      const auto found = parts.find(part.assign(lower, at, length));
      if (found != parts.end() && (!only_named_secrets || is_named_as_secret(found->second))) {
        masked += at >= masked_until ? mark_of(found->second) : "";
        masked_until = std::max(masked_until, at + length);
      }
    }
    if (at >= masked_until) {
      masked += output[at];
    }
  }
  return masked;
}

std::string Secrets::hide(std::string_view text, std::vector<std::string>& names) const {
  const auto name = std::ranges::find_if(
      telling_, [&](const std::string& one) { return contains(text, environment_.at(one)); });
  if (name == telling_.end()) {
    return std::string(text);
  }
  if (std::ranges::count(names, *name) == 0) {
    names.push_back(*name);
  }
  // Recurse only on the text between matches, so that an inserted `${NAME}` is never searched.
  const std::string& value = environment_.at(*name);
  std::string hidden;
  for (std::size_t at = text.find(value); at != std::string_view::npos; at = text.find(value)) {
    hidden += hide(text.substr(0, at), names) + mark_of(*name);
    text.remove_prefix(at + value.size());
  }
  return hidden + hide(text, names);
}

std::string Secrets::hide(std::string_view text) const {
  std::vector<std::string> names;
  return mask(hide(text, names), true);
}

std::string Secrets::reveal(std::string_view text, const std::vector<std::string>& names) const {
  std::string revealed(text);
  for (const std::string& name : names) {
    if (contains(text, mark_of(name)) && !environment_.contains(name)) {
      throw bad_input("the recorded command holds the value of {0}, which assay does not store.\n"
                      "Set {0}, and try again.",
                      name);
    }
    revealed = replace_all(revealed, mark_of(name), value_in(environment_, name));
  }
  return revealed;
}

std::string mask_secrets(std::string_view output) {
  return Secrets::of_this_process().mask(output);
}

std::string hide_secrets(std::string_view text) {
  return Secrets::of_this_process().hide(text);
}

} // namespace assay
