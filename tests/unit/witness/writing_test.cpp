// The C++ that is written: literals, tests and harnesses.
#include "support/text.h"
#include "tests/unit/witness/samples.h"
#include "witness/harness_source.h"
#include "witness/literals.h"
#include "witness/test_file.h"
#include "witness/test_writer.h"

namespace assay::witness {
namespace {

using testing::EndsWith;

TEST(WitnessApi, KnowsWhichTypesAreComparable) {
  for (const ValueType& type :
       {int_type(), string_type(), vector_of(pair_of(int_type(), enum_type()))}) {
    EXPECT_TRUE(type.is_comparable()) << type.spelling;
  }
  for (const ValueType& type : {double_type(), c_string_type(), array_type(), point_type(),
                                pair_of(int_type(), float_type())}) {
    EXPECT_FALSE(type.is_comparable()) << type.spelling;
  }
}

TEST(WitnessApi, SpellsSignaturesAndCalls) {
  EXPECT_EQ(callable("f", {data(int_type()), object("Box")}).signature(), "f(int/0;Box/1m;)");
  const auto call = [](Form form, const char* name, const Texts& arguments,
                       bool is_pointer = false) {
    return callable(name, {}, {}, form).call_with(arguments, is_pointer);
  };
  EXPECT_EQ(call(Form::function, "f", {"a", "b"}), "f(a, b)");
  EXPECT_EQ(call(Form::constructor, "Box", {}), "Box()");
  EXPECT_EQ(call(Form::method, "m", {"a", "b", "c"}), "a.m(b, c)");
  EXPECT_EQ(call(Form::field, "x", {"a"}, true), "a->x");
  EXPECT_EQ(call(Form::operator_symbol, "()", {"a", "b"}), "a(b)");
  EXPECT_EQ(call(Form::operator_symbol, "[]", {"a", "b"}, true), "(*a)[b]");
  EXPECT_EQ(call(Form::operator_symbol, "-", {"a"}), "(-a)");
  EXPECT_EQ(call(Form::operator_symbol, "-", {"a", "b"}), "(a - b)");
}

TEST(Literals, HaveAPlainAndAnExactForm) {
  struct Row {
    ValueType type;
    Datum value;
    std::string plain;
    std::string exact = plain;
  };
  const std::vector<Row> rows{
      {bool_type(), whole(1), "true"},
      {bool_type(), whole(0), "false"},
      {char_type(), whole('\''), R"('\'')"},
      {char_type(), whole('"'), "'\"'"},
      {char_type(), whole(-1), R"('\377')"},
      {int_type(), whole(-1), "-1"},
      {int_type(), whole(INT32_MIN), "std::numeric_limits<int>::min()"},
      {int_type(), whole(INT32_MAX), "std::numeric_limits<int>::max()"},
      {unsigned_type(), whole(0), "0U", "0UL"},
      {unsigned_type(), whole(UINT64_MAX - 1), "18446744073709551614U", "18446744073709551614UL"},
      {{Kind::integer, "long", -9, 9}, whole(3), "3", "3L"},
      {{Kind::integer, "long long", -9, 9}, whole(3), "3", "3LL"},
      {{Kind::integer, "unsigned int", 0, 9}, whole(3), "3U"},
      {{Kind::integer, "unsigned long long", 0, 9}, whole(3), "3U", "3ULL"},
      {{Kind::integer, "short", -9, 9}, whole(9), "9", "static_cast<short>(9)"},
      {float_type(), real(0.1F), "0.1F"},
      {double_type(), real(2), "2.0"},
      {double_type(), real(1e30), "1e+30"},
      {{Kind::floating, "long double"}, real(0.1), "0.1L"},
      {double_type(), real(infinity), "std::numeric_limits<double>::infinity()"},
      {float_type(), real(-infinity), "-std::numeric_limits<float>::infinity()"},
      {float_type(), real(not_a_number), "std::numeric_limits<float>::quiet_NaN()"},
      {enum_type(), whole(7), "Tone::high"},
      {enum_type(), whole(-3), "static_cast<Tone>(-3)"},
      {string_type(), text("a"), "\"a\"", "std::string(\"a\")"},
      {string_type(), text({'\0', '1'}), R"(std::string("\0001", 2))"},
      {c_string_type(), text("a"), "\"a\""},
      {c_string_type(), list(), "nullptr", "static_cast<const char*>(nullptr)"},
      {bytes_type(), text("a\n\xff"), "std::vector<unsigned char>{'a', 0x0a, 0xff}"},
      {optional_of(int_type()), list(), "std::nullopt", "std::optional<int>()"},
      {optional_of(int_type()), list(whole(4)), "4", "std::optional<int>(4)"},
      {array_type(), list(whole(1), whole(2)), "{1, 2}"},
      {point_type(), list(whole(1), whole(1)), "Point{/*x=*/1, /*on=*/true}"},
      {pair_of(int_type(), bool_type()), list(whole(1), whole(0)),
       "std::pair<int, bool>{1, false}"}};
  for (const Row& row : rows) {
    EXPECT_EQ(literal_of(row.type, row.value), row.plain);
    EXPECT_EQ(literal_of(row.type, row.value, true), row.exact);
  }
}

TEST(Literals, DeclareVariables) {
  EXPECT_EQ(declaration_of(int_type(), "n", whole(1)), "int n = 1");
  EXPECT_EQ(declaration_of(array_type(), "n", list(whole(1), whole(2))), "int n[2] = {1, 2}");
  EXPECT_EQ(declaration_of(vector_of(int_type()), "n", list(whole(1))), "std::vector<int> n{1}");
  const std::string half(45, 'a');
  EXPECT_EQ(declaration_of(vector_of(string_type()), "n", list(text(half), text(half))),
            fmt::format("std::vector<std::string> n{{\n    \"{0}\",\n    \"{0}\"}}", half));
  EXPECT_THAT(declaration_of(string_type(), "n", text(half + half)), Not(HasSubstr("\n")));
  EXPECT_THAT(declaration_of(vector_of(int_type()), "n", Datum::list(std::vector(40, whole(10)))),
              Not(HasSubstr("\n")));
}

TEST(Literals, EscapeTextAndReadItBack) {
  EXPECT_EQ(string_literal("\n\t\r\\\"' ~\x1f\x7f?\?="), R"("\n\t\r\\\"' ~\037\177?\?=")");
  EXPECT_EQ(text_of_literal(R"("an\n\t\r\\n\"\'\x41")"), "an\n\t\r\\n\"'\\x41");
  EXPECT_EQ(text_of_literal("\"\""), "");
  EXPECT_EQ(text_of_literal("\"f(x) and more\""), "f(x) and more");
  EXPECT_EQ(text_of_literal("R\"xy(a\\n)xy\""), "a\\n");
  EXPECT_EQ(text_of_literal("R\"()\""), "");
  for (const char* token : {"", "\"", "\"a", "a\"", "L\"a\"", "R\"a\"", "R\"(\""}) {
    EXPECT_EQ(text_of_literal(token), std::nullopt) << token;
  }
}

TEST(Dialects, AreKnownByTheirHeaders) {
  EXPECT_THAT(dialect_names(), ElementsAre("googletest", "catch2", "doctest", "c"));
  for (const std::string& name : dialect_names()) {
    EXPECT_EQ(dialect_named(name).name, name);
  }
  EXPECT_FALSE(dialect_used_in("#include <vector>\n// #include <gtest/gtest.h>\n"));
  const Dialect google = dialect_used_in("int a;\n # include \"gmock/gmock.h\"").value();
  EXPECT_EQ(google.includes, "#include <gtest/gtest.h>\n");
  EXPECT_EQ(google.selector + google.separator, "--gtest_filter=:");
  EXPECT_THAT(google.libraries, ElementsAre("-lgtest"));

  const Dialect doctest = dialect_used_in("#include \"x/doctest.h\"").value();
  EXPECT_EQ(doctest.main, "#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN\n#include \"x/doctest.h\"\n");
  EXPECT_EQ(doctest.selector + doctest.separator, "--test-case=,");
  EXPECT_EQ(doctest.near_float, "CHECK({} == doctest::Approx({}).epsilon(1e-6));");
}

TEST(Dialects, TellTheVersionsOfCatchApart) {
  const Dialect old = dialect_named("catch2");
  EXPECT_EQ(old.main, "#define CATCH_CONFIG_MAIN\n#define CATCH_CONFIG_NO_POSIX_SIGNALS\n#include "
                      "<catch2/catch.hpp>\n");
  EXPECT_EQ(old.near_double, "CHECK({} == Approx({}).epsilon(1e-12));");
  const Dialect split = dialect_used_in("#include <catch2/catch_all.hpp>").value();
  EXPECT_EQ(split.includes,
            "#include <catch2/catch_approx.hpp>\n#include <catch2/catch_test_macros.hpp>\n");
  EXPECT_THAT(split.main, HasSubstr("Catch::Session().run(argc, argv)"));
  EXPECT_THAT(split.libraries, ElementsAre("-lCatch2"));
  EXPECT_EQ(split.near_double, "CHECK({} == Catch::Approx({}).epsilon(1e-12));");
  EXPECT_EQ(dialect_used_in("#include \"catch_errors.hpp\"\n#include <gtest/gtest.h>")->name,
            "googletest");
  const Dialect joined = dialect_used_in("#include \"catch_amalgamated.hpp\"").value();
  EXPECT_EQ(joined.includes, "#include \"catch_amalgamated.hpp\"\n");
  EXPECT_EQ(joined.main, "#include \"catch_amalgamated.cpp\"\n");
}

Outcome gave(const std::vector<Datum>& results) {
  return {RunEnding::finished, 0, results};
}

std::string body(const Api& api, const Case& one) {
  return body_of(one, api, dialect_named("googletest")).text;
}

std::string body(const Callable& called, const std::vector<Datum>& arguments,
                 const Datum& results = {}) {
  return body({{called}}, {{{0, 1, arguments}}, gave({results})});
}

/// For `f()`, and mutants that give `rivals`.
std::string checks_of(const ValueType& type, const Datum& value,
                      const std::vector<Datum>& rivals = {}) {
  Case one{{{0, 1}}, gave({list(value)})};
  for (const Datum& rival : rivals) {
    one.mutants.emplace(one.mutants.size(), gave({list(rival)}));
  }
  return body({{callable("f", {}, data(type))}}, one);
}

TEST(TestWriter, ChoosesTheAssertionByType) {
  EXPECT_EQ(checks_of(int_type(), whole(3)), "  EXPECT_EQ(f(), 3);\n");
  EXPECT_EQ(checks_of(bool_type(), whole(1)), "  EXPECT_TRUE(f());\n");
  EXPECT_EQ(checks_of(bool_type(), whole(0)), "  EXPECT_FALSE(f());\n");
  EXPECT_EQ(checks_of(float_type(), real(2)), "  EXPECT_FLOAT_EQ(f(), 2.0F);\n");
  EXPECT_EQ(checks_of(double_type(), real(2)), "  EXPECT_DOUBLE_EQ(f(), 2.0);\n");
  EXPECT_EQ(checks_of(double_type(), real(not_a_number)), "  EXPECT_TRUE(std::isnan(f()));\n");
  EXPECT_EQ(checks_of(double_type(), real(infinity)),
            "  EXPECT_EQ(f(), std::numeric_limits<double>::infinity());\n");
  EXPECT_EQ(checks_of(c_string_type(), text("a")), "  EXPECT_STREQ(f(), \"a\");\n");
  EXPECT_EQ(checks_of(c_string_type(), list()), "  EXPECT_EQ(f(), nullptr);\n");
  EXPECT_EQ(checks_of(optional_of(int_type()), list()), "  EXPECT_FALSE(f().has_value());\n");
}

TEST(TestWriter, ShieldsOnlyTheCommasAtWhichAMacroWouldSplit) {
  EXPECT_EQ(checks_of(string_type(), text("\",")), "  EXPECT_EQ(f(), \"\\\",\");\n");
  EXPECT_EQ(checks_of(char_type(), whole(',')), "  EXPECT_EQ(f(), ',');\n");
  EXPECT_EQ(checks_of(vector_of(char_type()), list(whole('('), whole('a'))),
            "  EXPECT_EQ(f(), (std::vector<char>{'(', 'a'}));\n");
  EXPECT_EQ(checks_of(vector_of(int_type()), list(whole(INT32_MAX), whole(1))),
            "  EXPECT_EQ(f(), (std::vector<int>{std::numeric_limits<int>::max(), 1}));\n");
}

TEST(TestWriter, ChecksWhatCannotBeComparedPartByPart) {
  EXPECT_EQ(checks_of(optional_of(point_type()), list(list(whole(4), whole(0)))),
            "  const auto& result = f();\n  ASSERT_TRUE(result.has_value());\n"
            "  EXPECT_EQ(result.value().x, 4);\n  EXPECT_FALSE(result.value().on);\n");
  EXPECT_EQ(
      checks_of(array_type(), list(whole(4), whole(5))),
      "  const auto& result = f();\n  EXPECT_EQ(result[0], 4);\n  EXPECT_EQ(result[1], 5);\n");
  const ValueType map{
      Kind::sequence, "std::map<int, double>", 0, 0, {pair_of(int_type(), double_type())}};
  EXPECT_EQ(checks_of(map, list(list(whole(4), real(5)))),
            "  const auto& result = f();\n  ASSERT_EQ(result.size(), 1U);\n"
            "  EXPECT_DOUBLE_EQ(result.at(4), 5.0);\n");
}

TEST(TestWriter, ChecksOnlyTheTellingItemsOfALongSequence) {
  Datum many = Datum::list(std::vector(7, real(1)));
  Datum rival = many;
  rival.items[2] = rival.items[4] = real(9);
  EXPECT_EQ(
      checks_of(optional_of(vector_of(double_type())), list(many), {list(rival), list()}),
      "  const auto& result = f();\n  ASSERT_TRUE(result.has_value());\n"
      "  ASSERT_EQ(result.value().size(), 7U);\n  EXPECT_DOUBLE_EQ(result.value()[2], 1.0);\n");
  many.items.pop_back();
  EXPECT_EQ(std::ranges::count(checks_of(vector_of(double_type()), many), '\n'), 8);
}

TEST(TestWriter, PassesBriefValuesDirectly) {
  Callable f =
      callable("f", {data(unsigned_type()), data(c_string_type()),
                     data({Kind::string_view, "std::string_view"}), data(string_type()),
                     data(optional_of(int_type())), data(vector_of(int_type()), Passing::moved)});
  const std::vector arguments{whole(1), text("a"), text("b"), text("c"), list(), list()};
  EXPECT_EQ(body(f, arguments),
            "  EXPECT_NO_THROW(f(1U, \"a\", \"b\", \"c\", std::nullopt, std::vector<int>{}));\n");
  f.is_overloaded = f.must_be_used = true;
  EXPECT_THAT(body(f, arguments),
              HasSubstr("(static_cast<void>(f(1UL, \"a\", std::string_view(\"b\"), "));
}

TEST(TestWriter, ChecksWrittenArgumentsAfterTheResult) {
  const Parameter pointer = data(optional_of(int_type()), Passing::pointer, true);
  EXPECT_EQ(body(callable("in", {data(int_type(), Passing::reference, true), pointer, pointer},
                          data(int_type())),
                 {whole(1), list(), list(whole(2))},
                 list(whole(7), whole(8), list(), list(whole(9)))),
            "  int in2 = 1;\n  int in3 = 2;\n  EXPECT_EQ(in(in2, nullptr, &in3), 7);\n"
            "  EXPECT_EQ(in2, 8);\n  EXPECT_EQ(in3, 9);\n");
  EXPECT_EQ(
      body(callable("f", {{"", string_type(), Passing::input_stream},
                          {"_out", {}, Passing::output_stream, true}}),
           {text("a"), list()}, list(text("b"))),
      "  std::istringstream value(\"a\");\n  std::ostringstream value2;\n  f(value, value2);\n"
      "  EXPECT_EQ(value2.str(), \"b\");\n");
}

TEST(TestWriter, PassesBuffers) {
  const auto with = [](Passing passing, const char* size_type, bool is_mutable = false) {
    return body(callable("f", {{"s", string_type(), passing, is_mutable, size_type}}), {text("a")},
                is_mutable ? list(text("b")) : list());
  };
  EXPECT_EQ(with(Passing::start, ""),
            "  const std::string s = \"a\";\n  EXPECT_NO_THROW(f(s.data()));\n");
  EXPECT_THAT(with(Passing::range, ""), HasSubstr("f(s.data(), s.data() + s.size())"));
  EXPECT_THAT(with(Passing::counted, "int"), HasSubstr("f(s.data(), static_cast<int>(s.size()))"));
  EXPECT_EQ(with(Passing::counted, "unsigned long", true),
            "  std::string s = \"a\";\n  f(&s[0], s.size());\n  EXPECT_EQ(s, \"b\");\n");
}

TEST(TestWriter, FreesMemoryThatACallGives) {
  Callable f = callable("f", {}, data(c_string_type()));
  f.may_give_memory = true;
  EXPECT_EQ(body(f, {}, list(list(text("a")))),
            "  char* result = f();\n  EXPECT_STREQ(result, \"a\");\n  std::free(result);\n");
  EXPECT_EQ(body(f, {}, list(text("a"))), "  EXPECT_STREQ(f(), \"a\");\n");
}

TEST(TestWriter, KeepsPointersAndReferencesToObjects) {
  const Script script{{box_new, 1},
                      {box_lid, 2, {whole(1)}},
                      {lid_fit, 3, {whole(2), whole(0), list(), text("")}},
                      {box_new, 4},
                      {box_free, 5, {whole(0)}}};
  EXPECT_EQ(
      body(box_api(),
           {script, gave({list(whole(1)), list(whole(1)), list(), list(whole(0)), list()})}),
      "  auto* box = box_new();\n  ASSERT_TRUE(box != nullptr);\n  auto& lid = box_lid(box);\n"
      "  const std::vector<int> in{};\n  lid_fit(lid, static_cast<const Box*>(nullptr), in, "
      "\"\");\n"
      "  auto* box2 = box_new();\n  ASSERT_TRUE(box2 == nullptr);\n  "
      "box_Free(static_cast<Box*>(nullptr));\n");
}

TEST(TestWriter, PassesAnObjectAsEachCallWantsIt) {
  const Parameter value = object("Box", Passing::value);
  const Parameter pointer = object("Box", Passing::pointer);
  const Api api{{callable("Box", {data(string_type())}, value, Form::constructor),
                 callable("copy", {object("Box")}, value, Form::method),
                 callable("find", {pointer}, pointer),
                 callable("take", {object("Box"), object("Box"), object("Box", Passing::moved)}, {},
                          Form::method),
                 callable("-", {object("Box")}, value, Form::operator_symbol)}};
  const Script script{{0, 1, {text("a")}},
                      {1, 2, {whole(1)}},
                      {2, 3, {whole(2)}},
                      {3, 4, {whole(3), whole(3), whole(1)}},
                      {4, 5, {whole(3)}}};
  const Datum there = list(whole(1));
  EXPECT_EQ(body(api, {script, gave({there, there, there, list(), there})}),
            "  const std::string in = \"a\";\n  Box box(in);\n  auto box2 = box.copy();\n"
            "  auto* box3 = find(&box2);\n  ASSERT_TRUE(box3 != nullptr);\n"
            "  box3->take(*box3, std::move(box));\n  static_cast<void>((-(*box3)));\n");
}

TEST(TestWriter, NamesAVariableAfterItsType) {
  for (const auto& [type, name] : {std::pair("ns::XMLDocument<a::b>", "xml_document"),
                                   {"cJSON", "cjson"},
                                   {"MyURL", "my_url"},
                                   {"Raw_Box", "raw_box"},
                                   {"box", "the_box"},
                                   {"Union", "the_union"},
                                   {"Delete", "the_delete"}}) {
    const Api api{{callable(type, {}, object(type, Passing::value), Form::constructor),
                   callable("m", {object(type)}, {}, Form::method)}};
    EXPECT_EQ(body(api, {{{0, 1}, {1, 2, {whole(1)}}}, gave({list(whole(1)), list()})}),
              fmt::format("  {0} {1}{{}};\n  EXPECT_NO_THROW({1}.m());\n", type, name));
  }
}

TEST(TestWriter, ExpectsAnExceptionAsExactlyAsItMust) {
  Api api{{callable("f", {})}, {}, {{"Oops", "oops.h"}, {"Of<a, b>", "of.h"}}};
  api.callables[0].files = {"f.h"};
  const auto throwing = [&](const char* type, const char* mutant_type, const char* message) {
    return body_of({{{0, 1}, {0, 2}},
                    {RunEnding::finished, 0, {}, type, "no"},
                    {{0, {RunEnding::finished, 0, {}, mutant_type, message}}}},
                   api, dialect_named("googletest"));
  };
  for (const char* type : {"std::range_error", "std::invalid_argument", "std::out_of_range",
                           "std::exception", "Oops"}) {
    EXPECT_EQ(throwing(type, "", "").text, fmt::format("  EXPECT_THROW(f(), {});\n", type));
  }
  EXPECT_EQ(throwing("Oops", "Oops", "no").text, "  EXPECT_THROW(f(), Oops);\n");
  EXPECT_THAT(throwing("Oops", "", "").files, ElementsAre("f.h", "oops.h"));
  EXPECT_EQ(throwing("Hidden", "", "").text, "  EXPECT_ANY_THROW(f());\n");
  EXPECT_EQ(throwing("Of<a, b>", "", "").text, "  EXPECT_ANY_THROW(f());\n");
  EXPECT_EQ(throwing("Oops", "Oops", "yes").text,
            "  try {\n    f();\n    ADD_FAILURE() << \"nothing was thrown\";\n"
            "  } catch (const Oops& error) {\n    EXPECT_STREQ(error.what(), \"no\");\n  }\n");
}

TEST(TestFile, NamesTestsAfterTheirFunctionAndBehaviour) {
  const Mutant mutant{.id = "late-fee2", .function = "billing::due_in"};
  WrittenTest test{{{3, &mutant}}};
  std::set<std::string> taken;
  name_test(test, "Gives2", "  body;\n", dialect_named("googletest"), taken);
  EXPECT_EQ(test.source, "TEST(WitnessDueIn, Gives2) {\n  body;\n}\n");
  name_test(test, "Gives2", "", dialect_named("doctest"), taken);
  EXPECT_EQ(test.source, "TEST_CASE(\"WitnessDueIn.Gives2No2\") {\n}\n");
  name_test(test, "Gives2", "", dialect_named("doctest"), taken);
  EXPECT_EQ(test.name, "WitnessDueIn.Gives2No3");
}

TEST(TestFile, HasTheTestsThatKillAndTheHeadersThatTheyNeed) {
  const Mutant swap{.id = "m1", .file = "a.c", .line = 4, .edits = {{"a.c", 0, "<", "<="}}};
  const Mutant drop{.id = "m2", .file = "a.c", .line = 5, .edits = {{"a.c", 0, "g()", " "}}};
  const std::vector<WrittenTest> tests{
      {{}, "", "std::map\n"}, {{{0, &swap}, {1, &drop}}, "", "std::pair std::move std::isnan\n"}};
  const Dialect dialect = dialect_named("googletest");
  const std::string file = test_file(tests, "#include \"a.h\"\n", dialect, false);
  EXPECT_THAT(file, testing::StartsWith("// Written by `assay witness`."));
  EXPECT_THAT(file, EndsWith("value.\n\n#include <gtest/gtest.h>\n\n#include <cmath>\n#include "
                             "<utility>\n\n#include \"a.h\"\n\n"
                             "// Kills m1, a.c:4: `<=` for `<`.\n// Kills m2, a.c:5: without "
                             "`g()`.\nstd::pair std::move std::isnan\n"));
  EXPECT_THAT(test_file(tests, "", dialect, true),
              HasSubstr("<utility>\n#line 1 \"assay_test_1\"\n// Kills m1"));
  EXPECT_THAT(test_file({}, "#include \"a.h\"\n", dialect, false),
              EndsWith("value.\n\n#include <gtest/gtest.h>\n"));
}

TEST(TestFile, IncludesTheHeaderOfEachStandardName) {
  const Mutant mutant{.edits = {{}}};
  const auto expect_header = [&](const std::string& code, const std::string& header) {
    EXPECT_THAT(test_file({{{{0, &mutant}}, "", code}}, "", {}, false),
                HasSubstr("#include <" + header + ">\n"));
  };
  for (const std::string name : {"array", "deque", "list", "map", "optional", "set", "string",
                                 "string_view", "unordered_map", "unordered_set", "vector"}) {
    expect_header("std::" + name, name);
  }
  for (const auto& [code, header] : {std::pair("std::free", "cstdlib"),
                                     {"std::numeric_limits", "limits"},
                                     {"std::nullopt", "optional"},
                                     {"std::ostringstream", "sstream"},
                                     {"CHECK_THROWS", "stdexcept"},
                                     {"} catch (", "stdexcept"},
                                     {"std::move", "utility"},
                                     {"std::pair", "utility"}}) {
    expect_header(code, header);
  }
}

std::string harness_of(const Api& api, const std::set<std::uint32_t>& callables) {
  return harness_source(api, callables,
                        [](const std::string& file) { return "#include <" + file + ">\n"; });
}

/// Between the braces.
std::string entry_of(const Callable& called) {
  const std::string source =
      replace_all(harness_of({{called}}, {0}), " assay_harness::soil_stack();", "");
  const std::size_t start = source.find("Call& call) { ") + 14;
  return source.substr(start, source.find(" }\n", start) - start);
}

TEST(HarnessSource, HasHeadersThenSourcesThenEntriesThenTheTable) {
  Api api{{callable("unused", {}),
           callable("f", {data(vector_of(pair_of(point_type(), point_type())))})}};
  api.callables[0].files = {"unused.h"};
  api.callables[1].files = {"a.c", "z.h"};
  EXPECT_EQ(
      harness_of(api, {1}),
      "#include \"witness/harness/call.h\"\n#line 1 \"assay_file_0\"\n#include <z.h>\n#line 1 "
      "\"assay_file_1\"\n#include <a.c>\n"
      "#line 1 \"assay_call_1\"\nnamespace assay_harness {\n"
      "inline void read(Call& call, ::Point& value) { read_fields(call, value.x, value.on); }\n"
      "inline void write(Call& call, const ::Point& value) { write_fields(call, value.x, "
      "value.on); }\n}\n"
      "#line 1 \"assay_call_1\"\nstatic void assay_call_1(assay_harness::Call& call) { "
      "const auto& a0 = call.argument<std::vector<std::pair<Point, Point>>>(); "
      "assay_harness::soil_stack(); "
      "static_cast<void>(f(a0));  }\n"
      "#line 1 \"table\"\nconst assay_harness::Entry assay_harness::entries[] = "
      "{nullptr,\nassay_call_1,\nnullptr};\n");
  EXPECT_THAT(harness_of({{callable("f", {}, data(point_type()))}}, {0}),
              HasSubstr("const ::Point& value"));
}

TEST(HarnessSource, HandlesEachWayOfPassing) {
  struct Row {
    Parameter parameter;
    std::string before;
    std::string argument = "a0";
    std::string after;
  };
  const std::vector<Row> rows{
      {object("B", Passing::pointer, false), "const B* a0 = call.object_or_null<B>();"},
      {object("B"), "B& a0 = call.object<B>();"},
      {object("B", Passing::moved), "B& a0 = call.object<B>();", "std::move(a0)"},
      {data(int_type(), Passing::reference, true), "auto& a0 = call.argument<int>();", "a0",
       "write(call, a0);"},
      {data(int_type(), Passing::moved), "const auto& a0 = call.argument<int>();",
       "static_cast<int>(a0)"},
      {data(optional_of(int_type()), Passing::pointer), "const auto* a0 = call.pointee<int>();"},
      {data(optional_of(int_type()), Passing::pointer, true), "auto* a0 = call.pointee<int>();",
       "a0", "write_pointee(call, a0);"},
      {data({}, Passing::output_stream, true),
       "read_fields(call); auto& a0 = call.own(new std::ostringstream());", "a0",
       "write(call, a0.str());"},
      {data(string_type(), Passing::input_stream),
       "auto& a0 = call.own(new std::istringstream(call.argument<std::string>()));"},
      {data(string_type(), Passing::start, true),
       "auto& a0 = call.argument<std::string>(); auto* a0_start = call.exact_copy(a0);", "a0_start",
       "call.copy_back(a0_start, a0); write(call, a0);"},
      {data(string_type(), Passing::range),
       "const auto& a0 = call.argument<std::string>(); const auto* a0_start = call.exact_copy(a0);",
       "a0_start, a0_start + a0.size()"},
      {{"", vector_of(int_type()), Passing::counted, true, "int"},
       "auto& a0 = call.argument<std::vector<int>>(); auto* a0_start = a0.data();",
       "a0_start, static_cast<int>(a0.size())",
       "write(call, a0);"}};
  for (const Row& row : rows) {
    EXPECT_EQ(entry_of(callable("f", {row.parameter})),
              fmt::format("{} static_cast<void>(f({})); {}", row.before, row.argument, row.after));
  }
}

TEST(HarnessSource, HandlesEachKindOfResult) {
  const auto giving = [](const Parameter& result, Form form = Form::function) {
    return entry_of(callable("f", {}, result, form));
  };
  EXPECT_EQ(giving(data(int_type())), " write(call, f()); ");
  EXPECT_EQ(giving(object("B")), " call.give_object(std::addressof(f())); ");
  EXPECT_EQ(giving(object("B", Passing::pointer)), " call.give_object((f())); ");
  EXPECT_EQ(giving(object("B", Passing::value)),
            " call.give_object(std::addressof(call.own(::new B(f())))); ");
  EXPECT_EQ(giving(object("f", Passing::value), Form::constructor),
            " call.give_object(std::addressof(call.own(::new f()))); ");
  Callable allocating = callable("f", {}, data(c_string_type()));
  allocating.may_give_memory = true;
  EXPECT_EQ(entry_of(allocating),
            " call.allocated_before = assay_harness::allocated_bytes(); call.give_memory(f()); ");
}

} // namespace
} // namespace assay::witness
