// How each test framework spells a test. The entries are formats for fmt.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace assay::witness {

struct Dialect {
  std::string name;
  std::string includes;
  std::string head;     ///< Of a suite and a name.
  std::string selector; ///< With names and separators after it, the argument that runs those tests.
  std::string separator;
  std::string main; ///< Empty if `includes` brings one.
  std::vector<std::string> libraries;

  std::string equal;
  std::string equal_c_string;
  std::string near_double;
  std::string near_float;
  std::string is_true;
  std::string is_false;
  std::string require; ///< It ends the test if it fails.
  std::string require_equal;
  std::string throws;
  std::string throws_any;
  std::string throws_message; ///< Of the call, the type and the message.
  std::string does_not_throw;

  std::string null = "nullptr";
  std::string standard = "std::"; ///< Before a function of the C library.
  std::string discard = "static_cast<void>";

  bool is_c() const { return name == "c"; }
};

/// "googletest", "catch2", "doctest", and "c" for plain C with a `main`.
const std::vector<std::string>& dialect_names();

/// That of the framework whose header the text includes, with that very header. Nothing if it
/// includes none.
std::optional<Dialect> dialect_used_in(std::string_view text);
Dialect dialect_named(const std::string& name);

} // namespace assay::witness
