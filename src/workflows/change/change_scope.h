// The part of a project that a run on a change scores.
#pragma once

#include "project/changes.h"
#include "workflows/stages.h"

namespace assay {

/// Optional, so that an empty variable in a script is an error and not a run of everything.
struct ChangeSource {
  std::optional<std::string> revision; ///< The change is all since the merge base with this.
  std::optional<std::string> patch_file;

  bool is_given() const { return revision || patch_file; }
};

Changes read_changes(const ChangeSource& source, const LockedProject& project, Console& console);

struct ChangeScope {
  std::string description;
  std::vector<std::size_t> mutants; ///< Positions in the plan, ignored ones among them.
  LinesByFile lines;                ///< Whose coverage is reported.
};

/// Whether the change touches a file that could be C or C++. If not, there is no need to parse.
bool may_touch_code(const Changes& changes, const Inventory& inventory);

/// Refuses a change to code that has no mutants for want of a parse, which would pass any gate.
void require_parsed(const Planned& planned, const Changes& changes);

/// Nothing, if `scope_of_change` may find a mutant. Otherwise there is no need to build.
std::optional<std::string> why_nothing_to_score(const Planned& planned, const Changes& changes,
                                                const std::string& required);

/// Before the build: see narrowing.h. Not if only the probe can tell the scope.
void narrow_build_to_change(Planned& planned, const Changes& changes, const std::string& required);

/// The mutants on the changed lines. If none of those counts, but tests have changed: the mutants
/// that those tests reach. With them come the catalog's entries that have the `required` evidence,
/// if that is not empty, or all entries if the catalog has changed.
ChangeScope scope_of_change(const Probed& probed, const Changes& changes,
                            const std::string& required, const RunLog& log);

/// Leaves in the result only the coverage of the scope's lines.
void narrow_to(const ChangeScope& scope, RunResult& result);

} // namespace assay
