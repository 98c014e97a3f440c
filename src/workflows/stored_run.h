// The last run's result, which the store keeps for `report`, `show` and the like.
#pragma once

#include "workflows/session.h"

namespace assay {

/// Stores what `run` gives as the last run, or its refusal. Returns it finished.
RunResult store_result(Session& session, const std::function<RunResult()>& run);

/// Gives the result its witnesses and judgments, which are kept apart, and prints its warnings.
void finish_result(RunResult& result, Session& session);

/// The last run, with the judgments as they are now. It warns of files that have changed since,
/// and takes no lock.
RunResult require_last_result(const fs::path& root, Console& console);

/// The files of the result whose text in the project is no longer the same.
std::vector<std::string> changed_since(const RunResult& result, const fs::path& root);

struct FoundMutant {
  RunResult result;
  std::size_t position = 0;
  bool is_decided = false;

  const MutantResult& mutant() const { return result.mutants[position]; }
};

/// In the last run, or else among the mutants of the code as it is now, which `list` gives.
FoundMutant look_up(const std::string& id, bool must_be_current, const fs::path& root,
                    Console& console, const std::function<RunResult()>& list);

/// The one mutant whose id is `id` or begins with it.
const MutantResult& require_mutant(const RunResult& result, const std::string& id);

/// Those of the last run, in the files that are still as they were then.
std::vector<Mutant> last_undone_hunks(Session& session);

} // namespace assay
