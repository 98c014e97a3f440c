// For generated programs: the rewritten code behaves as the original with no mutant on, and as
// the edited source with one on; and a mutant that the probe says infects nothing changes nothing.
#include "rewrite/instrument.h"
#include "support/text.h"
#include "tests/unit/rewrite/snippet.h"

#include <random>

namespace assay {
namespace {

/// Writes a function that is valid C and C++, and whose mutants have no undefined behaviour but
/// division by zero. Its effects commute, so the order of operands does not matter.
class Generator {
public:
  explicit Generator(unsigned seed) : random_(seed) {}

  std::string program() {
    return fmt::format("unsigned note(unsigned);\nint fuel(void);\n#define TWICE(x) ((x) + (x))\n"
                       "unsigned NAME(unsigned a, unsigned b) {{\n  const unsigned k = {}u;\n  "
                       "unsigned c = k;\n{}{}{}  return {};\n}}\n",
                       below(9), statement(2, false), statement(2, false), statement(1, false),
                       value(2));
  }

private:
  // Not a standard distribution, since those differ between libraries.
  unsigned below(std::size_t bound) { return static_cast<unsigned>(random_() % bound); }
  std::string pick(const std::vector<std::string>& words) { return words[below(words.size())]; }

  /// Braces evaluate their elements in order, which arguments would not.
  static std::string fill(const char* shape, const std::array<std::string, 4>& parts) {
    return fmt::format(fmt::runtime(shape), parts[0], parts[1], parts[2], parts[3]);
  }

  std::string value(int depth) {
    switch (depth == 0 ? 0 : below(8)) {
    case 0:
      return pick({"a", "b", "c", "k", "2u", "7u"});
    case 1:
      return fill("({} ? {} : {})", {condition(depth - 1), value(depth - 1), value(depth - 1)});
    case 2:
      return fill("{}({})", {pick({"note", "TWICE", "-", "~"}), value(depth - 1)});
    case 3:
      return fill("({} {} 3)", {value(depth - 1), pick({"<<", ">>", "%", "/"})});
    case 4:
      return fill("({} {} {} | {})", {value(0), pick({"&", "^", "|"}), value(depth - 1), value(0)});
    default:
      return fill("({} {} {})", {value(depth - 1), pick({"+", "-", "*"}), value(depth - 1)});
    }
  }

  std::string condition(int depth) {
    switch (depth == 0 ? 0 : below(4)) {
    case 1:
      return "!(" + condition(depth - 1) + ")";
    case 2:
    case 3:
      return fill("{} {}\n {}", {condition(depth - 1), pick({"&&", "||"}), condition(depth - 1)});
    default:
      return fill("{} {} {}", {value(depth), pick({"<", "<=", ">", ">=", "==", "!="}), value(0)});
    }
  }

  std::string statement(int depth, bool in_loop) {
    switch (depth == 0 ? below(3) : below(8)) {
    case 0:
      return fill("  {} {} {};\n",
                  {pick({"a", "b", "c"}), pick({"=", "+=", "-=", "^=", "|="}), value(1)});
    case 1:
      return pick({"  a++;\n", "  --b;\n", "  note(c);\n"});
    case 2:
      return in_loop ? pick({"  break;\n", "  continue;\n"}) : "  note(a + b);\n";
    case 3:
      return fill("  if ({})\n{}", {condition(2), statement(depth - 1, in_loop)});
    case 4:
      return fill("  if ({}){}else{}",
                  {condition(1), statement(depth - 1, in_loop), statement(depth - 1, in_loop)});
    case 5:
      return fill("  while ({}) {{ USE_FUEL;\n{}{}  }}\n",
                  {condition(1), statement(depth - 1, true), statement(0, false)});
    case 6:
      return fill("  switch (a & 3) {{ case 0:{} case 1: case 2:{} break; default:{} }}\n",
                  {statement(0, false), statement(depth - 1, false), statement(0, false)});
    default:
      return fill("  if ({}) return {};\n", {condition(1), value(1)});
    }
  }

  std::mt19937 random_;
};

std::string under_name(const std::string& code, const std::string& name) {
  return "#undef NAME\n#define NAME " + name + "\n" + code;
}

class Property : public testing::TestWithParam<unsigned> {};

TEST_P(Property, TheSwitchesAreTheEdits) {
  const unsigned seed = GetParam();
  const std::string name = seed % 2 == 0 ? "code.c" : "code.cpp";
  // In a macro, the way out of an endless loop is out of the operators' reach.
  const std::string code = "#define USE_FUEL if (!fuel()) return 0\n" + Generator(seed).program();
  const Plan plan = plan_of(code, {}, name);
  ASSERT_GT(plan.mutants.size(), 5U);

  std::vector<PlacedHook> hooks;
  auto next = static_cast<std::uint32_t>(plan.mutants.size());
  for (const Hook& hook : plan.hooks.at(name)) {
    hooks.push_back({&hook, hook.role == HookRole::mutant ? hook.mutant : (next += 2)});
  }
  std::string all =
      under_name(code, "original") + under_name(instrument(code, hooks).text, "rewritten");
  std::string table;
  for (std::size_t i = 0; i < plan.mutants.size(); ++i) {
    const PlannedMutant& planned = plan.mutants[i];
    ASSERT_EQ(planned.built_alone_because, "");
    all += under_name(planned.mutant.is_ignored() ? code
                                                  : apply_edits(planned.mutant.edits, name, code),
                      fmt::format("edited_{}", i));
    table += fmt::format("edited_{},", i);
  }

  const Scratch scratch;
  scratch.write(
      name,
      fmt::format("{}\n#define EDITED {}\n#include \"{}/tests/unit/rewrite/property_driver.h\"\n",
                  all, table, ASSAY_SOURCE_DIR));
  const Ran ran = scratch.shell(fmt::format("{0} -w -include '{1}/src/runtime/prelude.h' "
                                            "-I'{1}/src' {2} '{1}/src/runtime/points.c' && ./a.out",
                                            seed % 4 < 2 ? "gcc" : "clang-" LLVM_MAJOR,
                                            ASSAY_SOURCE_DIR, name));
  EXPECT_EQ(ran.status, 0) << ran.out << ran.err << code;
}

INSTANTIATE_TEST_SUITE_P(Seeds, Property, testing::Range(0U, 24U));

} // namespace
} // namespace assay
