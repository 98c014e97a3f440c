#include "runner/session.h"

#include "support/secrets.h"

#include <malloc.h>

#include <algorithm>

namespace assay {
namespace {

FileLock claim(const Project& project, Console& console) {
  project.build_kind(); // Nothing is written in a folder that holds no project.
  const fs::path folder = project.make_state_folder();
  FileLock lock(folder / "lock", [&](const std::string& holder) {
    console.note(fmt::format(
        "Another assay (process {}) is working in this project; waiting for it to end.", holder));
  });
  // A state file that a killed run left behind could switch a mutant on during the build.
  remove_tree(folder / "io");
  fs::create_directories(folder / "io");
  return lock;
}

} // namespace

Sandbox choose_sandbox(const Config& config, const fs::path& helper) {
  return config.limits.sandbox ? Sandbox::detect(helper) : Sandbox::off(helper);
}

Session::Session(Project opened, Console& console, unsigned jobs)
    : project(std::move(opened)), catalog(read_catalog(project.root)), console(console), jobs(jobs),
      lock_(claim(project, console)), store(project.state_folder() / store_file_name, console),
      tools(project.state_folder() / "tools"), inventory(take_inventory(project.root)),
      sandbox(choose_sandbox(project.config, tools.helper())
                  .expecting_placeholders(has_bulky_files(inventory))) {}

void Session::warn(const std::string& text) {
  const std::string message = hide_secrets(text);
  if (std::ranges::find(warnings, message) == warnings.end()) {
    console.warn(message);
    warnings.push_back(message);
  }
}

Phase::~Phase() {
  auto entry = std::ranges::find(session_.times, name_, &PhaseTime::phase);
  if (entry == session_.times.end()) {
    entry = session_.times.insert(entry, {name_});
  }
  entry->seconds += clock_.seconds();
  entry->cpu_seconds += cpu_seconds_so_far() - cpu_at_start_;
  // What one phase's threads have freed is of no use to the next phase's, which have other arenas.
  malloc_trim(0);
}

std::string assay_build_id() {
  std::error_code ignored;
  const FileStamp program =
      stamp_of(fs::read_symlink("/proc/self/exe", ignored)).value_or(FileStamp());
  return fmt::format("{}@{}", program.size, program.modified);
}

} // namespace assay
