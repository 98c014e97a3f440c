#pragma once

#include "inspect/inspector.h"
#include "inspect/macro_log.h"
#include "inspect/provenance.h"

namespace assay {

using inspect::ProjectFiles;

/// Finds the tests of one unit and grades them. Make it before the preprocessor starts.
class UnitInspector {
public:
  UnitInspector(clang::Preprocessor& preprocessor, ProjectFiles files)
      : macros_(preprocessor), files_(std::move(files)) {}

  TestFindings inspect(const clang::ASTContext& ast) const;

private:
  inspect::MacroLog macros_;
  ProjectFiles files_;
};

} // namespace assay
