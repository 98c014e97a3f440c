#include "workspace/workspace.h"

#include "discovery/amendments.h"
#include "discovery/description.h"
#include "project/build_failure.h"
#include "project/compile_database.h"
#include "support/json.h"
#include "support/progress.h"
#include "support/regex.h"
#include "support/text.h"

#include <algorithm>
#include <fmt/format.h>
#include <ranges>
#include <utility>

namespace assay {
namespace {

/// All the text at hand that may name a path which the tests need.
std::string mentions_in(const Workspace& workspace) {
  const Config& config = workspace.project().config;
  std::vector<std::string> parts{
      workspace.copy().folder(), workspace.project().root, as_toml(workspace.choice().settings),
      try_read_file(workspace.copy().build() / "CMakeCache.txt").value_or("")};
  for (const auto& [name, value] : current_environment()) {
    parts.push_back(name == "TMPDIR" || name == "PWD" || name == "OLDPWD" ? "" : value);
  }
  for (const Unit& unit : workspace.units()) {
    parts.push_back(unit.compiler + "\n" + join(unit.flags, "\n"));
  }
  std::ranges::transform(config.suites, std::back_inserter(parts), &SuiteConfig::command);
  for (const auto& [name, file] : workspace.project().inventory) {
    parts.push_back(file.kind == ProjectFile::Kind::link ? file.content : "");
    parts.push_back(file.is_bulky ? (workspace.project().root / name).lexically_normal() : "");
  }
  return join(parts, "\n") + "\n";
}

/// By the names in the steps that failed. What fails for a hook is left to the search for that
/// hook.
bool is_failure_of_extras(const BuildResult& result, const fs::path& copy) {
  const std::string& output = result.process.output;
  std::string steps =
      join(search_for(R"((?m)(?:\*\*\* \[|^FAILED: ).*)").find_all(output), "\n") + "\n";
  for (const CompilerRun& run : result.compiler_runs) {
    const CompilerLine line = read_compiler_line(run.argv, run.directory);
    for (const std::string& input : run.failed ? line.flags : std::vector<std::string>()) {
      steps += input.starts_with('-') ? "" : input + "\n";
    }
  }
  return !contains(to_lower(output), "__assay_") &&
         search_for(R"((?i)(?<![a-z])(example|sample|demo|bench|fuzz|doxygen|docs?\b|man\b))")
             .matches(replace_all(steps, copy.native(), ""));
}

} // namespace

Workspace::Workspace(const LockedProject& project, RunLog& log, Kind kind,
                     const std::optional<BuildChoice>& like)
    : project_(project), log_(log),
      copy_(project.state_folder() / (kind == Kind::shared ? "shared" : "plain"), project.root,
            project.inventory,
            build_recipe(project, project.inventory, project.tools) + pack(project.readings),
            project.sandbox.has_placeholders()),
      record_(copy_),
      runner_(project, project.tools, project.sandbox, kind == Kind::shared, project.jobs) {
  const Phase phase(log, "configure");
  log.console.add_own_paths(copy_.own_paths());
  runner_.record = &record_;
  if (fs::exists(in_use_marker(copy_.folder())) || record_.is_outdated()) {
    copy_.discard();
    fs::remove(in_use_marker(copy_.folder()));
  }
  prepare(like, kind == Kind::shared ? "Preparing the work copy" : "Preparing a plain work copy");
  if (!like) {
    announce_choice();
  }
}

Workspace::Workspace(const LockedProject& project, RunLog& log, BuiltWorkspace built)
    : project_(project), log_(log), copy_(built.site.shown_at, project.root, project.inventory),
      record_(copy_),
      runner_(project, project.tools, project.sandbox, /*instrumented=*/true, project.jobs),
      prepared_{built.choice,
                make_build_system({project.config, built.choice.settings, copy_, runner_}),
                std::move(built.units)},
      read_by_(std::move(built.read_by)), copied_files_(std::move(built.copied_files)),
      given_site_(std::move(built.site)) {
  system().take_as_built();
}

BuiltWorkspace Workspace::as_built() const {
  return {copy_site(), choice(), units(), read_by_, copied_files_};
}

/// A choice stands for as long as its work copy does, which is until a build file changes.
void Workspace::prepare(const std::optional<BuildChoice>& like, const std::string& label) {
  Progress progress(log_.console, label, 0);
  const Json stored = unpack(try_read_file(choice_file()).value_or(""));
  std::optional<BuildChoice> choice;
  if (stored.is_object()) {
    choice = stored.get<BuildChoice>();
  }
  if (like && (!choice || choice->settings != like->settings)) {
    copy_.discard();
    choice = like;
  }
  bool is_first = true;
  const auto announce = [&](const BuildSettings& settings) {
    if (!std::exchange(is_first, false)) {
      progress.relabel(
          printable("Trying " + describe_build(settings) +
                    (settings.test_command.empty() ? "" : "; " + settings.test_command)));
    }
  };
  prepared_ = choice ? prepare_build(*choice, project_.config, copy_, runner_)
                     : choose_build(project_, copy_, runner_, announce);
  update_file(choice_file(), pack(prepared_.choice));
}

/// Only what the user has not said.
void Workspace::announce_choice() const {
  const BuildSettings& chosen = choice().settings;
  BuildSettings given = project_.config.build;
  if (given != BuildSettings()) {
    given.system = chosen.system;
  }
  if (given == chosen) {
    return;
  }
  log_.console.note(printable("Build: " + describe_build(chosen)));
  if (choice().declares_tests) {
    log_.console.note(printable("Tests: " + describe_tests(chosen)));
  }
  if (const std::string other = describe_alternative(chosen, project_.readings); !other.empty()) {
    log_.console.note(printable("Also possible: " + other));
  }
}

bool Workspace::leave_off_extras(const BuildResult& failed) {
  if (failed.succeeded() || !is_failure_of_extras(failed, copy_.folder())) {
    return false;
  }
  BuildChoice lean = choice();
  lean.settings = without_extras({project_, choice().settings, system()});
  if (lean.settings == choice().settings) {
    return false;
  }
  log_.console.note(
      printable("The build fails; trying without its extras: " + describe_build(lean.settings)));
  remove_tree(choice_file()); // If this is no help, the next run is to choose anew.
  copy_.mark_configured(false);
  prepared_ = prepare_build(lean, project_.config, copy_, runner_);
  return true;
}

CopySite Workspace::copy_site() const {
  if (given_site_) {
    return *given_site_;
  }
  CopySite site =
      prepare_copy_site(copy_.folder(), project_.state_folder() / "io", mentions_in(*this));
  site.has_placeholders = project_.sandbox.has_placeholders();
  return site;
}

void Workspace::show(const Texts& texts, const Plan& plan) {
  read_by_ = plan.read_by;
  copied_files_ = plan.copied_files;
  std::ranges::move(copy_.show(texts), std::back_inserter(unbuilt_));
}

std::vector<fs::path> Workspace::outdate(const std::vector<std::string>& edited,
                                         const BuildRunner& runner) const {
  const auto time_of = [&](const fs::path& path) {
    return stamp_of(runner.actual_path(path)).value_or(FileStamp()).modified;
  };
  std::map<std::string, std::int64_t> newest_input; // By the name of each unit.
  for (const std::string& name : edited) {
    const std::int64_t time = time_of(copy_.source() / name);
    for (const std::string& unit :
         read_by_.contains(name) ? read_by_.at(name) : std::set<std::string>()) {
      newest_input[unit] = std::max(newest_input[unit], time);
    }
  }
  std::vector<fs::path> removed;
  for (const Unit& unit : units()) {
    const fs::path output = (fs::path(unit.directory) / unit.output).lexically_normal();
    const std::int64_t built =
        unit.output.empty() || !relative_inside(output, copy_.folder()) ? 0 : time_of(output);
    if (built != 0 && built < newest_input[relative_to(unit.file, copy_.source())]) {
      remove_tree(runner.actual_path(output));
      touch(runner.actual_path(unit.file)); // For a rule that looks at the sources alone.
      removed.push_back(output);
    }
  }
  return removed;
}

bool Workspace::needs_build_anew(const std::vector<std::string>& edited) const {
  return std::ranges::any_of(
             edited, [&](const std::string& name) { return copied_files_.contains(name); }) ||
         (!edited.empty() && record_.misses_dependencies());
}

BuildResult Workspace::build_anew(BuildRunner& runner) {
  record_.remove_products([&](const fs::path& path) { return runner.actual_path(path); });
  return system().build_anew(runner);
}

BuildResult Workspace::build() {
  std::vector<std::string> edited = std::exchange(unbuilt_, {});
  if (needs_build_anew(edited)) {
    const BuildResult result = build_anew(runner_);
    return result.succeeded() ? system().build() : result;
  }
  edited.clear();
  if (!system().tracks_headers()) {
    std::ranges::copy(std::views::keys(read_by_), std::back_inserter(edited));
  }
  const std::vector<fs::path> removed = outdate(edited, runner_);
  BuildResult result = system().build();
  const bool has_missed_a_step =
      std::ranges::any_of(removed, [](const fs::path& output) { return !fs::exists(output); }) ||
      record_.has_idle_generator();
  // Some hand-written rules work only once, as with `ln -s`.
  const bool may_need_clean_tree = !result.succeeded() && !system().tracks_headers() &&
                                   std::ranges::none_of(result.compiler_runs, &CompilerRun::failed);
  if ((!has_missed_a_step && !may_need_clean_tree) ||
      (!result.succeeded() && result.has_failed_compilation())) {
    return result;
  }
  result = build_anew(runner_);
  if (has_missed_a_step || result.succeeded()) {
    record_.note_missed_dependencies();
  }
  return result;
}

BuildResult Workspace::rebuild(BuildRunner& runner, const std::vector<std::string>& edited) {
  if (needs_build_anew(edited)) {
    return build_anew(runner);
  }
  if (!system().tracks_headers()) {
    outdate(edited, runner);
  }
  return system().rebuild(runner);
}

Limits Workspace::build_needs() const {
  const Json stored = unpack(try_read_file(copy_.folder() / "needs").value_or(""));
  Limits needs = stored.is_object() ? stored.get<Limits>() : Limits();
  raise_needs(needs, runner_.needs());
  return needs;
}

/// An incremental build shows only a part, so what was once seen is kept.
void Workspace::warn_of_unlisted_macros(const BuildResult& result) const {
  std::map<std::pair<std::string, std::string>, std::set<std::string>> listed;
  for (const Unit& unit : units()) {
    listed[{unit.file, unit.compiler}].insert(unit.flags.begin(), unit.flags.end());
  }
  const fs::path note = copy_.folder() / "unlisted-macro";
  for (const CompilerRun& run : result.compiler_runs) {
    for (const Unit& unit : units_of(run)) {
      const auto known = listed.find({unit.file, unit.compiler});
      const auto unlisted = std::ranges::find_if(unit.flags, [&](const std::string& flag) {
        return known != listed.end() && flag.starts_with("-D") && !known->second.contains(flag);
      });
      if (unlisted != unit.flags.end() && !fs::exists(note)) {
        write_file(note,
                   fmt::format("{} is compiled with {}", relative_to(unit.file, copy_.source()),
                               unlisted->substr(0, unlisted->find('='))));
      }
    }
  }
  if (const std::optional<std::string> seen = try_read_file(note)) {
    log_.warn(*seen + ", which the build system does not list, as when a launcher adds it. Lines "
                      "that depend on it may have no mutants.");
  }
}

BuildResult Workspace::build_with_progress(const std::string& label) {
  const Phase phase(log_, "build");
  Progress progress(log_.console, label, units().size());
  std::size_t before = 0; // Each command of the build counts from 0.
  runner_.on_progress = [&](std::size_t compiled) {
    progress.advance(compiled - (compiled < before ? 0 : before));
    before = compiled;
  };
  BuildResult result = build();
  while (leave_off_extras(result)) {
    result = build();
  }
  if (result.succeeded()) {
    update_file(choice_file(), pack(choice()));
  }
  runner_.on_progress = nullptr;
  if (system().tracks_headers()) { // Any other has its units from the compilers' runs.
    warn_of_unlisted_macros(result);
  }
  update_file(copy_.folder() / "needs", pack(build_needs()));
  return result;
}

void Workspace::require_build(const std::string& label) {
  if (const BuildResult result = build_with_progress(label); !result.succeeded()) {
    refuse_failed_build("build", result.process, copy_);
  }
}

} // namespace assay
