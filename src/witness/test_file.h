// Names the written tests, and puts them into one file.
#pragma once

#include "model/mutant.h"
#include "witness/dialect.h"

#include <map>
#include <set>

namespace assay::witness {

struct WrittenTest {
  std::map<std::size_t, const Mutant*> mutants; ///< Those that it kills.
  std::string name;
  std::string source;
};

/// Names a test after its first mutant's function, and `behaviour`. Adds to `taken`.
void name_test(WrittenTest& test, const std::string& behaviour, const std::string& body,
               const Dialect& dialect, std::set<std::string>& taken);

/// In a compiler's messages, this and a test's position tell which test is meant.
constexpr const char* test_marker = "assay_test_";

/// It leaves out the tests that kill nothing. `includes` are those of the project's files.
std::string test_file(const std::vector<WrittenTest>& tests, const std::string& includes,
                      const Dialect& dialect, bool with_markers);

/// Whether `test_file` made this text, whatever has been done to it since.
bool is_test_file(std::string_view text);

/// `earlier` as it is, and then the includes and the tests of `later` that it lacks.
std::string with_tests_added(const std::string& earlier, std::string_view later);

} // namespace assay::witness
