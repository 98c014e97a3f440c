#include "inspect/framework_macros.h"

#include "support/glob.h"

#include <vector>

namespace assay::inspect {
namespace {

struct Row {
  std::vector<std::string> names; ///< Globs.
  Form form;
  std::string symbol;
};

std::optional<FrameworkMacro> look_up(const std::vector<Row>& rows, std::string_view name) {
  for (const Row& row : rows) {
    if (any_name_matches(row.names, name)) {
      return FrameworkMacro{row.form, row.symbol};
    }
  }
  return std::nullopt;
}

bool take_prefix(std::string_view& name, std::string_view prefix) {
  const bool has_it = name.starts_with(prefix);
  name.remove_prefix(has_it ? prefix.size() : 0);
  return has_it;
}

/// What follows `EXPECT`, `ASSERT`, `CHECK`, `REQUIRE` or `WARN`. No two frameworks disagree.
std::optional<FrameworkMacro> by_suffix(std::string_view suffix) {
  static const std::vector<Row> rows{
      {{"", "_TRUE", "_UNARY", "_MESSAGE", "_NOFAIL"}, Form::holds},
      {{"_FALSE", "_UNARY_FALSE", "_FALSE_MESSAGE"}, Form::does_not_hold},
      {{"_EQ", "_STREQ", "_STRCASEEQ", "_FLOAT_EQ", "_DOUBLE_EQ"}, Form::compares, "=="},
      {{"_NE", "_STRNE", "_STRCASENE"}, Form::compares, "!="},
      {{"_LT"}, Form::compares, "<"},
      {{"_LE"}, Form::compares, "<="},
      {{"_GT"}, Form::compares, ">"},
      {{"_GE"}, Form::compares, ">="},
      {{"_NEAR"}, Form::near},
      {{"_THAT"}, Form::matches},
      {{"_PRED?", "_PRED_FORMAT?"}, Form::predicate},
      {{"_THROW*", "_ANY_THROW", "*_DEATH*", "_EXIT", "*FATAL_FAILURE*"}, Form::throws},
      {{"_NO_THROW", "_NOTHROW*"}, Form::does_not_throw},
      {{"_CALL"}, Form::expects_call}};
  return look_up(rows, suffix);
}

std::optional<FrameworkMacro> of_google(std::string_view name) {
  static const std::vector<Row> rows{
      {{"TEST", "TEST_F", "TEST_P", "TYPED_TEST", "TYPED_TEST_P"}, Form::test},
      {{"FAIL", "FAIL_AT", "ADD_FAILURE", "ADD_FAILURE_AT"}, Form::fails},
      {{"SUCCEED"}, Form::succeeds},
      {{"SKIP"}, Form::skips}};
  take_prefix(name, "GTEST_");
  if (name.ends_with('_')) { // Its own inner macros.
    return std::nullopt;
  }
  return take_prefix(name, "EXPECT") || take_prefix(name, "ASSERT") ? by_suffix(name)
                                                                    : look_up(rows, name);
}

std::optional<FrameworkMacro> of_catch_or_doctest(std::string_view name, bool is_doctest) {
  static const std::vector<Row> rows{
      {{"TEST_CASE", "TEST_CASE_METHOD", "TEST_CASE_FIXTURE", "TEST_CASE_CLASS", "SCENARIO*",
        "TEST_CASE_PERSISTENT_FIXTURE", "TEMPLATE_*TEST_CASE*", "TEST_CASE_TEMPLATE",
        "TEST_CASE_TEMPLATE_DEFINE"},
       Form::test},
      {{"FAIL", "FAIL_CHECK", "ADD_FAIL_AT", "ADD_FAIL_CHECK_AT"}, Form::fails},
      {{"STATIC_REQUIRE*", "STATIC_CHECK*"}, Form::compile_time},
      {{"SUCCEED"}, Form::succeeds},
      {{"SKIP"}, Form::skips}};
  take_prefix(name, is_doctest ? "DOCTEST_" : "CATCH_");
  take_prefix(name, "FAST_");
  const bool warns = is_doctest && take_prefix(name, "WARN"); // Catch2's WARN only prints.
  if (!warns && !take_prefix(name, "REQUIRE") && !take_prefix(name, "CHECK")) {
    return look_up(rows, name);
  }
  std::optional<FrameworkMacro> macro = by_suffix(name);
  if (macro) {
    macro->only_warns = warns || name == "_NOFAIL";
  }
  return macro;
}

} // namespace

std::optional<FrameworkMacro> framework_macro(std::string_view name, std::string_view header) {
  if (name == "assert") {
    return FrameworkMacro{.is_plain_assert = true};
  }
  if (header.starts_with("gtest") || header.starts_with("gmock")) {
    return of_google(name);
  }
  if (header.starts_with("catch") || header.starts_with("doctest")) {
    return of_catch_or_doctest(name, header.starts_with("doctest"));
  }
  return std::nullopt;
}

} // namespace assay::inspect
