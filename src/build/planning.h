// The first stage: finds the mutants. It builds nothing, unless the parse needs generated files.
#pragma once

#include "defects/catalog.h"
#include "execution/point_table.h"
#include "incremental/cache.h"
#include "workspace/workspace.h"

namespace assay {

/// Chooses the files to mutate and parses the project, or takes the plan from the cache.
ParseResult parse_project(Workspace& workspace, const Catalog& catalog, Cache& cache, RunLog& log);

/// All that it takes to compile the parsed units again with Clang.
PlanInput parser_input(Workspace& workspace, const ParseResult& parsed);

/// The project's tests, if these test files had those texts.
std::vector<InspectedTest> inspect_with(const Texts& texts, Workspace& workspace,
                                        const ParseResult& parsed, RunLog& log);

/// The shared work copy, and the mutants of its code.
struct Planned {
  std::unique_ptr<Workspace> workspace;
  ParseResult parsed;
  PointTable points;
  bool is_narrowed = false;                ///< See narrowing.h.
  bool build_runs_code = false;            ///< Known after the build.
  std::vector<std::string> broken_entries; ///< See `RunResult`.

  const Plan& plan() const { return parsed.plan; }
  /// Positions in the plan, of ignored mutants too.
  std::vector<std::size_t> all_mutants() const;
  /// Without the ignored ones.
  std::vector<std::size_t> counted_among(std::vector<std::size_t> mutants) const;
  std::vector<std::size_t> counted_mutants() const { return counted_among(all_mutants()); }
};

/// Refuses if no mutant counts.
void require_mutants(const Planned& planned);

} // namespace assay
