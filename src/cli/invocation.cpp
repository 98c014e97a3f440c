#include "cli/invocation.h"

#include "project/state_migration.h"
#include "rewrite/planner.h"
#include "support/parallel.h"
#include "workflows/run.h"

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

FoundMutant Invocation::look_up(const std::string& id, bool must_be_current) const {
  return assay::look_up(id, must_be_current, directory_, console_, [&] {
    Session opened = session(0);
    return list_mutants(opened);
  });
}

void Invocation::deliver(std::string_view text, const OrderedJson& json) const {
  if (!json_target_.empty() && json_target_ != "-") {
    outputs().write(json_target_, to_text(json));
  }
  if (!write_all(STDOUT_FILENO, json_target_ == "-" ? to_text(json) : std::string(text))) {
    throw system_failure("write the result");
  }
}

} // namespace assay
