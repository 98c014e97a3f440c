#include "workspace/locked_project.h"

#include "project/work_copy.h"

#include <fmt/format.h>

namespace assay {
namespace {

FileLock claim(const Project& project, Console& console) {
  const fs::path folder = project.make_state_folder();
  FileLock lock(folder / "lock", [&](const std::string& holder) {
    console.note(fmt::format(
        "Another assay (process {}) is working in this project; waiting for it to end.", holder));
  });
  // A state file that a killed run left behind could switch a mutant on during the build.
  remove_tree(folder / "io");
  fs::create_directories(folder / "io");
  remove_tree(folder / "tmp");
  return lock;
}

} // namespace

Sandbox choose_sandbox(const Config& config, const fs::path& helper) {
  return config.limits.sandbox ? Sandbox::detect(helper) : Sandbox::off(helper);
}

LockedProject::LockedProject(Project opened, Console& console, unsigned jobs, bool is_fresh)
    : Project(std::move(opened)), readings(readings_of(*this)), lock_(claim(*this, console)),
      jobs(jobs), tools(state_folder() / "tools"), inventory(take_inventory(root)),
      sandbox(choose_sandbox(config, tools.helper())
                  .expecting_placeholders(has_bulky_files(inventory))) {
  if (is_fresh) {
    discard_work_copy(state_folder() / "shared");
    discard_work_copy(state_folder() / "plain");
  }
}

LockedProject::LockedProject(Project opened, unsigned jobs, Visit visit)
    : Project(std::move(opened)), local_folder_(std::move(visit.local_folder)), jobs(jobs),
      tools(state_folder() / "tools"), inventory(std::move(visit.inventory)),
      sandbox(Sandbox::detect(tools.helper()).expecting_placeholders(visit.has_placeholders)) {}

fs::path LockedProject::private_folder(const fs::path& work_copy, std::string_view use,
                                       std::size_t number) const {
  const fs::path beside = local_folder_.empty() ? work_copy : local_folder_ / work_copy.filename();
  return fmt::format("{}-{}/{}", beside.native(), use, number);
}

} // namespace assay
