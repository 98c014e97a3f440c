// Values and scripts: how they are encoded, drawn, varied and made smaller.
#include "tests/unit/witness/pins.h"
#include "tests/unit/witness/samples.h"
#include "witness/batch.h"
#include "witness/routes.h"
#include "witness/sweep.h"

namespace assay::witness {
namespace {

TEST(Datums, SurviveTheirEncoding) {
  const std::string bytes = "(i-1 i0 i18446744073709551615 d0x1p+1 f0x1p-1 s2:a)()s0:)";
  EXPECT_EQ(encoded(list(whole(-1), whole(0), whole(UINT64_MAX), real(2),
                         Datum{Datum::Form::single, 0.5}, text("a)"), list(), text(""))),
            bytes);
  const std::string two = bytes + "s1:x";
  std::string_view rest = two;
  EXPECT_EQ(encoded(take_datum(rest).value()), bytes);
  EXPECT_EQ(take_datum(rest).value().text, "x");
  EXPECT_EQ(rest, "");
}

TEST(Datums, AreFiniteUnlessSomePartIsNot) {
  EXPECT_TRUE(is_finite(list(real(1), list(text("inf")))));
  EXPECT_FALSE(is_finite(real(-infinity)));
  EXPECT_TRUE(Outcome{.results = {list(real(1))}}.is_ordinary());
  EXPECT_FALSE(Outcome{.results = {list(real(1), real(not_a_number))}}.is_ordinary());
}

TEST(Scripts, KeepTheirObjectsWhenRelabelled) {
  const Script script{{box_new, 7}, {box_add, 9, {whole(7), whole(7)}}, {box_size, 4, {whole(0)}}};
  EXPECT_EQ(shown(relabelled(script, box_api())),
            shown({{box_new, 1}, {box_add, 2, {whole(1), whole(7)}}, {box_size, 3, {whole(0)}}}));
}

TEST(Datums, AreNotTakenFromBrokenBytes) {
  const auto is_taken = [](std::string_view bytes) { return take_datum(bytes).has_value(); };
  for (const char* bytes : {"", "x1 ", "i1", "s2:a", "s1", "s:", "s-1:a", "(", "(i1 ", ")"}) {
    EXPECT_FALSE(is_taken(bytes)) << bytes;
  }
  EXPECT_TRUE(is_taken(std::string(65, '(') + std::string(65, ')')));
  EXPECT_FALSE(is_taken(std::string(66, '(') + std::string(66, ')')));
}

TEST(Datums, DifferOnlyBeyondATolerance) {
  const auto single = [](Number number) { return Datum{Datum::Form::single, number}; };
  for (const auto& [one, other] : {std::pair(whole(1), real(1)),
                                   {text("a"), text("b")},
                                   {whole(1e12), whole(1e12 + 1)},
                                   {real(1e9), real(1e9 + 2)},
                                   {single(1e4), single(1e4 + 2)},
                                   {real(infinity), real(1)},
                                   {real(not_a_number), real(1)},
                                   {real(infinity), real(-infinity)},
                                   {list(whole(1)), list()},
                                   {list(whole(1)), list(whole(2))}}) {
    EXPECT_TRUE(differ(one, other) && differ(other, one)) << encoded(list(one, other));
  }
  for (const auto& [one, other] : {std::pair(real(0), real(0)),
                                   {real(-1e9), real(-1e9 - 0.5)},
                                   {single(1e4), single(1e4 + 0.5)},
                                   {real(infinity), real(infinity)},
                                   {real(not_a_number), real(not_a_number)},
                                   {list(text("a")), list(text("a"))}}) {
    EXPECT_FALSE(differ(one, other) || differ(other, one)) << encoded(list(one, other));
  }
}

ValueType char_array_type() {
  return {Kind::c_string, "char [4]", 0, 0, {}, {}, {}, 4};
}

TEST(Values, AreTheNearestThatATypeHolds) {
  EXPECT_EQ(encoded(number_for(int_type(), -2.9)), "i-2 ");
  EXPECT_EQ(number_for(int_type(), infinity).number, INT32_MAX);
  EXPECT_EQ(number_for(unsigned_type(), -5).number, 0);
  EXPECT_EQ(number_for(int_type(), not_a_number).number, 0);
  EXPECT_EQ(number_for(enum_type(), 4).number, 2);
  EXPECT_EQ(number_for(enum_type(), 5).number, 7);
  EXPECT_EQ(number_for(float_type(), 1e300).number, FLT_MAX);
  EXPECT_EQ(number_for(float_type(), -infinity).number, -infinity);
  EXPECT_EQ(encoded(number_for(float_type(), 0.1)), "f0x1.99999ap-4 ");
  EXPECT_EQ(encoded(number_for(double_type(), -0.0)), "d0x0p+0 ");
}

TEST(Values, FitOnlyTypesOfTheirShape) {
  struct Row {
    ValueType type;
    Datum fitting;
    std::vector<Datum> others;
  };
  const Datum one = whole(1);
  const std::vector<Row> rows{
      {bool_type(), one, {whole(2), real(1), text(""), list()}},
      {enum_type(), whole(7), {one}},
      {string_type(), text({'\0'}), {one, list()}},
      {c_string_type(), list(), {text({'\0'}), list(one)}},
      {char_array_type(), text("abc"), {text("abcd"), list()}},
      {point_type(), list(whole(5), one), {list(one), list(one, whole(5))}},
      {optional_of(int_type()), list(one), {list(one, one), list(text("")), one}},
      {array_type(), list(one, one), {list(one), list(one, text(""))}},
      {vector_of(int_type()), list(one, one, one), {text("")}},
      {{}, list(), {one, list(one)}}};
  for (const Row& row : rows) {
    EXPECT_TRUE(fits(row.type, row.fitting)) << row.type.spelling;
    for (const Datum& other : row.others) {
      EXPECT_FALSE(fits(row.type, other)) << row.type.spelling << " " << encoded(other);
    }
  }
}

/// For each type, fresh values and a chain of variations.
std::vector<std::pair<ValueType, Datum>> drawn_values(bool is_hinted) {
  const Texts samples = is_hinted ? Texts{"a whole sample"} : Texts();
  const Hints hints = is_hinted ? hints_from({0, 7, 40, 5003}, {"word", ","}, samples)
                                : hints_from({}, {}, samples);
  Random random(1, 0);
  std::vector<std::pair<ValueType, Datum>> all;
  for (const ValueType& type :
       {bool_type(), int_type(), unsigned_type(), float_type(), double_type(), enum_type(),
        string_type(), c_string_type(), char_array_type(), bytes_type(), array_type(),
        optional_of(point_type()), vector_of(double_type()), vector_of(string_type())}) {
    Datum values;
    Datum varied = random_value(type, hints, random);
    for (int count = 0; count < 100; ++count) {
      varied = varied_value(type, varied, hints, random);
      values.items.push_back(varied);
      values.items.push_back(random_value(type, hints, random));
    }
    all.emplace_back(type, std::move(values));
  }
  return all;
}

TEST(Values, AreDrawnToFitTheirTypes) {
  for (const bool is_hinted : {false, true}) {
    for (const auto& [type, values] : drawn_values(is_hinted)) {
      EXPECT_TRUE(fits(vector_of(type), values)) << type.spelling;
    }
  }
}

TEST(Values, IncludeHintsAndExtremes) {
  const Texts samples{"a whole sample"};
  const Hints hints = hints_from({5003}, {"word"}, samples);
  const auto expect_among = [&](const ValueType& type, const std::vector<Datum>& wanted) {
    Random random(1, 0);
    std::set<std::string> seen;
    for (int count = 0; count < 1000; ++count) {
      seen.insert(encoded(random_value(type, hints, random)));
    }
    for (const Datum& value : wanted) {
      EXPECT_TRUE(seen.contains(encoded(value))) << type.spelling << " " << encoded(value);
    }
  };
  expect_among(int_type(),
               {whole(5002), whole(5003), whole(5004), whole(-5003), whole(10'006),
                whole(5003 * 5003), whole(-2), whole(10), whole(INT32_MIN), whole(INT32_MAX)});
  expect_among(double_type(), {real(infinity), real(-infinity), real(not_a_number), real(5003.5)});
  expect_among(c_string_type(), {list(), text(""), text("word"), text("5003"), text(samples[0])});
  expect_among(char_type(), {whole('a'), whole('\n'), whole(127)});
  expect_among(optional_of(bool_type()), {list(), list(whole(0)), list(whole(1))});
}

std::vector<Number> smaller_than(const ValueType& type, Number number) {
  std::vector<Number> numbers;
  std::ranges::transform(smaller_values(type, {Datum::Form::whole, number}, 0).value(),
                         std::back_inserter(numbers), &Datum::number);
  return numbers;
}

TEST(Values, ShrinkToPlainerNumbers) {
  EXPECT_THAT(smaller_than(int_type(), 0), IsEmpty());
  EXPECT_THAT(smaller_than(int_type(), 1), ElementsAre(0));
  EXPECT_THAT(smaller_than(int_type(), -1), ElementsAre(0, 1));
  EXPECT_THAT(smaller_than(int_type(), 5678), ElementsAre(0, 1, 5000, 5600, 5670, 5, 567, 2839));
  EXPECT_THAT(smaller_than(int_type(), -30), ElementsAre(0, 1, 30, -3, -15));
  EXPECT_THAT(smaller_than(double_type(), 2.625), ElementsAre(0, 1, 2, 2.6, 2.62));
  EXPECT_THAT(smaller_than(double_type(), 2.6255), ElementsAre(0, 1, 2, 2.6, 2.62, 2.625));
  EXPECT_THAT(smaller_than(double_type(), 0.5), ElementsAre(0, 1));
  EXPECT_THAT(smaller_than(double_type(), infinity), ElementsAre(0, 1));
  EXPECT_THAT(smaller_than(double_type(), not_a_number), ElementsAre(0, 1));
  EXPECT_THAT(smaller_than(enum_type(), 7), ElementsAre(2));
  EXPECT_THAT(smaller_than(char_type(), 'z'), ElementsAre('a'));
  EXPECT_THAT(smaller_than(char_type(), 'a'), IsEmpty());
  EXPECT_FALSE(smaller_values(int_type(), whole(5), 1));
}

TEST(Values, ShrinkByEverShorterRuns) {
  const auto pass_of = [](const ValueType& type, const Datum& value, std::size_t pass) {
    const auto values = smaller_values(type, value, pass);
    return values ? encoded(Datum::list(*values)) : "none";
  };
  const Datum two = list(whole(1), whole(2));
  EXPECT_EQ(pass_of(vector_of(int_type()), two, 0), "(())");
  EXPECT_EQ(pass_of(vector_of(int_type()), two, 1), "((i2 )(i1 ))");
  EXPECT_EQ(pass_of(vector_of(int_type()), two, 2), "none");
  EXPECT_EQ(pass_of(array_type(), two, 0), "none");
  EXPECT_EQ(pass_of(string_type(), text("xy"), 0), "(s0:)");
  EXPECT_EQ(pass_of(string_type(), text("xy"), 30), "none");
  EXPECT_EQ(pass_of(c_string_type(), list(), 0), "none");
}

Script box_script() {
  return {{box_new, 1},
          {box_lid, 2, {whole(1)}},
          {twice, 3, {whole(1)}},
          {lid_fit, 4, {whole(2), whole(0), list(whole(0)), text("")}}};
}

std::string labels_of(const Script& script) {
  std::string labels;
  for (const Step& step : script) {
    labels += std::to_string(step.label);
  }
  return labels;
}

TEST(Scripts, AreRestoredBySignature) {
  Api api = box_api();
  EXPECT_EQ(saved({{twice, 3, {whole(5)}}}, api), "((s13:twice(int/0;)i3 (i5 )))");
  const std::string bytes = saved(box_script(), api);
  EXPECT_EQ(shown(restored(bytes, api).value()), shown(box_script()));
  api.callables.insert(api.callables.begin(), callable("added", {}));
  EXPECT_EQ(restored(bytes, api).value().at(2).callable, twice + 1);
  api.callables[twice + 1].parameters[0].type = unsigned_type();
  EXPECT_FALSE(restored(bytes, api));
}

TEST(Scripts, AreNotRestoredIfIllFormed) {
  const Api api = box_api();
  for (const char* bytes : {"", "()", "((s9:box_new()i1 ))"}) {
    EXPECT_FALSE(restored(bytes, api)) << bytes;
  }
  for (const Step& last : {Step{twice, 2},
                           {twice, 2, {text("")}},
                           {box_size, 2, {whole(9)}},
                           {haunt, 2, {whole(0), whole(1)}},
                           {haunt, 2, {whole(0), whole(0)}}}) {
    EXPECT_FALSE(restored(saved({{box_new, 1}, last}, api), api)) << shown({last});
  }
}

TEST(Scripts, LoseAStepWithAllThatNeedIt) {
  const Api api = box_api();
  EXPECT_EQ(labels_of(without_step(box_script(), 0, api)), "3");
  EXPECT_EQ(labels_of(without_step(box_script(), 2, api)), "124");
  EXPECT_TRUE(is_used_later(box_script(), 1, api));
  EXPECT_FALSE(is_used_later(box_script(), 2, api));
}

TEST(Scripts, HaveANodeForEachPartOfTheirData) {
  const Api api{{callable("f", {object("B"), data({}), data(vector_of(point_type()))})}};
  Script script{{0, 1, {whole(0), list(), list(list(whole(5), whole(1)))}}};
  Texts nodes;
  for (const Node& node : nodes_of(script, api)) {
    nodes.push_back(node.type->spelling + "=" + encoded(*node.datum));
  }
  EXPECT_THAT(
      nodes, ElementsAre("std::vector<Point>=((i5 i1 ))", "Point=(i5 i1 )", "int=i5 ", "bool=i1 "));
}

TEST(Scripts, ShrinkByStepsAndThenByValues) {
  const Api api = box_api();
  Texts candidates;
  std::ranges::transform(smaller(box_script(), 0, api).value(), std::back_inserter(candidates),
                         labels_of);
  EXPECT_THAT(candidates, ElementsAre("3", "1", "13", "12", "124", "123", "123"));
  const Script two{{twice, 1, {whole(1)}}, {twice, 2, {whole(1)}}};
  EXPECT_THAT(smaller({two[0]}, 0, api).value(), IsEmpty());
  candidates.clear();
  std::ranges::transform(smaller(two, 1, api).value(), std::back_inserter(candidates), shown);
  EXPECT_THAT(candidates,
              ElementsAre("((i6 i1 (i0 ))(i6 i2 (i1 )))", "((i6 i1 (i1 ))(i6 i2 (i0 )))"));
  EXPECT_FALSE(smaller(two, 2, api));
}

TEST(ScriptMakers, KnowWhatCanBeCalled) {
  Api api = box_api();
  const ScriptMaker maker(api, {});
  EXPECT_TRUE(maker.can_call(lid_fit));
  EXPECT_FALSE(maker.can_call(haunt));
  EXPECT_EQ(maker.missing_object(api.callables[haunt]), "Ghost");
  EXPECT_EQ(maker.missing_object(api.callables[lid_fit]), "");
  EXPECT_THAT(maker.with_companions({twice}), ElementsAre(twice));
  EXPECT_THAT(maker.with_companions({box_size}),
              ElementsAre(box_new, box_add, box_size, box_free, box_lid, lid_fit));
  EXPECT_FALSE(ScriptMaker(api, {box_new}).can_call(box_size));
  api.callables[box_new].result.is_mutable = false;
  EXPECT_TRUE(ScriptMaker(api, {}).can_call(box_size));
  EXPECT_FALSE(ScriptMaker(api, {}).can_call(box_add));
}

TEST(ScriptMakers, NestAtMostFourCalls) {
  const Api api{{callable("e", {object("D")}), callable("d", {object("C")}, object("D")),
                 callable("c", {object("B")}, object("C")),
                 callable("b", {object("A")}, object("B")), callable("a", {}, object("A"))}};
  const ScriptMaker maker(api, {});
  EXPECT_TRUE(maker.can_call(1));
  EXPECT_FALSE(maker.can_call(0));
  EXPECT_EQ(maker.missing_object(api.callables[0]), "D");
}

/// Fresh ones at the even positions, and between them a chain of variations.
std::vector<Script> drawn_scripts(const Api& api) {
  const ScriptMaker maker(api, {});
  const Texts samples;
  const Hints hints = hints_from({7}, {}, samples);
  Random random(1, 0);
  const Draw draw{random, [&](const Callable&) -> const Hints& { return hints; }};
  std::vector<Script> scripts;
  Script varied = maker.fresh(lid_fit, draw);
  for (int count = 0; count < 70; ++count) {
    scripts.push_back(maker.fresh(lid_fit, draw));
    scripts.push_back(varied = maker.varied(varied, {lid_fit, twice}, draw));
  }
  return scripts;
}

TEST(ScriptMakers, MakeWellFormedScripts) {
  const Api api = box_api();
  for (const Script& script : drawn_scripts(api)) {
    ASSERT_TRUE(restored(saved(script, api), api)) << shown(script);
    std::set<std::uint32_t> labels{0};
    for (const Step& step : script) {
      ASSERT_TRUE(labels.insert(step.label).second) << shown(script);
    }
  }
}

TEST(ScriptMakers, LookAtObjectsAndMostlyReleaseThem) {
  const std::vector<Script> scripts = drawn_scripts(box_api());
  std::size_t released = 0;
  for (std::size_t i = 0; i < scripts.size(); i += 2) {
    const auto calls = [&](std::uint32_t index) {
      return std::ranges::count(scripts[i], index, &Step::callable);
    };
    EXPECT_GE(calls(lid_fit), 1);
    EXPECT_EQ(calls(box_size), calls(box_new));
    EXPECT_LE(calls(box_free), calls(box_new));
    released += calls(box_free) == calls(box_new) ? 1 : 0;
  }
  EXPECT_GT(released, scripts.size() / 3);
}

TEST(Seeds, GiveTheSameInputsEverywhere) {
  std::string values;
  for (const bool is_hinted : {false, true}) {
    for (const auto& [type, drawn] : drawn_values(is_hinted)) {
      values += encoded(drawn);
    }
  }
  std::string scripts;
  for (const Script& script : drawn_scripts(box_api())) {
    scripts += shown(script);
  }
  EXPECT_EQ(pin_of(values), pin_of_values);
  EXPECT_EQ(pin_of(scripts), pin_of_scripts);
}

TEST(RoutesToFunctions, BeginWithTheNearestCallerAndEndWithTheFuzzTarget) {
  Api api = box_api();
  api.callables.push_back(callable(fuzz_target_name, {}));
  api.functions = {{"inner", {}},
                   {"twice", {{"inner", "printf"}}},
                   {"haunt", {{"inner"}}},
                   {"box_add", {{"twice", "box_add"}}}};
  const ScriptMaker maker(api, {});
  const Routes routes(api, maker);
  EXPECT_THAT(routes.callers_of({"inner"}), ElementsAre("inner", "haunt", "twice", "box_add"));
  EXPECT_THAT(routes.callers_of({"printf"}), ElementsAre("printf"));
  EXPECT_THAT(routes.leads_to({"inner"}), ElementsAre(twice, box_add, haunt + 1));
}

TEST(RoutesToFunctions, StopAtTwelveLeadsAndSixteenNeighbours) {
  Api api;
  api.functions["inner"];
  for (int number = 10; number < 30; ++number) {
    api.callables.push_back(callable(fmt::format("f{}", number), {}));
    api.functions[api.callables.back().name] = {{"inner"}, {static_cast<Number>(number)}};
  }
  const ScriptMaker maker(api, {});
  const Routes routes(api, maker);
  const Texts samples;
  EXPECT_EQ(routes.leads_to({"inner"}).size(), 12U);
  EXPECT_EQ(routes.hints_for({"inner"}, {}, samples).numbers.size(), 15U);
}

TEST(RoutesToFunctions, NameTheirObstacle) {
  Api api = box_api();
  api.functions = {{"hidden", {.why_not_callable = "it is private"}},
                   {"haunt", {{"hidden", "odd"}}},
                   {"odd", {{"local", "haunt"}, {}, {}, "it takes a callback"}},
                   {"local", {}},
                   {"alone", {.why_not_callable = "it is static"}},
                   {"twice", {{"alone"}}}};
  const ScriptMaker maker(api, {twice});
  const Routes routes(api, maker);
  EXPECT_EQ(routes.obstacle_to({}), "no test can call it");
  EXPECT_EQ(routes.obstacle_to({"unknown"}), "no test can call it");
  EXPECT_EQ(routes.obstacle_to({"twice"}), "a call of it does not build");
  EXPECT_EQ(routes.obstacle_to({"alone"}), "it is static");
  EXPECT_EQ(routes.obstacle_to({"odd"}), "it takes a callback");
  EXPECT_EQ(routes.obstacle_to({"haunt"}), "it needs a 'Ghost', which nothing simple makes");
  EXPECT_EQ(routes.obstacle_to({"hidden"}),
            "it is private, and its caller haunt needs a 'Ghost', which nothing simple makes");
  EXPECT_EQ(routes.obstacle_to({"local"}),
            "no test can call it, and its caller odd takes a callback");
}

TEST(RoutesToFunctions, WeighTheirOwnConstantsMost) {
  const std::string longest(40, 'x');
  const Api api{{},
                {{"own", {{"callee"}, {1}, {"a", longest + "x"}}},
                 {"callee", {{}, {2}}},
                 {"caller", {{"own"}, {3}, {longest}}},
                 {"stranger", {{}, {4}}}}};
  const ScriptMaker maker(api, {});
  const Texts samples;
  const Hints hints = Routes(api, maker).hints_for({"own"}, {"given"}, samples);
  EXPECT_THAT(hints.numbers, ElementsAre(1, 1, 2, 1, 2, 3));
  EXPECT_THAT(hints.language.words, ElementsAre("given", "a", "a", "a", longest));
  EXPECT_EQ(std::ranges::count(hints.language.alphabet, "a"), 101);
  EXPECT_EQ(hints.samples, &samples);
}

TEST(Sweeps, CloseInOnABoundary) {
  Random random(1, 0);
  for (const ValueType& type : {int_type(), double_type()}) {
    const Api api{{callable("f", {data(bool_type()), data(type)})}};
    Sweep sweep = Sweep::of({{0, 1, {whole(1), whole(0)}}}, api, random).value();
    std::vector<Number> values;
    bool goes_on = true;
    for (int round = 0; round < 9 && goes_on; ++round) {
      values.clear();
      std::vector<std::optional<std::size_t>> paths;
      for (const Script& script : sweep.scripts(api)) {
        values.push_back(script[0].arguments[1].number);
        paths.emplace_back(values.back() > 4321);
      }
      goes_on = sweep.narrow(paths, random);
    }
    EXPECT_FALSE(goes_on);
    EXPECT_THAT(values, ElementsAre(4321, 4322, 4323, 4324, 4325, 4326, 4327, 4328, 4329, 4330));
  }
}

TEST(Sweeps, NeedANumberAndTwoRunsThatFinished) {
  const Api api = box_api();
  Random random(1, 0);
  EXPECT_FALSE(Sweep::of({{box_new, 1}}, api, random));
  Sweep sweep = Sweep::of({{twice, 1, {whole(0)}}}, api, random).value();
  EXPECT_FALSE(sweep.narrow({1, 1, std::nullopt, 2}, random));
  EXPECT_TRUE(sweep.narrow({1, 2}, random));
  EXPECT_EQ(sweep.scripts(api).at(1)[0].arguments[0].number, -900'100);
}

} // namespace
} // namespace assay::witness
