#include "runner/last_run.h"

#include "analysis/score.h"
#include "equivalence/judgments.h"
#include "support/glob.h"
#include "support/hash.h"
#include "support/text.h"

#include <algorithm>

namespace assay {
namespace {

/// All that a result came from, but for the options.
struct Origin {
  std::map<std::string, std::string> files;     ///< The project's, with their versions.
  std::map<std::string, std::string> elsewhere; ///< Others that were used, with their stamps.
  std::set<std::string> outputs; ///< Those in the project that assay's results have gone to.
  std::string mark;              ///< The result's own `origin`.
};
ASSAY_SERIALIZABLE(Origin, files, elsewhere, outputs, mark)

std::string key_for(const Session& session, const CampaignOptions& options, Scoring scoring) {
  static const std::vector<std::string> of_the_shell{
      "_",     "PWD",   "OLDPWD",  "SHLVL",    "SSH_*",    "TMUX*",        "STY",
      "TERM*", "LINES", "COLUMNS", "WINDOWID", "NO_COLOR", "XDG_SESSION_*"};
  Environment environment = neutral_environment();
  std::erase_if(environment, [](const auto& variable) {
    return any_name_matches(of_the_shell, variable.first);
  });
  return hash_of(pack({assay_build_id(), session.project.root.string(), session.sandbox.confines(),
                       environment, scoring.engine, scoring.proves, options.matrix,
                       options.tests.suites, options.allow_skipped}));
}

std::string stamp_behind(const fs::path& path) {
  std::error_code ignored;
  const FileStamp stamp = stamp_of(fs::canonical(path, ignored)).value_or(FileStamp());
  return fmt::format("{}@{}", stamp.size, stamp.modified);
}

std::map<std::string, std::string> used_elsewhere(Campaign& campaign) {
  std::map<std::string, std::string> stamps =
      foreign_inputs(campaign.survey(), campaign.session().inventory);
  stamps["/etc/ld.so.cache"]; // Written again whenever a library is installed.
  const std::string path = value_in(current_environment(), "PATH");
  for (const Unit& unit : campaign.workspace().units()) {
    stamps[find_on_path(unit.compiler, path).value_or(unit.compiler)];
  }
  for (auto& [file, stamp] : stamps) {
    stamp = stamp_behind(file);
  }
  return stamps;
}

std::map<std::string, std::string> versions_of(const Session& session,
                                               const std::set<std::string>& outputs) {
  std::map<std::string, std::string> versions;
  for (const auto& [name, file] : session.inventory) {
    if (name != judgments_file_name && !outputs.contains(name)) {
      const bool leads_out = file.kind == ProjectFile::Kind::link && file.content.starts_with('/');
      versions[name] = file.version + (leads_out ? stamp_behind(file.content) : "");
    }
  }
  return versions;
}

/// Also where the shell has sent what assay prints. True if one of them is new.
bool add_outputs(Origin& origin, const Session& session, const fs::path& output) {
  const std::size_t before = origin.outputs.size();
  for (const fs::path& path : {output, fs::path("/proc/self/fd/1"), fs::path("/proc/self/fd/2")}) {
    std::error_code ignored;
    const fs::path file = fs::weakly_canonical(fs::absolute(path, ignored), ignored);
    if (const auto name = relative_inside(file, session.project.root); name && !path.empty()) {
      origin.outputs.insert(*name);
      origin.files.erase(*name);
    }
  }
  return origin.outputs.size() > before;
}

bool is_unchanged(const Origin& origin, const Session& session) {
  return !origin.mark.empty() && origin.files == versions_of(session, origin.outputs) &&
         std::ranges::all_of(origin.elsewhere, [](const auto& file) {
           return stamp_behind(file.first) == file.second;
         });
}

std::optional<RunResult> stored_result(Session& session, const std::string& mark) {
  try {
    std::optional<RunResult> result = session.store.last_result();
    return result && result->origin == mark ? std::move(result) : std::nullopt;
  } catch (const Error& error) {
    if (error.code() != ExitCode::refused) {
      throw;
    }
    return std::nullopt;
  }
}

Origin stored_origin(Session& session, const std::string& key) {
  return session.store.cached("origin", key).value_or(Origin()).get<Origin>();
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

std::optional<RunResult> result_if_unchanged(Session& session, const CampaignOptions& options,
                                             Scoring scoring, const fs::path& output) {
  const std::string key = key_for(session, options, scoring);
  Origin origin = stored_origin(session, key);
  if (add_outputs(origin, session, output)) {
    session.store.save_cached("origin", key, origin);
  }
  std::optional<RunResult> result;
  if (!options.fresh && is_unchanged(origin, session)) {
    result = stored_result(session, origin.mark);
  }
  if (result) {
    present_as_repeated(*result, session.console);
  }
  return result;
}

RunResult score_all_and_note_origin(Session& session, const CampaignOptions& options,
                                    Scoring scoring, const fs::path& output) {
  const std::string key = key_for(session, options, scoring);
  Origin origin = stored_origin(session, key);
  add_outputs(origin, session, output);
  Campaign campaign(session, options);
  RunResult result = score_all(campaign, scoring);
  origin.files = versions_of(session, origin.outputs);
  origin.elsewhere = used_elsewhere(campaign);
  origin.mark = hash_of(pack({key, origin.files, origin.elsewhere}));
  // The next run is to try again what could not be decided.
  result.origin = figures_of(result).score.count(Status::error) == 0 ? origin.mark : "";
  session.store.save_cached("origin", key, origin);
  return result;
}

} // namespace assay
