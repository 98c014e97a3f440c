// The macros of the test frameworks, by name.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace assay::inspect {

enum class Form {
  holds, ///< Its condition is true.
  does_not_hold,
  compares, ///< Its two operands, by `symbol`.
  near,
  near_in_percent,
  in_range, ///< Its first operand lies between the other two.
  matches,
  predicate, ///< Its first operand accepts the others.
  throws,    ///< Or dies.
  does_not_throw,
  expects_call,
  expects_argument, ///< Of a later call of a mock.
  compile_time,     ///< The compiler checks it.
  fails,
  succeeds,
  skips,
  test, ///< It begins a test case. Its operands, joined by `symbol`, are its name.
};

struct FrameworkMacro {
  Form form = Form::holds;
  std::string symbol;
  /// Which of its arguments are the operands, in the order of its form. If empty, all are.
  std::vector<unsigned> arguments;
  bool only_warns = false;
  bool is_plain_assert = false;
};

/// `path` is that of the header that defines the macro. A project's own
/// `CHECK` is not a framework's, and is followed as the code that it expands to.
std::optional<FrameworkMacro> framework_macro(std::string_view name,
                                              const std::filesystem::path& path, bool is_installed);

} // namespace assay::inspect
