#pragma once

#include "rewrite/findings.h"
#include "rewrite/pattern_matcher.h"
#include "rewrite/planner.h"
#include "rewrite/syntax/source_text.h"
#include "rewrite/syntax/topics.h"

namespace assay {

/// Files what is found in one unit under the project's names for its files.
class Recorder {
public:
  Recorder(const PlanInput& input, const Unit& unit, const clang::SourceManager& sources)
      : patterns(input.settings.patterns), input_(input), unit_(unit), sources_(sources) {}

  const MutationSettings& settings() const { return input_.settings; }

  /// Relative to the project. Empty for a file outside it.
  const std::string& name_of(clang::FileID file);
  /// Null unless the file is one to mutate.
  FileFindings* findings_in(clang::FileID file);
  bool is_selected(clang::SourceLocation location);

  void note_file_read(clang::FileID file);
  void note_function(const clang::FunctionDecl& definition);
  /// For a variable that is declared outside any function.
  void note_variable(const clang::VarDecl& variable);

  Findings findings;
  PatternMatcher patterns;
  TopicFinder topics;

private:
  struct Known {
    std::string path;
    std::string name;
    FileFindings* findings = nullptr;
  };
  const Known& look_up(clang::FileID file);

  const PlanInput& input_;
  const Unit& unit_;
  const clang::SourceManager& sources_;
  std::map<clang::FileID, Known> known_;
};

} // namespace assay
