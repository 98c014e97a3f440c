#include "workflows/stored_run.h"

#include "equivalence/judgments.h"
#include "support/text.h"

#include <algorithm>

namespace assay {
namespace {

std::unique_ptr<Store> existing_store(const fs::path& root, Console& console) {
  const fs::path file = Project{root}.state_folder() / store_file_name;
  return fs::exists(file) ? std::make_unique<Store>(file, console) : nullptr;
}

/// Null if there is none.
const MutantResult* find_mutant(const RunResult& result, const std::string& id) {
  std::vector<std::string> ids;
  const MutantResult* found = nullptr;
  for (const MutantResult& one : result.mutants) {
    if (one.mutant.id == id) {
      return &one;
    }
    if (!id.empty() && one.mutant.id.starts_with(id)) {
      ids.push_back(one.mutant.id);
      found = &one;
    }
  }
  if (ids.size() > 1) {
    throw bad_input("several ids begin with '{}': {}. Give more of it.", id, some_of(ids, 5));
  }
  return found;
}

} // namespace

RunResult store_result(Session& session, const std::function<RunResult()>& run) {
  read_judgments(session.project.root); // A broken file is reported before the run, not after it.
  RunResult result;
  try {
    result = run();
  } catch (const Error& error) {
    if (error.code() == ExitCode::refused) {
      session.store.save_refusal(session.log.console.with_own_paths(error.what()));
    }
    throw;
  }
  session.store.save_result(result);
  finish_result(result, session);
  return result;
}

void finish_result(RunResult& result, Session& session) {
  session.store.attach_witnesses(result);
  apply_judgments(result, read_judgments(session.project.root));
  for (const std::string& warning : result.warnings) {
    session.log.warn(warning);
  }
}

std::vector<std::string> changed_since(const RunResult& result, const fs::path& root) {
  std::vector<std::string> changed;
  for (const auto& [name, file] : result.files) {
    if (try_read_file(root / name) != file.text) {
      changed.push_back(name);
    }
  }
  return changed;
}

RunResult require_last_result(const fs::path& root, Console& console) {
  const std::unique_ptr<Store> store = existing_store(root, console);
  std::optional<RunResult> result = store ? store->last_result() : std::nullopt;
  if (!result) {
    throw bad_input("there is no run to report in {}. Start with 'assay run'.",
                    fs::absolute(root).lexically_normal().string());
  }
  if (const auto changed = changed_since(*result, root); !changed.empty()) {
    console.warn(fmt::format("changed since this run: {}.", some_of(changed, 5)));
  }
  apply_judgments(*result, read_judgments(root));
  return std::move(*result);
}

FoundMutant look_up(const std::string& id, bool must_be_current, const fs::path& root,
                    Console& console, const std::function<RunResult()>& list) {
  FoundMutant found;
  if (const std::unique_ptr<Store> store = existing_store(root, console)) {
    found.result = store->last_result_unless_refused().value_or(RunResult());
  }
  const MutantResult* stored = find_mutant(found.result, id);
  const auto is_outdated = [&](const Edit& edit) {
    return try_read_file(root / edit.file) != found.result.files.at(edit.file).text;
  };
  found.is_decided = stored != nullptr &&
                     !(must_be_current && std::ranges::any_of(stored->mutant.edits, is_outdated));
  if (!found.is_decided) {
    found.result = list();
  }
  apply_judgments(found.result, read_judgments(root));
  found.position =
      static_cast<std::size_t>(&require_mutant(found.result, id) - found.result.mutants.data());
  return found;
}

std::vector<Mutant> last_undone_hunks(Session& session) {
  const RunResult last = session.store.last_result_unless_refused().value_or(RunResult());
  const std::vector<std::string> changed = changed_since(last, session.project.root);
  std::vector<Mutant> hunks;
  for (const MutantResult& one : last.mutants) {
    if (one.mutant.is_undone_hunk() && std::ranges::count(changed, one.mutant.file) == 0) {
      hunks.push_back(one.mutant);
    }
  }
  return hunks;
}

const MutantResult& require_mutant(const RunResult& result, const std::string& id) {
  const MutantResult* found = find_mutant(result, id);
  if (found == nullptr && id.starts_with(undo_id_prefix)) {
    throw bad_input("'{}' is an undone hunk, which only a run on its change has. Use 'assay run "
                    "--diff REF' first.",
                    id);
  }
  if (found == nullptr) {
    throw bad_input("there is no mutant '{}'. 'assay list' shows the ids.", id);
  }
  return *found;
}

} // namespace assay
