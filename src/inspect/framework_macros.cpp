#include "inspect/framework_macros.h"

#include "support/glob.h"
#include "support/text.h"

#include <map>
#include <vector>

namespace assay::inspect {
namespace {

struct Row {
  std::vector<std::string> names; ///< Globs.
  Form form;
  std::string symbol;
  std::vector<unsigned> arguments;
};

std::optional<FrameworkMacro> look_up(const std::vector<Row>& rows, std::string_view name) {
  for (const Row& row : rows) {
    if (any_name_matches(row.names, name)) {
      return FrameworkMacro{row.form, row.symbol, row.arguments};
    }
  }
  return std::nullopt;
}

bool take_prefix(std::string_view& name, std::string_view prefix) {
  const bool has_it = name.starts_with(prefix);
  name.remove_prefix(has_it ? prefix.size() : 0);
  return has_it;
}

void take_suffix(std::string_view& name, std::string_view suffix) {
  name.remove_suffix(name.ends_with(suffix) ? suffix.size() : 0);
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

/// Unity puts the expected value, or the threshold, first.
std::optional<FrameworkMacro> of_unity(std::string_view name) {
  static const std::vector<Row> rows{
      {{"TEST_FAIL"}, Form::fails},
      {{"TEST_IGNORE"}, Form::skips},
      {{"TEST_ASSERT", "*_TRUE", "*_NOT_NULL", "*_NOT_EMPTY", "*_IS_*"}, Form::holds},
      {{"*_FALSE", "*_UNLESS", "*_NULL", "*_EMPTY"}, Form::does_not_hold},
      {{"*_NOT_WITHIN", "*_BITS"}, Form::compares, "==", {1, 2}},
      {{"*_WITHIN"}, Form::near, "", {1, 2, 0}},
      {{"*_NOT_EQUAL*"}, Form::compares, "!=", {0, 1}},
      {{"*_GREATER_THAN*"}, Form::compares, "<", {0, 1}},
      {{"*_GREATER_OR_EQUAL*"}, Form::compares, "<=", {0, 1}},
      {{"*_LESS_THAN*"}, Form::compares, ">", {0, 1}},
      {{"*_LESS_OR_EQUAL*"}, Form::compares, ">=", {0, 1}},
      {{"*_EQUAL*", "*_BIT*"}, Form::compares, "==", {0, 1}}};
  if (name == "TEST") { // Of its fixtures.
    return FrameworkMacro{Form::test, ".", {0, 1}};
  }
  take_suffix(name, "_MESSAGE");
  return name.starts_with("TEST_") ? look_up(rows, name) : std::nullopt;
}

std::optional<FrameworkMacro> of_cmocka(std::string_view name) {
  static const std::vector<Row> rows{
      {{"fail", "fail_msg"}, Form::fails},
      {{"skip"}, Form::skips},
      {{"assert_true", "assert_non_null", "assert_return_code", "assert_*in_set"}, Form::holds},
      {{"assert_false", "assert_null"}, Form::does_not_hold},
      {{"assert_*not_equal", "assert_*not_in_range"}, Form::compares, "!=", {0, 1}},
      {{"assert_float_equal", "assert_double_equal"}, Form::near, "", {0, 1, 2}},
      {{"assert_*_equal"}, Form::compares, "==", {0, 1}},
      {{"assert_*in_range"}, Form::in_range, "", {0, 1, 2}},
      {{"expect_assert_failure"}, Form::throws},
      {{"expect_*"}, Form::expects_argument}};
  return look_up(rows, name);
}

std::optional<FrameworkMacro> of_check(std::string_view name) {
  static const std::vector<Row> rows{
      {{"START_TEST"}, Form::test, "", {0}},
      {{"fail", "ck_abort*"}, Form::fails},
      {{"fail_unless", "ck_assert", "ck_assert_msg", "ck_*_nonnull", "ck_*nan", "ck_*finite"},
       Form::holds},
      {{"fail_if", "ck_*_null"}, Form::does_not_hold},
      {{"ck_*_eq_tol"}, Form::near, "", {0, 1, 2}},
      {{"ck_*_eq"}, Form::compares, "==", {0, 1}},
      {{"ck_*_ne*"}, Form::compares, "!=", {0, 1}},
      {{"ck_*_lt"}, Form::compares, "<", {0, 1}},
      {{"ck_*_le*"}, Form::compares, "<=", {0, 1}},
      {{"ck_*_gt"}, Form::compares, ">", {0, 1}},
      {{"ck_*_ge*"}, Form::compares, ">=", {0, 1}}};
  return look_up(rows, name);
}

std::optional<FrameworkMacro> of_cunit(std::string_view name) {
  static const std::vector<Row> rows{
      {{"CU_FAIL"}, Form::fails},
      {{"CU_PASS"}, Form::succeeds},
      {{"CU_ASSERT", "CU_TEST", "CU_*_TRUE", "CU_*_NOT_NULL"}, Form::holds},
      {{"CU_*_FALSE", "CU_*_NULL"}, Form::does_not_hold},
      {{"CU_*_NOT_EQUAL"}, Form::compares, "!=", {0, 1}},
      {{"CU_*_DOUBLE_EQUAL"}, Form::near},
      {{"CU_*_EQUAL"}, Form::compares, "==", {0, 1}}};
  take_suffix(name, "_FATAL");
  return look_up(rows, name);
}

std::optional<FrameworkMacro> of_cpputest(std::string_view name) {
  static const std::vector<Row> rows{
      {{"TEST"}, Form::test, ".", {0, 1}},
      {{"FAIL", "FAIL_TEST"}, Form::fails},
      {{"CHECK", "CHECK_TRUE"}, Form::holds},
      {{"CHECK_FALSE"}, Form::does_not_hold},
      {{"CHECK_THROWS"}, Form::throws},
      {{"CHECK_COMPARE", "*_CONTAINS"}, Form::predicate},
      {{"DOUBLES_EQUAL"}, Form::near, "", {1, 0, 2}},
      {{"*_EQUAL", "ENUMS_EQUAL_INT"}, Form::compares, "==", {0, 1}}};
  take_suffix(name, "_TEXT");
  return look_up(rows, name);
}

std::optional<FrameworkMacro> of_criterion(std::string_view name) {
  static const std::vector<Row> whole{{{"Test"}, Form::test, "/", {0, 1}},
                                      {{"cr_fail", "cr_fatal"}, Form::fails},
                                      {{"cr_skip*"}, Form::skips}};
  static const std::vector<Row> suffixes{{{"_fail"}, Form::fails},
                                         {{"", "_not_null", "*empty"}, Form::holds},
                                         {{"_not", "_null"}, Form::does_not_hold},
                                         {{"_no*_throw"}, Form::does_not_throw},
                                         {{"*_throw"}, Form::throws},
                                         {{"_float_eq"}, Form::near, "", {0, 1, 2}},
                                         {{"*_eq*"}, Form::compares, "==", {0, 1}},
                                         {{"*_neq*"}, Form::compares, "!=", {0, 1}},
                                         {{"*_lt*"}, Form::compares, "<", {0, 1}},
                                         {{"*_leq*"}, Form::compares, "<=", {0, 1}},
                                         {{"*_gt*"}, Form::compares, ">", {0, 1}},
                                         {{"*_geq*"}, Form::compares, ">=", {0, 1}}};
  const bool checks = take_prefix(name, "cr_assert") || take_prefix(name, "cr_expect");
  return look_up(checks ? suffixes : whole, name);
}

std::optional<FrameworkMacro> of_qt(std::string_view name) {
  static const std::vector<Row> rows{
      {{"QFAIL"}, Form::fails},
      {{"QSKIP"}, Form::skips},
      {{"QVERIFY_THROWS_NO_*"}, Form::does_not_throw},
      {{"QVERIFY_*THROW*"}, Form::throws},
      {{"QVERIFY*", "QTRY_VERIFY*"}, Form::holds},
      {{"Q*COMPARE_NE*"}, Form::compares, "!=", {0, 1}},
      {{"Q*COMPARE_L*"}, Form::compares, "<=", {0, 1}},
      {{"Q*COMPARE_G*"}, Form::compares, ">=", {0, 1}},
      {{"QCOMPARE*", "QTRY_COMPARE*"}, Form::compares, "==", {0, 1}}};
  return look_up(rows, name);
}

std::optional<FrameworkMacro> of_boost(std::string_view name) {
  static const std::vector<Row> whole{
      {{"AUTO_TEST_CASE", "FIXTURE_TEST_CASE", "*_TEST_CASE_TEMPLATE", "DATA_TEST_CASE*"},
       Form::test},
      {{"FAIL", "ERROR"}, Form::fails}};
  static const std::vector<Row> suffixes{{{"_EQUAL"}, Form::compares, "=="},
                                         {{"_EQUAL_COLLECTIONS"}, Form::compares, "==", {0, 2}},
                                         {{"_CLOSE"}, Form::near_in_percent},
                                         {{"_EXCEPTION"}, Form::throws}};
  if (name == "TEST" || name == "TEST_CHECK" || name == "TEST_REQUIRE") {
    return FrameworkMacro{Form::holds};
  }
  const bool warns = take_prefix(name, "WARN");
  if (!warns && !take_prefix(name, "CHECK") && !take_prefix(name, "REQUIRE")) {
    return look_up(whole, name);
  }
  std::optional<FrameworkMacro> macro = look_up(suffixes, name);
  macro = macro ? macro : by_suffix(name);
  return FrameworkMacro{.form = macro ? macro->form : Form::predicate,
                        .symbol = macro ? macro->symbol : "",
                        .arguments = macro ? macro->arguments : std::vector<unsigned>(),
                        .only_warns = warns};
}

} // namespace

std::optional<FrameworkMacro>
framework_macro(std::string_view name, const std::filesystem::path& path, bool is_installed) {
  const std::string header = path.filename();
  if (name == "assert") {
    return FrameworkMacro{.is_plain_assert = true};
  }
  if (header.starts_with("gtest") || header.starts_with("gmock")) {
    return of_google(name);
  }
  if (header.starts_with("catch") || header.starts_with("doctest")) {
    return of_catch_or_doctest(name, header.starts_with("doctest"));
  }
  if (header.starts_with("unity")) {
    return of_unity(name);
  }
  // Many projects have a check.h of their own, with a `fail_unless` that works otherwise.
  if (header == "check.h" && !is_installed && name.starts_with("fail")) {
    return std::nullopt;
  }
  static const std::map<std::string_view, decltype(&of_check)> by_header{
      {"cmocka.h", of_cmocka},
      {"check.h", of_check},
      {"CUnit.h", of_cunit},
      {"UtestMacros.h", of_cpputest},
      {"qtestcase.h", of_qt}};
  if (const auto framework = by_header.find(header); framework != by_header.end()) {
    return framework->second(name);
  }
  if (contains(path.native(), "criterion/")) {
    return of_criterion(name);
  }
  const bool is_of_boost_test =
      header == "interface.hpp" || header == "unit_test_suite.hpp" || header == "test_case.hpp";
  return is_of_boost_test && take_prefix(name, "BOOST_") ? of_boost(name) : std::nullopt;
}

} // namespace assay::inspect
