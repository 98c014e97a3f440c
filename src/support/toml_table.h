// Reads TOML files strictly, with messages that name the file and the line. toml++ stays behind
// this header, as it is slow to compile.
#pragma once

#include "support/error.h"

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace assay {

/// Remembers which of its keys were asked for, so that it can reject the others.
class TomlTable {
public:
  using Words = std::vector<std::string>;

  static TomlTable parse(const std::string& file, std::string_view bytes);

  // Each leaves `value` alone if the key is absent.
  void read(const std::string& key, std::string& value);
  /// One string stands for a list of one.
  void read(const std::string& key, Words& values);
  /// Unlike `read`, it takes strings that are empty or blank.
  void read_texts(const std::string& key, Words& values);
  void read(const std::string& key, std::map<std::string, std::string>& values);
  void read(const std::string& key, std::uint64_t& value);
  void read(const std::string& key, bool& value);
  void read(const std::string& key, double& value);
  /// One number stands for a list of one.
  void read(const std::string& key, std::vector<std::uint64_t>& values);
  /// Unlike `read`, it takes 0, and has no upper limit.
  void read_count(const std::string& key, std::uint64_t& value);
  void read_choices(const std::string& key, Words& values, const Words& choices);

  /// `meaning` completes "… needs 'key': ".
  std::string require(const std::string& key, std::string_view meaning);
  std::string require_even_if_empty(const std::string& key, std::string_view meaning);
  std::string require_choice(const std::string& key, const Words& choices);
  /// Throws if the file's `version`, by default 1, is past `newest`.
  void check_version(std::uint64_t newest);

  std::optional<TomlTable> table(const std::string& key);
  /// Those that begin with `[[key]]`.
  std::vector<TomlTable> tables(const std::string& key);
  Words keys() const;
  void reject_other_keys() const;

  std::uint32_t line() const;
  /// "file:line"
  std::string place() const;
  /// At the key, or at the table if it has no such key.
  Error error(const std::string& message, const std::string& key = "") const;

private:
  struct State;
  explicit TomlTable(std::shared_ptr<State> state) : state_(std::move(state)) {}
  Error missing(const std::string& key, std::string_view meaning) const;

  std::shared_ptr<State> state_;
};

/// A TOML string on one line.
std::string toml_string(std::string_view text);
/// A TOML string that keeps code readable: over several lines if the code has several.
std::string toml_code(std::string_view code);

} // namespace assay
