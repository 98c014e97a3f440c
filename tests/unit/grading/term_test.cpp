// Terms: their numbers, their sameness, and the conditions on them that always hold.
#include "inspect/tautology.h"
#include "inspect/term.h"
#include "terms.h"

#include <gmock/gmock.h>

#include <array>
#include <map>

namespace assay::inspect {
namespace {

Value during(std::uint32_t began, std::uint32_t ended, const Value& value) {
  Term term = *value;
  term.began = began;
  term.ended = ended;
  return share(term);
}

Value of_kind(Term::Kind kind, const std::string& name, TypeFacts type = {}) {
  return share({kind, name, {}, Origin::outside, type});
}

TEST(Fold, KnowsEachBinaryOperator) {
  // For 0 and 2, for 2 and 2, and for 6 and 2.
  const std::map<std::string, std::array<Number, 3>> results{
      {"==", {0, 1, 0}}, {"!=", {1, 0, 1}}, {"<", {1, 0, 0}},  {"<=", {1, 1, 0}},
      {">", {0, 0, 1}},  {">=", {0, 1, 1}}, {"&&", {0, 1, 1}}, {"||", {1, 1, 1}},
      {"+", {2, 4, 8}},  {"-", {-2, 0, 4}}, {"*", {0, 4, 12}}, {"/", {0, 1, 3}}};
  for (const auto& [symbol, expected] : results) {
    EXPECT_EQ(fold(symbol, {0, 2}), expected[0]) << symbol;
    EXPECT_EQ(fold(symbol, {2, 2}), expected[1]) << symbol;
    EXPECT_EQ(fold(symbol, {6, 2}), expected[2]) << symbol;
  }
}

TEST(Fold, KnowsNegationsAndRefusesTheRest) {
  EXPECT_EQ(fold("-", {3}), -3);
  EXPECT_EQ(fold("!", {3}), 0);
  EXPECT_EQ(fold("!", {0}), 1);
  EXPECT_EQ(fold("+", {3, 0}), 3);
  EXPECT_FALSE(fold("/", {3, 0}));
  EXPECT_FALSE(fold("%", {3, 2}));
  EXPECT_FALSE(fold("*", {3}));
  EXPECT_FALSE(fold("+", {1, 2, 3}));
}

TEST(Operation, HasANumberIfItsOperandsDoAndItFitsItsType) {
  const auto number = [](Number left, const char* symbol, Number right, TypeFacts type) {
    return arithmetic(constant(left), symbol, constant(right), type)->number;
  };
  EXPECT_EQ(number(7, "/", 2, floating), 3.5);
  EXPECT_EQ(number(-7, "/", 2, signed_byte), -3);
  EXPECT_EQ(number(1, "-", 1, unsigned_byte), 0);
  EXPECT_EQ(number(254, "+", 1, unsigned_byte), 255);
  EXPECT_FALSE(number(0, "-", 1, unsigned_byte));
  EXPECT_FALSE(number(255, "+", 1, unsigned_byte));
  EXPECT_FALSE(arithmetic(computed(), "-", constant(1))->number);
}

TEST(Operation, HasTheHighestOriginOfItsOperands) {
  const Value object = unknown(Origin::test, own_class);
  EXPECT_EQ(op(constant(1), "<", 2)->origin, Origin::test);
  EXPECT_EQ(op(computed(own_class), "<", 2)->origin, Origin::computed);
  EXPECT_EQ(op(object, "<", 2)->origin, Origin::outside) << "its class defines the comparison";
  EXPECT_EQ(op(object, "&&", 2)->origin, Origin::test);
}

TEST(Term, IsKnownByItsKindAndItsName) {
  EXPECT_TRUE(call("f")->is_named({"g", "f"}));
  EXPECT_TRUE(of_kind(Term::Kind::construction, "f")->is_named({"f"}));
  EXPECT_FALSE(of_kind(Term::Kind::read, "f")->is_named({"f"}));
  EXPECT_FALSE(call("f")->is_named({"g"}));
  EXPECT_FALSE(call("!", {computed()})->is_operation("!", 1));
  EXPECT_FALSE(negated(computed())->is_operation("!"));
}

TEST(Sameness, NeedsTheSameShape) {
  const Value x = computed();
  EXPECT_TRUE(are_same(call("f", {x}), call("f", {x})));
  EXPECT_TRUE(are_same(constant(2), arithmetic(constant(1), "+", constant(1))));
  EXPECT_FALSE(are_same(constant(2), constant(3)));
  EXPECT_FALSE(are_same(x, computed()));
  EXPECT_FALSE(are_same(call("f"), call("g")));
  EXPECT_FALSE(are_same(call("f"), of_kind(Term::Kind::read, "f")));
  EXPECT_FALSE(are_same(call("f", {x}), call("f", {x, x})));
  EXPECT_FALSE(are_same(call("f", {x}), call("f", {computed()})));
  Term overload = *call("f");
  overload.callee = &overload;
  EXPECT_FALSE(are_same(call("f"), share(overload)));
}

TEST(Sameness, EndsWithAnEffectInBetween) {
  const Value f = call("f");
  EXPECT_TRUE(are_same(during(1, 2, f), during(2, 3, f)));
  EXPECT_TRUE(are_same(during(2, 3, f), during(1, 2, f)));
  EXPECT_FALSE(are_same(during(1, 2, f), during(3, 4, f)));
  for (const Value& lasting :
       {call("f", {}, {}, Origin::test), of_kind(Term::Kind::literal, "a")}) {
    EXPECT_TRUE(are_same(during(1, 2, lasting), during(3, 4, lasting)));
  }
}

TEST(Sameness, CoversOperandsThatWereEvaluatedAsPartOfTheWhole) {
  const auto nested = [](std::uint32_t inner, std::uint32_t outer) {
    return during(outer, outer + 3, call("f", {during(inner, inner + 1, call("g"))}));
  };
  EXPECT_TRUE(are_same(nested(5, 5), nested(8, 8)));
  EXPECT_FALSE(are_same(nested(1, 5), nested(8, 8)));
  EXPECT_FALSE(are_same(nested(5, 5), nested(1, 8)));
}

TEST(Sameness, TellsApartObjectsOfTheCodeUnderTestThatWereMadeAlike) {
  for (const Term::Kind kind : {Term::Kind::construction, Term::Kind::aggregate}) {
    const Value object = of_kind(kind, "Money", own_class);
    EXPECT_TRUE(are_same(object, object));
    EXPECT_FALSE(are_same(object, share(*object)));
    EXPECT_TRUE(are_same(of_kind(kind, "pair"), of_kind(kind, "pair")));
  }
  EXPECT_TRUE(are_same(call("f", {}, own_class), call("f", {}, own_class)));
}

TEST(Parts, AreFoundAtAnyDepthAndVariablesAtAnyTime) {
  const Value x = computed();
  const Value variable = of_kind(Term::Kind::read, "1");
  EXPECT_TRUE(is_part_of(x, call("f", {constant(1), call("g", {x})})));
  EXPECT_FALSE(is_part_of(x, call("f", {computed()})));
  EXPECT_TRUE(is_part_of(variable, during(5, 5, variable)));
  EXPECT_FALSE(is_part_of(variable, of_kind(Term::Kind::read, "2")));
  EXPECT_FALSE(is_part_of(variable, call("1")));
  EXPECT_FALSE(is_part_of(call("f"), during(5, 5, call("f"))));
}

TEST(Tautology, KnowsLogicAndTheRangesOfTypes) {
  const Value x = computed();
  EXPECT_TRUE(is_always(op(x, "||", negated(x)), true));
  EXPECT_TRUE(is_always(op(x, "&&", negated(x)), false));
  EXPECT_FALSE(is_always(x, true));
  EXPECT_FALSE(is_always(x, false));
  EXPECT_TRUE(is_always(op(computed(unsigned_byte), "<=", 255), true));
  EXPECT_FALSE(is_always(op(computed(unsigned_byte), "<", 255), true));
  EXPECT_FALSE(is_always(op(x, ">=", 0), true));
  const Value size = of_kind(Term::Kind::read, "sizeof T");
  EXPECT_TRUE(is_always(op(size, ">=", 1), true));
  EXPECT_FALSE(is_always(op(size, ">", 1), true));
  for (const char* name : {"abs", "fabs"}) {
    EXPECT_TRUE(is_always(op(call(name, {x}), ">=", 0), true));
    EXPECT_FALSE(is_always(op(call(name, {x}), ">", 0), true));
  }
}

TEST(Tautology, KnowsWhatIsAlwaysZero) {
  const Value x = computed();
  const Value nothing = arithmetic(x, "-", x);
  for (const Value& zero : {nothing, arithmetic(x, "^", x), arithmetic(x, "*", constant(0)),
                            call("abs", {nothing}), call("fabs", {nothing})}) {
    EXPECT_TRUE(is_always(op(zero, "==", 0), true)) << zero->name;
  }
  for (const Value& other :
       {arithmetic(x, "-", computed()), arithmetic(x, "+", x), arithmetic(x, "*", constant(1)),
        call("abs", {x}), call("abs", {nothing, x}), call("f", {nothing})}) {
    EXPECT_FALSE(is_always(op(other, "==", 0), true)) << other->name;
  }
}

TEST(Tautology, FindsValuesBetweenConstantsOnlyIfTheTypeHasThem) {
  const auto never_between = [](TypeFacts type, Number low, Number high) {
    const Value x = computed(type);
    return is_always(op(op(x, ">", low), "&&", op(x, "<", high)), false);
  };
  EXPECT_TRUE(never_between(signed_byte, 10, 11));
  EXPECT_FALSE(never_between(signed_byte, 10, 12));
  EXPECT_FALSE(never_between(floating, 10, 11));
  EXPECT_FALSE(never_between({}, 10, 10.25L));
}

TEST(Tautology, FindsRoomForTwoValuesOnEachSideOfAConstant) {
  const Value x = computed(signed_byte);
  const Value y = computed(signed_byte);
  for (const char* symbol : {"<", ">"}) {
    EXPECT_FALSE(is_always(op(op(x, symbol, y), "&&", op(y, symbol, 0)), false)) << symbol;
  }
}

TEST(Tautology, FindsRoomForAChainOfValues) {
  const Value a = computed(signed_byte);
  const Value b = computed(signed_byte);
  const Value c = computed(signed_byte);
  EXPECT_FALSE(is_always(op(op(op(a, ">", 0), "&&", op(a, "<", b)), "&&", op(b, "<", c)), false));
  const Value x = computed(floating);
  const Value y = computed(floating);
  EXPECT_FALSE(is_always(op(op(op(x, ">", 0), "&&", op(x, "<", y)), "&&", op(y, "<", 1)), false));
}

TEST(Tautology, TrustsNoOperatorOfTheCodeUnderTestButOnOneValue) {
  const Value object = computed(own_class);
  const Value x = computed();
  EXPECT_FALSE(is_always(op(op(object, "<", x), "||", op(object, ">=", x)), true));
  EXPECT_FALSE(is_always(op(op(x, "<", object), "||", op(x, ">=", object)), true));
  EXPECT_TRUE(is_always(op(object, "==", object), true));
}

TEST(Tautology, GivesUpWhereANegativeConstantMayWrap) {
  EXPECT_FALSE(is_always(op(computed(unsigned_byte), ">", -1), true));
  EXPECT_TRUE(is_always(op(computed(signed_byte), ">", -129), true));
  EXPECT_TRUE(is_always(op(computed(boolean), ">", -1), true));
}

TEST(Tautology, GivesUpBeyondThreeValuesOrSixConstants) {
  const Value x = computed(boolean);
  Value many_values = op(x, "||", negated(x));
  for (int values = 2; values <= 4; ++values) {
    many_values = op(many_values, "||", computed(boolean));
    EXPECT_EQ(is_always(many_values, true), values <= 3) << values;
  }
  Value many_constants = op(x, "==", 0);
  for (int constants = 2; constants <= 7; ++constants) {
    many_constants = op(many_constants, "||", op(x, "==", constants - 1));
    EXPECT_EQ(is_always(many_constants, true), constants <= 6) << constants;
  }
}

} // namespace
} // namespace assay::inspect
