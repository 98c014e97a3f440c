// What a revision compiles and asserts, in just the detail that shows if scoring has got easier.
#pragma once

#include "model/parse_result.h"

namespace assay {

struct TestOutline {
  std::string file;
  std::string name;
  std::uint32_t line = 0;
  bool is_skipped = false;
  std::size_t sound = 0;  ///< Its assertions that are not vacuous.
  std::size_t strong = 0; ///< Those of them that are neither weak nor blurry.
};
ASSAY_SERIALIZABLE(TestOutline, file, name, line, is_skipped, sound, strong)

struct FileOutline {
  std::size_t mutants = 0; ///< That count.
  /// The macros and the sanitizers that it is compiled with.
  std::set<std::string> flags;
};
ASSAY_SERIALIZABLE(FileOutline, mutants, flags)

struct ProjectOutline {
  std::map<std::string, FileOutline> files; ///< Those with mutants.
  std::vector<TestOutline> tests;
};
ASSAY_SERIALIZABLE(ProjectOutline, files, tests)

ProjectOutline project_outline(const ParseResult& parsed);

} // namespace assay
