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

std::vector<Mount> mounts_for(const WorkerSite& site, const fs::path& copy, const fs::path& io) {
  std::vector<Mount> mounts;
  for (const char* folder : scratch_folders) {
    if (fs::is_directory(fs::symlink_status(folder))) {
      mounts.push_back({scratch_for(copy, folder), folder, true});
    }
  }
  for (const std::string& kept : site.kept) {
    if (fs::exists(kept)) { // On another machine, it may not.
      mounts.push_back({kept, kept, false});
    }
  }
  mounts.push_back({copy, site.master, true});
  mounts.push_back({io, fs::path(site.state_folder) / "io", true});
  return mounts;
}

Mirror make_mirror(const WorkerSite& site, const fs::path& copy, bool sandboxed) {
  if (sandboxed) {
    return {site.master, copy, site.note_reads};
  }
  copy_changes(site.master, copy);
  write_file(site.in_use_marker, "");
  return {copy, site.master, site.note_reads};
}

} // namespace

WorkerSite prepare_site(const WorkerSetup& setup) {
  const Workspace& workspace = setup.workspace;
  const fs::path& master = workspace.copy().folder();
  WorkerSite site{.master = master,
                  .state_folder = workspace.session().project.state_folder(),
                  .in_use_marker = workspace.in_use_marker(),
                  .helper = workspace.session().tools.helper(),
                  .points = setup.points,
                  .watched = setup.watched,
                  .note_reads = setup.note_reads};
  fs::create_directories(scratch_for(master, "/home"));
  const std::string mentions = mentions_in(workspace);
  for (const char* folder : scratch_folders) {
    fs::create_directories(scratch_for(master, folder));
    if (fs::is_directory(fs::symlink_status(folder))) {
      const std::set<fs::path> needed = needed_inside(folder, mentions);
      site.kept.insert(needed.begin(), needed.end());
    }
  }
  for (const std::string& kept : site.kept) {
    if (fs::is_directory(kept)) {
      fs::create_directories(scratch_for(master, kept));
    } else {
      update_file(scratch_for(master, kept), "");
    }
  }
  return site;
}

Worker::Worker(const WorkerSite& site, const Sandbox& sandbox, fs::path folder)
    : master_(site.master), shown_io_(fs::path(site.state_folder) / "io"),
      in_use_marker_(site.in_use_marker), sandboxed_(sandbox.works()), folder_(std::move(folder)),
      io_(sandboxed_ ? folder_ / "io" : shown_io_),
      executor_(sandbox.for_tests(mounts_for(site, folder_ / "copy", io_))),
      mirror_(make_mirror(site, folder_ / "copy", sandboxed_)),
      state_(io_ / "state", site.points, site.watched) {}

Worker::~Worker() {
  executor_.stop();
  try {
    mirror_.restore();
    fs::remove(in_use_marker_);
  } catch (const std::exception&) {
    return; // The marker stays, and the next run starts from a new copy.
  }
}

ProcessResult Worker::run(Request request) {
  Environment& environment = request.command.environment;
  environment[ASSAY_STATE_VARIABLE] = shown_io_ / "state";
  const auto redirect = [&](const char* name, const fs::path& folder) {
    if (value_in(environment, name) ==
        value_in(inherited_, name)) { // Or the test has its own idea.
      environment[name] = folder;
    }
  };
  const fs::path temporary = sandboxed_ ? "/tmp" : scratch_for(master_, "/tmp");
  redirect("TMPDIR", temporary);
  redirect("TEST_TMPDIR", temporary / "");
  redirect("HOME", scratch_for(master_, "/home"));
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
  return shown_io_ / "report.xml";
}

fs::path Worker::offer_input(std::string_view content) const {
  write_file(io_ / "input", content);
  return shown_io_ / "input";
}

fs::path Worker::actual_path(const fs::path& path) const {
  if (const auto inside = relative_inside(path, master_)) {
    return sandboxed_ ? folder_ / "copy" / *inside : path;
  }
  return io_ / path.filename();
}

std::string Worker::take_file(const fs::path& path) const {
  const fs::path actual = actual_path(path);
  std::string content = try_read_file(actual).value_or("");
  std::error_code ignored;
  fs::remove(actual, ignored);
  return content;
}

Workers make_workers(const WorkerSetup& setup, std::size_t wanted) {
  const Session& session = setup.workspace.session();
  const std::size_t count =
      std::clamp<std::size_t>(wanted, 1, session.sandbox.works() ? session.jobs : 1);
  const WorkerSite site = prepare_site(setup);
  Workers workers;
  for (std::size_t number = 0; number < count; ++number) {
    workers.push_back(std::make_unique<Worker>(site, session.sandbox,
                                               fmt::format("{}-workers/{}", site.master, number)));
  }
  return workers;
}

} // namespace assay
