// What a project already has that a search for witnesses can use.
#pragma once

#include "build/planning.h"
#include "witness/api.h"
#include "witness/dialect.h"

namespace assay {

/// The code under test, and for headers that none of it includes, some of the tests that do.
std::vector<Unit> units_to_scan(const Planned& planned);

/// Adds each file that defines `LLVMFuzzerTestOneInput`.
void add_fuzz_targets(const Planned& planned, witness::Api& api);

struct Vocabulary {
  std::vector<std::string> words;
  std::vector<std::string> samples;
};
/// From the `[[fuzz]]` tables and the string literals of the tests.
Vocabulary vocabulary_of(const Planned& planned);

struct TestStyle {
  witness::Dialect dialect;
  std::optional<Unit> unit; ///< One of the project's tests, in that framework if there is any.
};
/// That of the framework which is named, or else of the one that most test files use.
TestStyle test_style_of(const Planned& planned, const std::string& framework, bool wants_cpp);

/// How to build and run a file of plain C tests. `units` hold the code under test.
std::string steps_to_add(const std::string& file, const Planned& planned,
                         const std::vector<Unit>& units);

} // namespace assay
