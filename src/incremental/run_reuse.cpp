#include "incremental/run_reuse.h"

#include "analysis/score.h"
#include "equivalence/judgments.h"
#include "sandbox/reads.h"
#include "support/hash.h"
#include "support/text.h"

#include <algorithm>

namespace assay {
namespace {

std::map<std::string, std::string> versions_of(const LockedProject& project,
                                               const std::set<std::string>& outputs) {
  // The readings also follow the user's build folder, which is no part of the inventory.
  std::map<std::string, std::string> versions{{"", hash_of(pack(project.readings))}};
  for (const auto& [name, file] : project.inventory) {
    if (name != judgments_file_name && !outputs.contains(name)) {
      const bool leads_out = file.kind == ProjectFile::Kind::link && file.content.starts_with('/');
      versions[name] = file.version + (leads_out ? state_of_read(file.content) : "");
    }
  }
  return versions;
}

/// Also where the shell has sent what assay prints. True if one of them is new.
bool add_outputs(RunOrigin& origin, const LockedProject& project, const fs::path& output) {
  const std::size_t before = origin.outputs.size();
  for (const fs::path& path : {output, fs::path("/proc/self/fd/1"), fs::path("/proc/self/fd/2")}) {
    std::error_code ignored;
    const fs::path file = fs::weakly_canonical(fs::absolute(path, ignored), ignored);
    if (const auto name = relative_inside(file, project.root); name && !path.empty()) {
      origin.outputs.insert(*name);
      origin.files.erase(*name);
    }
  }
  return origin.outputs.size() > before;
}

bool is_unchanged(const RunOrigin& origin, const LockedProject& project) {
  return !origin.mark.empty() && origin.files == versions_of(project, origin.outputs) &&
         std::ranges::all_of(origin.elsewhere, [](const auto& file) {
           return file.first != unknown_reads && state_of_read(file.first) == file.second;
         });
}

void present_as_repeated(RunResult& result, Console& console) {
  for (PhaseTime& time : result.times) {
    time = {time.phase};
  }
  const auto count = static_cast<std::size_t>(std::ranges::count_if(
      result.mutants, [](const MutantResult& one) { return !one.mutant.is_ignored(); }));
  console.note(
      fmt::format("Resuming: {} of {} are in the store, and nothing has changed since the last run",
                  with_commas(count), count_of(count, "verdict")));
}

} // namespace

RunReuse::RunReuse(Cache& cache, const LockedProject& project, const RunKey& key,
                   const fs::path& output)
    : project_(project), cache_(cache),
      cached_(cache.last_run(key, project.root, project.sandbox.confines(),
                             environment_for(project.inventory))),
      origin_(cached_.find().value_or(RunOrigin())) {
  if (add_outputs(origin_, project, output)) {
    cached_.keep(origin_);
  }
}

std::optional<RunResult> RunReuse::result_if_unchanged(Store& store, Console& console) const {
  if (cache_.is_fresh() || !is_unchanged(origin_, project_)) {
    return std::nullopt;
  }
  std::optional<RunResult> result = store.last_result_unless_refused();
  if (!result || result->origin != origin_.mark) {
    return std::nullopt;
  }
  present_as_repeated(*result, console);
  return result;
}

void RunReuse::note_origin(RunResult& result) {
  origin_.files = versions_of(project_, origin_.outputs);
  origin_.elsewhere = cache_.outside;
  origin_.mark = hash_of(pack({cached_.key(), origin_.files, origin_.elsewhere}));
  // The next run is to try again what could not be decided.
  result.origin = figures_of(result).score.count(Status::error) == 0 ? origin_.mark : "";
  cached_.keep(origin_);
}

} // namespace assay
