#include "witness/dialect.h"

#include "support/regex.h"
#include "support/text.h"

namespace assay::embedded {
std::string_view plain_c_head();
} // namespace assay::embedded

namespace assay::witness {
namespace {

Dialect googletest() {
  return {.name = "googletest",
          .includes = "#include <gtest/gtest.h>\n",
          .head = "TEST({}, {})",
          .selector = "--gtest_filter=",
          .separator = ":",
          .main = "#include <gtest/gtest.h>\nint main(int argc, char** argv) {\n"
                  "  testing::InitGoogleTest(&argc, argv);\n  return RUN_ALL_TESTS();\n}\n",
          .libraries = {"-lgtest"},
          .equal = "EXPECT_EQ({}, {});",
          .equal_c_string = "EXPECT_STREQ({}, {});",
          .near_double = "EXPECT_DOUBLE_EQ({}, {});",
          .near_float = "EXPECT_FLOAT_EQ({}, {});",
          .is_true = "EXPECT_TRUE({});",
          .is_false = "EXPECT_FALSE({});",
          .require = "ASSERT_TRUE({});",
          .require_equal = "ASSERT_EQ({}, {});",
          .throws = "EXPECT_THROW({}, {});",
          .throws_any = "EXPECT_ANY_THROW({});",
          .throws_message = "try {{\n  {0};\n  ADD_FAILURE() << \"nothing was thrown\";\n}} catch "
                            "(const {1}& error) {{\n"
                            "  EXPECT_STREQ(error.what(), {2});\n}}",
          .does_not_throw = "EXPECT_NO_THROW({});"};
}

/// What Catch2 and doctest have in common.
Dialect with_checks(std::string name, const std::string& header, const std::string& approx) {
  return {.name = std::move(name),
          .includes = "#include " + header + "\n",
          .head = "TEST_CASE(\"{}.{}\")",
          .separator = ",",
          .equal = "CHECK({} == {});",
          .equal_c_string = "CHECK(std::string({}) == {});",
          .near_double = "CHECK({} == " + approx + "({}).epsilon(1e-12));",
          .near_float = "CHECK({} == " + approx + "({}).epsilon(1e-6));",
          .is_true = "CHECK({});",
          .is_false = "CHECK_FALSE({});",
          .require = "REQUIRE({});",
          .require_equal = "REQUIRE({} == {});",
          .throws = "CHECK_THROWS_AS({}, {});",
          .throws_any = "CHECK_THROWS({});",
          .throws_message =
              "try {{\n  {0};\n  FAIL(\"nothing was thrown\");\n}} catch (const {1}& error) {{\n"
              "  CHECK(std::string(error.what()) == {2});\n}}",
          .does_not_throw = "CHECK_NOTHROW({});"};
}

Dialect catch2_v2(const std::string& header) {
  Dialect dialect = with_checks("catch2", header, "Approx");
  dialect.main =
      "#define CATCH_CONFIG_MAIN\n#define CATCH_CONFIG_NO_POSIX_SIGNALS\n" + dialect.includes;
  return dialect;
}

Dialect catch2_v3(const std::string& header) {
  Dialect dialect = with_checks("catch2", header, "Catch::Approx");
  const bool is_amalgamated = contains(header, "amalgamated");
  if (!is_amalgamated) {
    dialect.includes =
        "#include <catch2/catch_approx.hpp>\n#include <catch2/catch_test_macros.hpp>\n";
  }
  dialect.main =
      is_amalgamated
          ? "#include " + replace_all(header, ".hpp", ".cpp") + "\n"
          : "#include <catch2/catch_session.hpp>\n"
            "int main(int argc, char** argv) { return Catch::Session().run(argc, argv); }\n";
  dialect.libraries = {"-lCatch2"};
  return dialect;
}

Dialect doctest(const std::string& header) {
  Dialect dialect = with_checks("doctest", header, "doctest::Approx");
  dialect.selector = "--test-case=";
  dialect.main = "#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN\n" + dialect.includes;
  return dialect;
}

Dialect plain_c() {
  return {.name = "c",
          .includes = std::string(embedded::plain_c_head()),
          .head = "WITNESS({}, {})",
          .separator = ",",
          .equal = "CHECK({} == {});",
          .equal_c_string = "CHECK(is_text({}, {}));",
          .near_double = "CHECK(is_near({}, {}, 1e-12));",
          .near_float = "CHECK(is_near({}, {}, 1e-6));",
          .is_true = "CHECK({});",
          .is_false = "CHECK(!{});",
          .require = "REQUIRE({});",
          .does_not_throw = "{};",
          .null = "NULL",
          .standard = "",
          .discard = "(void)"};
}

} // namespace

const std::vector<std::string>& dialect_names() {
  static const std::vector<std::string> names{"googletest", "catch2", "doctest", "c"};
  return names;
}

std::optional<Dialect> dialect_used_in(std::string_view text) {
  static const Regex include(
      R"(^\s*#\s*include\s*([<"](?:[^>"\n]*/)?)"
      R"((?:gtest\.h|gmock\.h|doctest\.h|catch2/[\w/]+\.hpp|catch(?:_amalgamated)?\.hpp)[>"]))",
      Regex::Span::part, true);
  const std::optional<std::string> header = include.find(text);
  if (!header) {
    return contains(text, "#define WITNESS(") ? std::optional(plain_c()) : std::nullopt;
  }
  if (contains(*header, "doctest.h")) {
    return doctest(*header);
  }
  if (!contains(*header, ".hpp")) {
    return googletest();
  }
  return contains(*header, "catch.hpp") ? catch2_v2(*header) : catch2_v3(*header);
}

Dialect dialect_named(const std::string& name) {
  if (name == "c") {
    return plain_c();
  }
  const char* header = name == "catch2"    ? "catch2/catch.hpp"
                       : name == "doctest" ? "doctest/doctest.h"
                                           : "gtest/gtest.h";
  return *dialect_used_in(std::string("#include <") + header + ">");
}

} // namespace assay::witness
