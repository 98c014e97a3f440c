#include "witness/test_file.h"

#include "support/text.h"
#include "witness/test_writer.h"

#include <fmt/format.h>

#include <array>
#include <utility>

namespace assay::witness {
namespace {

constexpr const char* notice = "// Written by `assay witness`. Each test passes on the code as it "
                               "was, and fails on the mutants\n"
                               "// that are named above it.\n"
                               "//\n"
                               "// Such a test pins today's behaviour, right or wrong. A person "
                               "must confirm each expected value.\n";

std::string standard_includes(const std::string& code) {
  static const std::array headers{std::pair("std::array", "array"),
                                  std::pair("std::isnan", "cmath"),
                                  std::pair("std::free", "cstdlib"),
                                  std::pair("std::deque", "deque"),
                                  std::pair("std::numeric_limits", "limits"),
                                  std::pair("std::list", "list"),
                                  std::pair("std::map", "map"),
                                  std::pair("std::optional", "optional"),
                                  std::pair("std::nullopt", "optional"),
                                  std::pair("std::set", "set"),
                                  std::pair("stringstream", "sstream"),
                                  std::pair("THROW", "stdexcept"),
                                  std::pair("catch (", "stdexcept"),
                                  std::pair("std::string", "string"),
                                  std::pair("std::string_view", "string_view"),
                                  std::pair("std::unordered_map", "unordered_map"),
                                  std::pair("std::unordered_set", "unordered_set"),
                                  std::pair("std::move", "utility"),
                                  std::pair("std::pair", "utility"),
                                  std::pair("std::vector", "vector")};
  std::set<std::string> lines;
  for (const auto& [sign, header] : headers) {
    if (contains(code, sign)) {
      lines.insert(fmt::format("#include <{}>\n", header));
    }
  }
  return join({lines.begin(), lines.end()}, "");
}

/// It ends in a full stop, since a backslash there would take the next line into the comment.
std::string comment_on(const Mutant& mutant) {
  constexpr std::size_t longest = 28;
  const Edit& edit = mutant.edits.at(0);
  const std::string change = trim(edit.replacement).empty()
                                 ? fmt::format("without `{}`", in_brief(edit.original, longest))
                                 : fmt::format("`{}` for `{}`", in_brief(edit.replacement, longest),
                                               in_brief(edit.original, longest));
  const std::string words =
      fmt::format("{}, {}:{}: {}", mutant.id, mutant.file, mutant.line, change);
  return fmt::format("// Kills {}.\n", printable(valid_utf8(in_brief(words, 200))));
}

/// Each `#include` of a file's head, with the lines that wrap it.
std::string missing_includes(std::string_view head, const std::string& earlier) {
  std::string missing;
  std::string group;
  int depth = 0;
  bool is_missing = false;
  for (const std::string_view line : split_lines(head)) {
    group.append(line).push_back('\n');
    depth += line.starts_with("#define ") || line.starts_with("extern ") ? 1 : 0;
    depth -= line.starts_with("#undef ") || line == "}" ? 1 : 0;
    is_missing = is_missing || (line.starts_with("#include ") && !contains(earlier, line));
    if (depth == 0) {
      missing += std::exchange(is_missing, false) ? group : "";
      group.clear();
    }
  }
  return missing;
}

/// The name ends the test's first line of code, as in `TEST(A, B) {` or `TEST_CASE("A.B") {`.
std::string with_free_name(std::string test, const std::string& file) {
  std::size_t begin = 0;
  while (test.compare(begin, 2, "//") == 0) {
    begin = test.find('\n', begin) + 1;
  }
  const std::size_t end = test.find_last_not_of("\") {", test.find('\n', begin) - 1) + 1;
  const std::string head = test.substr(begin, end - begin);
  std::string suffix;
  for (int number = 2; contains(file, head + suffix + test[end]); ++number) {
    suffix = fmt::format("No{}", number);
  }
  return test.insert(end, suffix);
}

} // namespace

bool is_test_file(std::string_view text) {
  return contains(text, "// Written by `assay witness`.");
}

std::string with_tests_added(const std::string& earlier, std::string_view later) {
  constexpr std::string_view border = "\n\n// Kills ";
  const std::size_t first = later.find(border);
  std::string tests;
  for (std::size_t begin = first; begin != std::string_view::npos;) {
    const std::size_t end = later.find(border, begin + 1);
    const std::string test(trim(later.substr(begin, end - begin)));
    if (!contains(earlier, test)) {
      tests += "\n" + with_free_name(test, earlier + tests) + "\n";
    }
    begin = end;
  }
  const std::string includes =
      tests.empty() ? "" : missing_includes(later.substr(0, first), earlier);
  return earlier + (includes.empty() ? "" : "\n") + includes + tests;
}

void name_test(WrittenTest& test, const std::string& behaviour, const std::string& body,
               const Dialect& dialect, std::set<std::string>& taken) {
  const Mutant& first = *test.mutants.begin()->second;
  const std::string suite =
      "Witness" + in_camel_case(first.function.substr(first.function.rfind(':') + 1));
  std::string name = behaviour;
  for (int number = 2; !taken.insert(fmt::format("{}.{}", suite, name)).second; ++number) {
    name = fmt::format("{}No{}", behaviour, number);
  }
  test.name = fmt::format("{}.{}", suite, name);
  test.source =
      fmt::format("{} {{\n{}}}\n", fmt::format(fmt::runtime(dialect.head), suite, name), body);
}

std::string test_file(const std::vector<WrittenTest>& tests, const std::string& includes,
                      const Dialect& dialect, bool with_markers) {
  std::string code;
  for (const WrittenTest& test : tests) {
    if (test.mutants.empty()) {
      continue;
    }
    code +=
        with_markers ? fmt::format("#line 1 \"{}{}\"\n", test_marker, &test - tests.data()) : "\n";
    for (const auto& [target, mutant] : test.mutants) {
      code += comment_on(*mutant);
    }
    code += test.source;
  }
  // The standard headers go first, since a header of the project may count on them.
  std::vector<std::string> parts{notice, dialect.includes,
                                 dialect.is_c() ? "" : standard_includes(code),
                                 code.empty() ? "" : includes};
  std::erase(parts, "");
  return join(parts, "\n") + code;
}

} // namespace assay::witness
