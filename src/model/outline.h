// What a revision compiles and asserts, in just the detail that shows if scoring has got easier.
#pragma once

#include "model/parse_result.h"

namespace assay {

struct TestOutline {
  std::string file;
  std::string name;
  std::uint32_t line = 0;
  bool is_skipped = false;
  /// The code of its assertions that are not vacuous, without spaces.
  std::multiset<std::string> sound;
  std::size_t strong = 0; ///< How many of them are neither weak nor blurry.
};
ASSAY_SERIALIZABLE(TestOutline, file, name, line, is_skipped, sound, strong)

struct FileOutline {
  std::size_t mutants = 0; ///< That count.
  /// For each way in which it is compiled: the macros, the sanitizers and the warnings that stop
  /// it.
  std::set<std::set<std::string>> flags;
};
ASSAY_SERIALIZABLE(FileOutline, mutants, flags)

struct ProjectOutline {
  std::map<std::string, FileOutline> files; ///< Those with mutants.
  std::vector<TestOutline> tests;
};
ASSAY_SERIALIZABLE(ProjectOutline, files, tests)

ProjectOutline project_outline(const ParseResult& parsed);

} // namespace assay
