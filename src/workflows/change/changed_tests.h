// The tests that a change to test code affects.
#pragma once

#include "project/changes.h"
#include "workflows/stages.h"

namespace assay {

/// The files of test code in which the change touches more than comments.
std::vector<std::string> changed_test_files(const Planned& planned, const Changes& changes);

/// The tests that those files' changes affect: the cases that were edited; or, after an edit
/// outside any case, all that the file declares, or else all of the programs that it is part of.
std::set<TestIndex> changed_tests(const Probed& probed, const Changes& changes);

/// A test case as a framework's macro declares it.
struct DeclaredCase {
  std::vector<std::string> names; ///< Its suite and its name, or its title.
  std::uint32_t first_line = 0;
  std::uint32_t last_line = 0;

  /// Whether the framework's name for a case can stand for this one, with any parameters.
  bool is_called(std::string_view case_name) const;
};

std::vector<DeclaredCase> declared_cases(const std::string& text);

} // namespace assay
