// The grade of each kind of condition, and the reason that is given for it.
#include "inspect/grading.h"
#include "terms.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <tuple>

namespace assay::inspect {
namespace {

constexpr const char* exact = "strict: equality with an independent value";
constexpr const char* tight = "strict: a tight tolerance";
constexpr const char* predicate = "strict: a predicate's answer";
constexpr const char* own_operator = "strict: an operator's answer";
constexpr const char* relational = "relational: both sides come from the code under test";
constexpr const char* structural = "structural: it checks a size or a membership";
constexpr const char* rounded = "blurry: the value is rounded before it is compared";
constexpr const char* five_percent = "blurry: the tolerance is 5% of the value";
constexpr const char* one_value = "weak: it rules out only one value";
constexpr const char* one_sided = "weak: a one-sided bound";
constexpr const char* either = "weak: it accepts either of two outcomes";
constexpr const char* not_null = "vacuous: it says only that a pointer is not null";
constexpr const char* untested = "vacuous: its values never come from the code under test";
constexpr const char* itself = "vacuous: it compares a value with itself or its copy";
constexpr const char* always = "vacuous: it holds whatever the values are";

std::string grade(const Value& condition, bool truth = true) {
  const Graded graded = grade_condition(condition, truth);
  return fmt::format("{}: {}", name_of(graded.grade), graded.reason);
}

class Grading : public testing::Test {
protected:
  static void expect_either_way(const Value& one, const std::string& symbol, const Value& other,
                                const std::string& expected) {
    EXPECT_EQ(grade(op(one, symbol, other)), expected) << one->name << symbol << other->name;
    EXPECT_EQ(grade(op(other, symbol, one)), expected) << other->name << symbol << one->name;
  }
  std::string near(Number expected, Number tolerance) const {
    return grade(is_near(x, constant(expected), constant(tolerance)));
  }
  Value between(Number low, Number high) const {
    return op(op(x, ">", low), "&&", op(x, "<", high));
  }

  const Value x = computed();
  const Value y = computed();
  const Value five = constant(5);
};

TEST_F(Grading, AComparisonIsGradedAsTheOneThatMustHold) {
  for (const auto& [symbol, if_true, if_false] : {std::tuple("==", exact, one_value),
                                                  {"!=", one_value, exact},
                                                  {"<", one_sided, one_sided},
                                                  {"<=", one_sided, one_sided},
                                                  {">", one_sided, one_sided},
                                                  {">=", one_sided, one_sided}}) {
    EXPECT_EQ(grade(op(x, symbol, 5)), if_true) << symbol;
    EXPECT_EQ(grade(op(x, symbol, 5), false), if_false) << symbol;
    EXPECT_EQ(grade(negated(op(x, symbol, 5))), if_false) << symbol;
  }
}

TEST_F(Grading, TwoComputedSidesAreRelational) {
  EXPECT_EQ(grade(op(x, "==", y)), relational);
  EXPECT_EQ(grade(op(x, "<", y)), relational);
  expect_either_way(x, "==", unknown(Origin::outside), exact);
  expect_either_way(x, "<", unknown(Origin::outside), one_sided);
}

TEST_F(Grading, WhatTheTestMadeAloneIsVacuous) {
  EXPECT_EQ(grade(constant(1)), "vacuous: it asserts a constant");
  EXPECT_EQ(grade(share({Term::Kind::literal, "text"})), "vacuous: it asserts a constant");
  EXPECT_EQ(grade(arithmetic(five, "+", five)), "vacuous: it asserts a constant");
  EXPECT_EQ(grade(op(five, "==", 5)), untested);
  EXPECT_EQ(grade(unknown(Origin::test)), untested);
  EXPECT_EQ(grade(is_near(five, constant(6), x)), untested);
}

TEST_F(Grading, ATautologyIsVacuousAndSaysWhy) {
  EXPECT_EQ(grade(op(x, "==", x)), itself);
  for (const Term::Kind kind : {Term::Kind::read, Term::Kind::literal}) {
    const Term term{kind, "a", {}, Origin::outside};
    EXPECT_EQ(grade(op(share(term), "<=", share(term))), itself);
  }
  EXPECT_EQ(grade(op(call("f"), "==", call("f"))),
            "vacuous: it compares the same computation twice");
  EXPECT_EQ(grade(op(x, "||", negated(x))), always);
  EXPECT_EQ(grade(op(computed(signed_byte), "<", 128)), always);
  EXPECT_EQ(grade(op(computed(boolean), "<", 2)), always);
  const char* is_unsigned = "vacuous: it holds for every value of an unsigned type";
  EXPECT_EQ(grade(op(computed(unsigned_byte), ">=", 0)), is_unsigned);
  EXPECT_EQ(grade(op(constant(0), ">", computed(unsigned_byte)), false), is_unsigned);
}

TEST_F(Grading, SizesAndMembershipsAreStructural) {
  for (const char* name : {"size", "length", "count", "strlen", "distance", "capacity", "ssize",
                           "Size", "Length", "Count", "queue_size"}) {
    expect_either_way(call(name, {x}), "==", five, structural);
    EXPECT_EQ(grade(call(name, {x})), structural) << name;
  }
  for (const Value& end : {call("end"), call("cend"), share({Term::Kind::read, "npos"})}) {
    expect_either_way(x, "==", end, structural);
  }
  for (const char* name : {"find", "find_if", "rfind", "strstr", "strchr", "search", "count"}) {
    expect_either_way(call(name), "!=", y, structural);
  }
  for (const char* name :
       {"empty", "isEmpty", "is_empty", "IsEmpty", "contains", "Contains", "has_value",
        "starts_with", "ends_with", "is_sorted", "regex_search", "find"}) {
    EXPECT_EQ(grade(call(name)), structural) << name;
  }
  EXPECT_EQ(grade(has_structure(x)), structural);
}

TEST_F(Grading, OnlyACallOnOneObjectIsASize) {
  EXPECT_EQ(grade(op(call("padded_size", {x, y}), "==", 5)), exact);
  EXPECT_EQ(grade(op(call("area", {x}), "==", 5)), exact);
  EXPECT_EQ(grade(op(share({Term::Kind::read, "font_size", {x}, Origin::computed}), "==", 5)),
            exact);
}

TEST_F(Grading, RoundingBlursAnEquality) {
  const Value round = share(operation_term("round", {x}, floating));
  expect_either_way(round, "==", five, rounded);
  expect_either_way(arithmetic(round, "/", five), "==", five, rounded);
  expect_either_way(arithmetic(x, "/", five, signed_byte), "==", five, rounded);
  expect_either_way(arithmetic(x, "/", five), "==", five, exact);
  expect_either_way(arithmetic(x, "/", y, signed_byte), "==", five, exact);
  expect_either_way(x, "==", arithmetic(five, "/", five, signed_byte), exact);
}

TEST_F(Grading, AToleranceIsTightUpToOnePercentAndUselessFromAHundredTimes) {
  EXPECT_EQ(near(100, 1), tight);
  EXPECT_EQ(near(100, 1.00005L), tight);
  EXPECT_EQ(near(100, 1.0123L), "blurry: the tolerance is 1.01% of the value");
  EXPECT_EQ(near(-100, -5), five_percent);
  EXPECT_EQ(near(0, 0.05L), five_percent);
  EXPECT_THAT(near(1, 99.5L), testing::StartsWith("blurry"));
  EXPECT_EQ(near(1, 100), "vacuous: the tolerance is so wide that nearly any value passes");
  EXPECT_EQ(grade(is_near(constant(100), x, five)), five_percent);
  EXPECT_EQ(grade(is_relatively_near(x, constant(100), constant(0.05L))), five_percent);
  EXPECT_EQ(grade(is_relatively_near(x, y, constant(0.05L))), five_percent);
  EXPECT_EQ(grade(is_near(x, five, five), false), one_value);
}

TEST_F(Grading, AToleranceIsNoBetterThanWhatIsKnownOfIt) {
  EXPECT_EQ(grade(is_near(x, five, y)), "opaque: its tolerance is not known before it runs");
  EXPECT_EQ(grade(is_near(x, y, constant(0.001L))), relational);
  EXPECT_EQ(grade(is_near(x, y, constant(0.0011L))),
            "opaque: the value that its tolerance applies to is not known before it runs");
  EXPECT_EQ(grade(is_near(x, x, y)), itself);
}

TEST_F(Grading, ABoundOnAnAbsoluteDifferenceIsATolerance) {
  const Value distance = call("abs", {arithmetic(x, "-", constant(100))});
  EXPECT_EQ(grade(op(distance, "<", 5)), five_percent);
  EXPECT_EQ(grade(op(five, ">=", distance)), five_percent);
  EXPECT_EQ(grade(op(distance, ">", 5), false), five_percent);
  EXPECT_EQ(grade(op(distance, ">=", 5), false), five_percent);
  EXPECT_EQ(grade(op(distance, ">", 5)), one_sided);
  EXPECT_EQ(grade(op(call("fabs", {x}), "<", 0.05L)), five_percent);
  EXPECT_EQ(grade(op(call("abs", {x, y}), "<", 5)), one_sided);
  EXPECT_EQ(grade(op(call("area", {x}), "<", 5)), one_sided);
}

TEST_F(Grading, ApproxIsAsWeakAsItsWiderTolerance) {
  const auto with = [](const Value& inner, const char* name, Number number) {
    return call(name, {inner, constant(number)}, {}, Origin::test);
  };
  const Value approx = call("Approx", {constant(100)}, {}, Origin::test);
  expect_either_way(x, "==", approx, tight);
  expect_either_way(x, "==", call("operator\"\"_a", {five}), tight);
  expect_either_way(x, "==", with(approx, "epsilon", 0.05L), five_percent);
  expect_either_way(x, "==", with(approx, "margin", 5), five_percent);
  expect_either_way(x, "==", with(approx, "scale", 5), tight);
  expect_either_way(x, "==", with(with(approx, "epsilon", 0.05L), "margin", 1), five_percent);
  expect_either_way(x, "==", with(five, "margin", 5), exact);
  expect_either_way(x, "==", with(approx, "plus", 5), exact);
  expect_either_way(x, "==", with(five, "Approx", 5), exact);
  expect_either_way(x, "==", call("margin", {approx}, {}, Origin::test), exact);
}

TEST_F(Grading, TwoBoundsOnOneValueAreARange) {
  const char* ten_percent = "blurry: the range on either side is 10% of the value";
  EXPECT_EQ(grade(between(99, 101)), tight);
  EXPECT_EQ(grade(between(90, 110)), ten_percent);
  EXPECT_EQ(grade(between(-110, -90)), ten_percent);
  EXPECT_EQ(grade(between(-0.1L, 0.1L)), ten_percent);
  EXPECT_EQ(grade(between(-1000, 1002)),
            "blurry: the range on either side is 9.9e+03% of the value");
  EXPECT_EQ(grade(op(op(x, ">", 110), "||", op(x, "<", 90)), false), ten_percent);
  EXPECT_EQ(grade(op(op(x, ">", 90), "&&", op(y, "<", 110))), one_sided);
  EXPECT_EQ(grade(op(op(x, ">", 90), "&&", op(x, "<", y))), relational);
  EXPECT_EQ(grade(op(op(x, ">", y), "&&", op(x, "<", 110))), relational);
}

TEST_F(Grading, BothOfTwoConditionsAreAsStrongAsTheStronger) {
  const Values falling{op(x, "==", 5),         op(x, "==", y), has_structure(x),
                       is_near(x, five, five), op(y, "!=", 5), is_unclear(x, "why"),
                       computed(pointer)};
  for (std::size_t i = 1; i < falling.size(); ++i) {
    expect_either_way(falling[i - 1], "&&", falling[i], grade(falling[i - 1]));
  }
  EXPECT_EQ(grade(op(op(x, "==", 5), "&&", y)), exact) << "the first of two equals stands";
}

TEST_F(Grading, EitherOfTwoConditionsIsWeakUnlessOneCannotHold) {
  EXPECT_EQ(grade(op(op(x, "==", 5), "||", op(x, "==", 6))), either);
  EXPECT_EQ(grade(op(x, "&&", y), false), either);
  expect_either_way(constant(0), "||", op(x, "==", 5), exact);
}

TEST_F(Grading, SeesThroughComparisonsWithTrueAndFalse) {
  expect_either_way(op(x, "==", 5), "==", constant(1), exact);
  expect_either_way(op(x, "==", 5), "==", constant(0), one_value);
  expect_either_way(op(x, "==", 5), "!=", constant(0), exact);
  expect_either_way(op(x, "==", 5), "!=", constant(1), one_value);
  expect_either_way(computed(boolean), "==", y, relational);
}

TEST_F(Grading, SeesThroughStrcmpAndItsKin) {
  for (const char* name : {"strcmp", "strncmp", "strcasecmp", "wcscmp", "memcmp"}) {
    const Value order = call(name, {x, y});
    expect_either_way(order, "==", constant(0), relational);
    expect_either_way(order, "!=", constant(0), one_value);
    expect_either_way(order, "==", constant(1), exact);
    EXPECT_EQ(grade(order, false), relational);
    EXPECT_EQ(grade(order), one_value);
  }
  EXPECT_EQ(grade(call("strcmp", {x})), predicate);
}

TEST_F(Grading, NotNullIsVacuousAndNamesThePointer) {
  const Value address = computed(pointer);
  expect_either_way(address, "!=", constant(0), not_null);
  expect_either_way(address, "!=", y, one_value);
  EXPECT_EQ(grade(address), not_null);
  EXPECT_EQ(grade(address, false), predicate);
  EXPECT_EQ(grade_condition(address).not_null, address);
  EXPECT_EQ(grade_condition(x).not_null, nullptr);
}

TEST_F(Grading, NotNullOfALookUpIsAMembership) {
  expect_either_way(call("get", {five}, pointer), "!=", constant(0), structural);
  EXPECT_EQ(grade(call("lookup", {computed(own_class), five}, pointer)), structural);
  EXPECT_EQ(grade(call("get", {five}, boolean)), predicate);
  EXPECT_EQ(grade(call("get", {}, pointer)), not_null);
  EXPECT_EQ(grade(call("get", {computed(pointer)}, pointer)), not_null);
  EXPECT_EQ(grade(call("get", {unknown(Origin::outside, own_class)}, pointer)), not_null);
  EXPECT_EQ(grade(call("get", {five}, pointer, Origin::outside)), not_null);
  EXPECT_EQ(grade(call("make", {five}, pointer)), not_null);
}

TEST_F(Grading, ComparingObjectsThatTheTestMadeTestsTheirOperator) {
  const Value object = unknown(Origin::outside, own_class);
  expect_either_way(object, "!=", five, own_operator);
  expect_either_way(object, "<", five, own_operator);
  expect_either_way(object, "!=", x, one_value);
  expect_either_way(unknown(Origin::outside), "!=", five, one_value);
}

TEST_F(Grading, WhatIsUnclearIsOpaqueForItsOwnReason) {
  EXPECT_EQ(grade(is_unclear(five, "it is a riddle")), "opaque: it is a riddle");
}

} // namespace
} // namespace assay::inspect
