#include "workspace/workspace.h"

#include "support/json.h"
#include "support/progress.h"
#include "support/text.h"

namespace assay {
namespace {

/// All the text at hand that may name a path which the tests need.
std::string mentions_in(const Workspace& workspace) {
  const Config& config = workspace.project().config;
  std::vector<std::string> parts{
      workspace.copy().folder(), workspace.project().root, config.build_command,
      try_read_file(workspace.copy().build() / "CMakeCache.txt").value_or(""),
      join(config.meson_args, "\n")};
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

} // namespace

Workspace::Workspace(const LockedProject& project, RunLog& log, Kind kind)
    : project_(project), log_(log),
      copy_(project.state_folder() / (kind == Kind::shared ? "shared" : "plain"), project.root,
            project.inventory, build_recipe(project, project.tools),
            project.sandbox.has_placeholders()),
      runner_(project, project.tools, project.sandbox, kind == Kind::shared, project.jobs),
      system_(make_build_system(project.build_kind(), {project.config, copy_, runner_})) {
  const Phase phase(log, "configure");
  if (fs::exists(in_use_marker(copy_.folder()))) {
    copy_.discard();
    fs::remove(in_use_marker(copy_.folder()));
  }
  Progress progress(
      log.console, kind == Kind::shared ? "Preparing the work copy" : "Preparing a plain work copy",
      0);
  runner_.on_progress = [&](std::size_t /*compiled*/) { progress.advance(); };
  units_ = system_->prepare();
  runner_.on_progress = nullptr;
}

CopySite Workspace::copy_site() const {
  CopySite site =
      prepare_copy_site(copy_.folder(), project_.state_folder() / "io", mentions_in(*this));
  site.has_placeholders = project_.sandbox.has_placeholders();
  return site;
}

std::vector<std::string> Workspace::units_to_touch(const std::string& file,
                                                   const Plan& plan) const {
  std::vector<std::string> units;
  const auto readers = plan.read_by.find(file);
  if (!system_->tracks_headers() && readers != plan.read_by.end()) {
    std::ranges::copy_if(readers->second, std::back_inserter(units), [&](const std::string& unit) {
      return fs::exists(copy_.source() / unit);
    });
  }
  return units;
}

void Workspace::show(const Texts& texts, const Plan& plan) {
  for (const std::string& name : copy_.show(texts)) {
    for (const std::string& unit : units_to_touch(name, plan)) {
      touch(copy_.source() / unit);
    }
  }
}

Limits Workspace::build_needs() const {
  const Json stored = unpack(try_read_file(copy_.folder() / "needs").value_or(""));
  Limits needs = stored.is_object() ? stored.get<Limits>() : Limits();
  raise_needs(needs, runner_.needs());
  return needs;
}

BuildResult Workspace::build_with_progress(const std::string& label) {
  const Phase phase(log_, "build");
  Progress progress(log_.console, label, units_.size());
  runner_.on_progress = [&](std::size_t compiled) { progress.advance_to(compiled); };
  BuildResult result = system_->build();
  runner_.on_progress = nullptr;
  update_file(copy_.folder() / "needs", pack(build_needs()));
  return result;
}

void Workspace::require_build(const std::string& label) {
  if (const BuildResult result = build_with_progress(label); !result.succeeded()) {
    refuse_failed_build("build", result.process, copy_);
  }
}

} // namespace assay
