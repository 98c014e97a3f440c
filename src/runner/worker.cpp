#include "runner/worker.h"

#include "support/text.h"

#include <algorithm>
#include <array>
#include <set>

namespace assay {
namespace {

/// Where programs expect to write. In the sandbox each is a folder of the worker's own.
constexpr std::array scratch_folders{"/tmp", "/var/tmp", "/dev/shm"};

fs::path scratch_for(const fs::path& copy, const fs::path& folder) {
  return copy / "scratch" / folder.relative_path();
}

/// All the text at hand that may name a path which the tests need.
std::string mentions_in(const Workspace& workspace) {
  const Config& config = workspace.session().config();
  std::vector<std::string> parts{
      workspace.copy().folder(), config.build_command,
      try_read_file(workspace.copy().build() / "CMakeCache.txt").value_or(""),
      join(config.meson_args, "\n")};
  for (const auto& [name, value] : current_environment()) {
    parts.push_back(name == "TMPDIR" || name == "PWD" || name == "OLDPWD" ? "" : value);
  }
  for (const Unit& unit : workspace.units()) {
    parts.push_back(unit.compiler + "\n" + join(unit.flags, "\n"));
  }
  std::ranges::transform(config.suites, std::back_inserter(parts), &SuiteConfig::command);
  for (const auto& [name, file] : workspace.session().inventory) {
    parts.push_back(file.kind == ProjectFile::Kind::link ? file.content : "");
  }
  return join(parts, "\n") + "\n";
}

/// The folders and programs directly inside `scratch` that are mentioned, such as the folder that
/// holds the project. Other files are left out: more likely the tests mean to write them.
std::set<fs::path> needed_inside(const std::string& scratch, const std::string& mentions) {
  std::set<fs::path> needed;
  for (std::size_t at = mentions.find(scratch + "/"); at != std::string::npos;
       at = mentions.find(scratch + "/", at + 1)) {
    const std::size_t name = at + scratch.size() + 1;
    for (const char* ends : {"/\n", "/\n:;, \"'"}) { // A name may hold a space, or end at one.
      needed.insert(mentions.substr(at, mentions.find_first_of(ends, name) - at));
    }
  }
  std::erase_if(needed, [](const fs::path& path) {
    std::error_code ignored;
    const bool is_inside = path.has_filename() && path.filename() != "." && path.filename() != "..";
    return !is_inside || !(fs::is_directory(path, ignored) || is_executable_file(path));
  });
  return needed;
}

/// Also makes the mount points, in the workspace, so that a worker's copy keeps them.
std::vector<Mount> prepare_mounts(const Workspace& workspace, const fs::path& copy,
                                  const fs::path& io) {
  const fs::path& master = workspace.copy().folder();
  fs::create_directories(scratch_for(master, "/home"));
  const std::string mentions = mentions_in(workspace);
  std::vector<Mount> mounts;
  for (const char* folder : scratch_folders) {
    fs::create_directories(scratch_for(master, folder));
    if (!fs::is_directory(fs::symlink_status(folder))) {
      continue;
    }
    mounts.push_back({scratch_for(copy, folder), folder, true});
    for (const fs::path& needed : needed_inside(folder, mentions)) {
      if (fs::is_directory(needed)) {
        fs::create_directories(scratch_for(master, needed));
      } else {
        update_file(scratch_for(master, needed), "");
      }
      mounts.push_back({needed, needed, false});
    }
  }
  mounts.push_back({copy, master, true});
  mounts.push_back({io, workspace.session().project.state_folder() / "io", true});
  return mounts;
}

Mirror make_mirror(const WorkerSetup& setup, const fs::path& copy, bool sandboxed) {
  const fs::path& master = setup.workspace.copy().folder();
  if (sandboxed) {
    return {master, copy, setup.note_reads};
  }
  copy_changes(master, copy);
  write_file(setup.workspace.in_use_marker(), "");
  return {copy, master, setup.note_reads};
}

} // namespace

Worker::Worker(const WorkerSetup& setup, std::size_t number)
    : workspace_(setup.workspace), sandboxed_(workspace_.session().sandbox.works()),
      folder_(fmt::format("{}-workers/{}", workspace_.copy().folder().string(), number)),
      io_(sandboxed_ ? folder_ / "io" : workspace_.session().project.state_folder() / "io"),
      executor_(workspace_.session().sandbox.for_tests(
          prepare_mounts(workspace_, folder_ / "copy", io_))),
      mirror_(make_mirror(setup, folder_ / "copy", sandboxed_)),
      state_(io_ / "state", setup.points) {}

Worker::~Worker() {
  executor_.stop();
  try {
    mirror_.restore();
    fs::remove(workspace_.in_use_marker());
  } catch (const std::exception&) {
    return; // The marker stays, and the next run starts from a new copy.
  }
}

ProcessResult Worker::run(Request request) {
  const fs::path& master = workspace_.copy().folder();
  Environment& environment = request.command.environment;
  environment[ASSAY_STATE_VARIABLE] = workspace_.session().project.state_folder() / "io" / "state";
  const auto redirect = [&](const char* name, const fs::path& folder) {
    if (value_in(environment, name) ==
        value_in(inherited_, name)) { // Or the test has its own idea.
      environment[name] = folder;
    }
  };
  const fs::path temporary = sandboxed_ ? "/tmp" : scratch_for(master, "/tmp");
  redirect("TMPDIR", temporary);
  redirect("TEST_TMPDIR", temporary / "");
  redirect("HOME", scratch_for(master, "/home"));
  environment["PWD"] = request.command.directory;
  // By default a report of undefined behaviour is only printed. A later setting wins over this one.
  prepend_to(environment, "UBSAN_OPTIONS", "halt_on_error=1");
  ProcessResult result = executor_.run(request);
  if (result.ending == Ending::not_started && !request.start_server) {
    stop_servers();
  }
  return result;
}

bool Worker::serve(const Command& command, const Limits& limits) {
  constexpr std::size_t most_servers = 64;
  const std::string key = server_key(command);
  if (served_.contains(key)) {
    return true;
  }
  if (served_.size() >= most_servers) {
    stop_servers();
  }
  if (!run({.command = command, .limits = limits, .start_server = true}).succeeded()) {
    return false;
  }
  served_.insert(key);
  return true;
}

void Worker::stop_servers() {
  executor_.stop();
  served_.clear();
}

void Worker::clean() {
  if (mirror_.restore()) {
    stop_servers();
  }
}

fs::path Worker::report_path() const {
  return workspace_.session().project.state_folder() / "io" / "report.xml";
}

std::string Worker::take_file(const fs::path& path) const {
  fs::path actual = io_ / path.filename();
  if (const auto inside = relative_inside(path, workspace_.copy().folder())) {
    actual = sandboxed_ ? folder_ / "copy" / *inside : path;
  }
  std::string content = try_read_file(actual).value_or("");
  std::error_code ignored;
  fs::remove(actual, ignored);
  return content;
}

Workers make_workers(const WorkerSetup& setup, std::size_t wanted) {
  const Session& session = setup.workspace.session();
  const std::size_t count =
      std::clamp<std::size_t>(wanted, 1, session.sandbox.works() ? session.jobs : 1);
  Workers workers;
  for (std::size_t number = 0; number < count; ++number) {
    workers.push_back(std::make_unique<Worker>(setup, number));
  }
  return workers;
}

} // namespace assay
