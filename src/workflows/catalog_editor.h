// Makes and checks entries of the catalog against the code as it is now.
#pragma once

#include "defects/resolve.h"
#include "defects/transplant.h"
#include "workflows/stages.h"

namespace assay {

/// All of a fix that can be taken back in the code as it is now.
struct UndoneFix {
  std::vector<Edit> edits;
  std::vector<std::string> obstacles; ///< For each other part, why it cannot.
  std::vector<std::string> left_out;  ///< Changed C and C++ files, each with its reason.
  Transplants transplants;            ///< To try if the edits do not bring the bug back.
};

/// It parses the project, and builds it once an entry is checked.
class CatalogEditor {
public:
  explicit CatalogEditor(Session& session);

  const Planned& planned() const { return build_.planned(); }
  CodeIndex& code() { return code_; }

  /// Whether an entry or a mutant has this id.
  bool is_taken(const std::string& id) const;
  /// The entry that makes the same mutant. Null if there is none.
  const Defect* twin_of(const Mutant& mutant);
  /// Matches the entry, and builds it.
  Resolution check(const Defect& defect);
  /// The edits that take back what a patch did to the code under test. `only` are globs on files.
  UndoneFix undo_fix(const Patch& fix, const std::vector<std::string>& only);
  /// Builds the code with these edits and runs the tests. If those do not pass without any, it
  /// only builds, and what compiles is `no_coverage`. Throws if a tool fails.
  Verdict try_edits(const std::vector<Edit>& edits);
  /// False if the tests do not pass as they are. The first call runs them.
  bool has_passing_tests();

private:
  Session& session_;
  BuildOnDemand build_;
  CodeIndex code_;
  bool has_probed_ = false;
  std::optional<Probed> probed_;
};

/// All but its id and its edits.
Defect defect_of_fix(const std::string& subject, const std::string& source);

} // namespace assay
