#include "cli/invocation.h"

#include "equivalence/judgments.h"
#include "project/rescue.h"
#include "rewrite/planner.h"
#include "runner/results.h"
#include "support/parallel.h"
#include "support/text.h"

#include <algorithm>

namespace assay {

Invocation::Invocation(fs::path directory, std::string json_target, Console& console)
    : directory_(std::move(directory)), json_target_(std::move(json_target)), console_(console) {
  outputs().check(json_target_);
  rescue_from_state_folder(Project{fs::absolute(directory_).lexically_normal()}, console_);
}

Style Invocation::style() {
  return Style::for_descriptor(STDOUT_FILENO);
}

Project Invocation::project() const {
  return open_project(directory_, operator_names());
}

unsigned Invocation::jobs(std::uint64_t wanted) {
  constexpr std::uint64_t most_jobs = 1024;
  if (wanted > most_jobs) {
    throw bad_input("--jobs must be at most {}: each job has its own copy of the build.",
                    most_jobs);
  }
  return wanted == 0 ? available_processors() : static_cast<unsigned>(wanted);
}

Session Invocation::session(std::uint64_t wanted_jobs) const {
  return {project(), console_, jobs(wanted_jobs)};
}

RunResult Invocation::store_result(Session& session, const std::function<RunResult()>& run) {
  read_judgments(session.project.root); // Fails now, if it is to fail.
  RunResult result;
  try {
    result = run();
  } catch (const Error& error) {
    if (error.code() == ExitCode::refused) {
      session.store.save_refusal(error.what());
    }
    throw;
  }
  session.store.save_result(result);
  complete(result, session);
  return result;
}

void Invocation::complete(RunResult& result, Session& session) {
  session.store.attach_witnesses(result);
  apply_judgments(result, read_judgments(session.project.root));
  for (const std::string& warning : result.warnings) {
    session.warn(warning);
  }
}

std::optional<RunResult> Invocation::last_result() const {
  const fs::path file = Project{directory_}.state_folder() / store_file_name;
  return fs::exists(file) ? Store(file, console_).last_result() : std::nullopt;
}

bool Invocation::has_changed(const std::string& file, const RunResult& result) const {
  return try_read_file(directory_ / file) != result.files.at(file).text;
}

RunResult Invocation::require_last_result() const {
  std::optional<RunResult> result = last_result();
  if (!result) {
    throw bad_input("there is no run to report in {}. Start with 'assay run'.",
                    fs::absolute(directory_).lexically_normal().string());
  }
  std::vector<std::string> changed;
  for (const auto& [name, file] : result->files) {
    if (has_changed(name, *result)) {
      changed.push_back(name);
    }
  }
  if (!changed.empty()) {
    console_.warn(fmt::format("changed since this run: {}.", some_of(changed, 5)));
  }
  apply_judgments(*result, read_judgments(directory_));
  return std::move(*result);
}

FoundMutant Invocation::look_up(const std::string& id, bool must_be_current) const {
  FoundMutant found;
  try {
    found.result = last_result().value_or(RunResult());
  } catch (const Error& error) {
    if (error.code() != ExitCode::refused) { // After a refusal, the mutants are still there.
      throw;
    }
  }
  const MutantResult* stored = find_mutant(found.result, id);
  const auto is_outdated = [&](const Edit& edit) { return has_changed(edit.file, found.result); };
  found.is_decided = stored != nullptr &&
                     !(must_be_current && std::ranges::any_of(stored->mutant.edits, is_outdated));
  if (!found.is_decided) {
    Session opened = session(0);
    found.result = result_of_listing(Campaign(opened, {}));
  }
  apply_judgments(found.result, read_judgments(directory_));
  found.position =
      static_cast<std::size_t>(&require_mutant(found.result, id) - found.result.mutants.data());
  return found;
}

void Invocation::deliver(std::string_view text, const OrderedJson& json) const {
  if (!json_target_.empty() && json_target_ != "-") {
    outputs().write(json_target_, to_text(json));
  }
  if (!write_all(STDOUT_FILENO, json_target_ == "-" ? to_text(json) : std::string(text))) {
    throw system_failure("write the result");
  }
}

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

const MutantResult& require_mutant(const RunResult& result, const std::string& id) {
  const MutantResult* found = find_mutant(result, id);
  if (found == nullptr) {
    throw bad_input("there is no mutant '{}'. 'assay list' shows the ids.", id);
  }
  return *found;
}

} // namespace assay
