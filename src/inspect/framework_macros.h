// The macros of the test frameworks, by name.
#pragma once

#include <optional>
#include <string>

namespace assay::inspect {

enum class Form {
  holds, ///< Its condition is true.
  does_not_hold,
  compares, ///< Its two operands, by `symbol`.
  near,
  matches,
  predicate, ///< Its first operand accepts the others.
  throws,    ///< Or dies.
  does_not_throw,
  expects_call,
  compile_time, ///< The compiler checks it.
  fails,
  succeeds,
  skips,
  test, ///< It begins a test case.
};

struct FrameworkMacro {
  Form form = Form::holds;
  std::string symbol;
  bool only_warns = false;
  bool is_plain_assert = false;
};

/// `header` is the name, without folders, of the file that defines the macro. A project's own
/// `CHECK` is not a framework's, and is followed as the code that it expands to.
std::optional<FrameworkMacro> framework_macro(std::string_view name, std::string_view header);

} // namespace assay::inspect
