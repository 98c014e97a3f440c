#include "runner/workspace.h"

#include "support/progress.h"
#include "support/text.h"

namespace assay {
namespace {

/// All the text at hand that may name a path which the tests need.
std::string mentions_in(const Workspace& workspace) {
  const Config& config = workspace.session().config();
  std::vector<std::string> parts{
      workspace.copy().folder(), workspace.session().project.root, config.build_command,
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
    parts.push_back(file.is_bulky ? (workspace.session().project.root / name).lexically_normal()
                                  : "");
  }
  return join(parts, "\n") + "\n";
}

} // namespace

Workspace::Workspace(Session& session, Kind kind)
    : session_(session), kind_(kind),
      copy_(session.project.state_folder() / (kind == Kind::shared ? "shared" : "plain"),
            session.project.root, session.inventory, build_recipe(session.project, session.tools),
            session.sandbox.has_placeholders()),
      runner_(session.project, session.tools, session.sandbox, kind == Kind::shared, session.jobs),
      system_(make_build_system(session.project.build_kind(), {session.config(), copy_, runner_})) {
  const Phase phase(session, "configure");
  if (fs::exists(in_use_marker(copy_.folder()))) {
    copy_.discard();
    fs::remove(in_use_marker(copy_.folder()));
  }
  Progress progress(
      session.console,
      kind == Kind::shared ? "Preparing the work copy" : "Preparing a plain work copy", 0);
  runner_.on_progress = [&](std::size_t /*compiled*/) { progress.advance(); };
  units_ = system_->prepare();
  runner_.on_progress = nullptr;
}

CopySite Workspace::copy_site() const {
  CopySite site =
      prepare_copy_site(copy_.folder(), session_.project.state_folder() / "io", mentions_in(*this));
  site.has_placeholders = session_.sandbox.has_placeholders();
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

void Workspace::show(const std::map<std::string, std::string>& texts, const Plan& plan) {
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
  const Phase phase(session_, "build");
  Progress progress(session_.console, label, units_.size());
  runner_.on_progress = [&](std::size_t compiled) { progress.advance_to(compiled); };
  BuildResult result = system_->build();
  runner_.on_progress = nullptr;
  update_file(copy_.folder() / "needs", pack(build_needs()));
  return result;
}

} // namespace assay
