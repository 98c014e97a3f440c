// What the macros and the matchers of the test frameworks mean.
#include "inspect/framework_macros.h"
#include "inspect/matchers.h"
#include "support/text.h"
#include "terms.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <iterator>
#include <tuple>

namespace assay::inspect {
namespace {

struct Macros {
  const char* header;
  const char* names;
  Form form;
  const char* symbol = "";
  bool only_warns = false;
};

TEST(FrameworkMacros, HaveTheirForms) {
  const std::vector<Macros> table{
      {"gtest.h", "EXPECT_TRUE ASSERT_TRUE GTEST_EXPECT_TRUE", Form::holds},
      {"gtest.h", "EXPECT_FALSE", Form::does_not_hold},
      {"gtest.h", "EXPECT_EQ EXPECT_STREQ EXPECT_STRCASEEQ EXPECT_FLOAT_EQ EXPECT_DOUBLE_EQ",
       Form::compares, "=="},
      {"gtest.h", "EXPECT_NE EXPECT_STRNE EXPECT_STRCASENE", Form::compares, "!="},
      {"gtest.h", "EXPECT_LT", Form::compares, "<"},
      {"gtest.h", "EXPECT_LE", Form::compares, "<="},
      {"gtest.h", "EXPECT_GT", Form::compares, ">"},
      {"gtest.h", "EXPECT_GE", Form::compares, ">="},
      {"gtest.h", "EXPECT_NEAR", Form::near},
      {"gtest.h", "EXPECT_PRED2 ASSERT_PRED_FORMAT1", Form::predicate},
      {"gtest.h",
       "EXPECT_THROW EXPECT_ANY_THROW EXPECT_DEBUG_DEATH EXPECT_EXIT EXPECT_NONFATAL_FAILURE",
       Form::throws},
      {"gtest.h", "EXPECT_NO_THROW", Form::does_not_throw},
      {"gtest.h", "TEST TEST_F TEST_P TYPED_TEST TYPED_TEST_P", Form::test},
      {"gtest.h", "FAIL GTEST_FAIL_AT ADD_FAILURE ADD_FAILURE_AT", Form::fails},
      {"gtest.h", "SUCCEED", Form::succeeds},
      {"gtest.h", "GTEST_SKIP", Form::skips},
      {"gmock-matchers.h", "EXPECT_THAT", Form::matches},
      {"gmock-spec-builders.h", "EXPECT_CALL", Form::expects_call},
      {"catch.hpp", "CHECK REQUIRE CATCH_CHECK", Form::holds},
      {"catch.hpp", "CHECK_NOFAIL", Form::holds, "", true},
      {"catch.hpp", "REQUIRE_THROWS_AS", Form::throws},
      {"catch.hpp", "REQUIRE_NOTHROW", Form::does_not_throw},
      {"catch.hpp",
       "TEST_CASE TEST_CASE_METHOD SCENARIO TEST_CASE_PERSISTENT_FIXTURE TEMPLATE_LIST_TEST_CASE",
       Form::test},
      {"catch.hpp", "FAIL FAIL_CHECK", Form::fails},
      {"catch.hpp", "STATIC_REQUIRE STATIC_CHECK_FALSE", Form::compile_time},
      {"catch.hpp", "SUCCEED", Form::succeeds},
      {"catch.hpp", "SKIP", Form::skips},
      {"doctest.h", "DOCTEST_CHECK FAST_CHECK_UNARY CHECK_MESSAGE", Form::holds},
      {"doctest.h", "CHECK_UNARY_FALSE CHECK_FALSE_MESSAGE", Form::does_not_hold},
      {"doctest.h", "WARN_EQ", Form::compares, "==", true},
      {"doctest.h",
       "TEST_CASE_FIXTURE TEST_CASE_CLASS TEST_CASE_TEMPLATE TEST_CASE_TEMPLATE_DEFINE",
       Form::test},
      {"check.h", "ck_assert ck_assert_msg fail_unless ck_assert_ptr_nonnull", Form::holds},
      {"check.h", "ck_assert_int_eq ck_assert_str_eq ck_assert_mem_eq", Form::compares, "=="},
      {"check.h", "ck_assert_double_eq_tol", Form::near},
      {"CUnit.h", "CU_ASSERT_EQUAL_FATAL CU_ASSERT_NSTRING_EQUAL", Form::compares, "=="},
      {"CUnit.h", "CU_ASSERT_STRING_NOT_EQUAL", Form::compares, "!="},
      {"UtestMacros.h", "LONGS_EQUAL STRCMP_EQUAL_TEXT CHECK_EQUAL", Form::compares, "=="},
      {"criterion/assert.h", "cr_assert_eq cr_expect_str_eq", Form::compares, "=="},
      {"criterion/assert.h", "cr_assert_leq", Form::compares, "<="},
      {"criterion/criterion.h", "Test", Form::test, "/"},
      {"qtestcase.h", "QCOMPARE QTRY_COMPARE", Form::compares, "=="},
      {"doctest.h", "ADD_FAIL_AT ADD_FAIL_CHECK_AT", Form::fails}};
  for (const Macros& row : table) {
    for (const std::string_view name : split(row.names, ' ')) {
      SCOPED_TRACE(name);
      const std::optional<FrameworkMacro> macro = framework_macro(name, row.header, true);
      ASSERT_TRUE(macro);
      EXPECT_EQ(macro->form, row.form);
      EXPECT_EQ(macro->symbol, row.symbol);
      EXPECT_EQ(macro->only_warns, row.only_warns);
      EXPECT_FALSE(macro->is_plain_assert);
    }
  }
}

TEST(FrameworkMacros, AreKnownOnlyInTheirOwnHeadersButForAssert) {
  for (const auto& [name, header] : {std::pair("CHECK", "logging.h"),
                                     {"EXPECT_EQ", "catch.hpp"},
                                     {"CHECK", "gtest.h"},
                                     {"fail_unless", "check.h"},
                                     {"EXPECT_THROW_", "gtest.h"},
                                     {"WARN", "catch.hpp"},
                                     {"CHECKED_IF", "catch.hpp"}}) {
    EXPECT_FALSE(framework_macro(name, header, false)) << name << " in " << header;
  }
  EXPECT_TRUE(framework_macro("assert", "mine.h", false).value().is_plain_assert);
}

Value matcher(std::string_view name, Values operands = {}, Term::Kind kind = Term::Kind::call) {
  return share({kind, std::string(name), std::move(operands), Origin::test, {.is_matcher = true}});
}

/// In prefix notation. A value of the code under test that has no name is a `part`.
std::string spelled(const Value& value) {
  if (value->kind == Term::Kind::literal) {
    return fmt::format("{}", static_cast<int>(*value->number));
  }
  if (value->operands.empty()) {
    return value->name.empty() && value->origin == Origin::computed ? "part" : value->name;
  }
  std::vector<std::string> operands;
  std::ranges::transform(value->operands, std::back_inserter(operands), spelled);
  return fmt::format("{}({})", value->name, join(operands, ", "));
}

std::string condition(const Value& wanted) {
  return spelled(condition_of_matcher(call("x"), wanted));
}

TEST(Matchers, BecomeConditions) {
  const Value one = constant(1);
  const Value two = constant(2);
  const Value anything = matcher("_", {}, Term::Kind::read);
  const std::vector<std::tuple<const char*, Values, const char*>> table{
      {"_ A An", {}, "==(x, x)"},
      {"IsNull", {}, "==(x, 0)"},
      {"NotNull", {}, "!=(x, 0)"},
      {"IsTrue IsNan IsNaN", {}, "x"},
      {"IsFalse", {}, "!(x)"},
      {"IsEmpty ElementsAre", {}, "has(x)"},
      {"SizeIs Contains HasSubstr StartsWith EndsWith ContainsRegex MatchesRegex Matches "
       "IsSubsetOf IsSupersetOf ContainsSubstring VectorContains BeginEndDistanceIs AnyMatch",
       {one},
       "has(x)"},
      {"Eq StrEq StrCaseEq TypedEq DoubleEq FloatEq ContainerEq ElementsAreArray "
       "UnorderedElementsAreArray Equals RangeEquals UnorderedEquals WithinULP Ref "
       "UnorderedRangeEquals Approx NanSensitiveDoubleEq NanSensitiveFloatEq",
       {one},
       "==(x, 1)"},
      {"Ne StrNe StrCaseNe", {one}, "!=(x, 1)"},
      {"Lt", {one}, "<(x, 1)"},
      {"Le", {one}, "<=(x, 1)"},
      {"Gt", {one}, ">(x, 1)"},
      {"Ge", {one}, ">=(x, 1)"},
      {"WithinRel", {one}, "relatively near(x, 1, 0)"},
      {"WithinRel", {one, two}, "relatively near(x, 1, 2)"},
      {"DoubleNear FloatNear NanSensitiveDoubleNear WithinAbs", {one, two}, "near(x, 1, 2)"},
      {"Not", {one}, "!(==(x, 1))"},
      {"AllOf", {one, two, one}, "&&(&&(==(x, 1), ==(x, 2)), ==(x, 1))"},
      {"AnyOf", {one, two}, "||(==(x, 1), ==(x, 2))"},
      {"Pointee Optional Field Property Each Key ResultOf VariantWith WhenSorted AllMatch",
       {one, two},
       "==(part, 2)"},
      {"ElementsAre UnorderedElementsAre Pair FieldsAre", {anything, one, two}, "==(part, 1)"},
      {"ElementsAre", {anything, anything}, "has(x)"},
      {"WithinAbs", {one}, "unclear(x, what the matcher WithinAbs accepts is not known)"},
      {"Eq", {}, "unclear(x, what the matcher Eq accepts is not known)"},
      {"Not", {}, "unclear(x, what the matcher Not accepts is not known)"}};
  for (const auto& [names, operands, expected] : table) {
    for (const std::string_view name : split(names, ' ')) {
      EXPECT_EQ(condition(matcher(name, operands)), expected) << name;
    }
  }
}

TEST(Matchers, CanBeJoinedByOperators) {
  const Values both{constant(1), constant(2)};
  EXPECT_EQ(condition(matcher("!", {constant(1)}, Term::Kind::operation)), "!(==(x, 1))");
  EXPECT_EQ(condition(matcher("&&", both, Term::Kind::operation)), "&&(==(x, 1), ==(x, 2))");
  EXPECT_EQ(condition(matcher("||", both, Term::Kind::operation)), "||(==(x, 1), ==(x, 2))");
}

TEST(Matchers, ThatAreUnknownAreNamedIfTheyHaveAName) {
  EXPECT_EQ(condition(matcher("IsEven", {}, Term::Kind::construction)),
            "unclear(x, what the matcher IsEven accepts is not known)");
  EXPECT_EQ(condition(matcher("3", {}, Term::Kind::read)),
            "unclear(x, what its matcher accepts is not known)");
}

TEST(UnityMacros, HaveTheirOperandsInUnitysOrder) {
  const auto macro = [](const char* name) {
    return framework_macro(name, "unity.h", false).value_or(FrameworkMacro{Form::test});
  };
  EXPECT_EQ(macro("TEST_ASSERT_EQUAL_STRING_MESSAGE").symbol, "==");
  EXPECT_EQ(macro("TEST_ASSERT_GREATER_OR_EQUAL_INT").symbol, "<=");
  EXPECT_EQ(macro("TEST_ASSERT_FLOAT_WITHIN").arguments, (std::vector<unsigned>{1, 2, 0}));
  EXPECT_EQ(macro("TEST_ASSERT_NOT_NULL").form, Form::holds);
  EXPECT_EQ(macro("TEST_ASSERT_NULL").form, Form::does_not_hold);
  EXPECT_FALSE(framework_macro("UNITY_TEST_ASSERT", "unity_internals.h", false));
}

} // namespace
} // namespace assay::inspect
