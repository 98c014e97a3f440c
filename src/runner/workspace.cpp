#include "runner/workspace.h"

#include "support/progress.h"

namespace assay {

Workspace::Workspace(Session& session, Kind kind)
    : session_(session), kind_(kind),
      copy_(session.project.state_folder() / (kind == Kind::shared ? "shared" : "plain"),
            session.project.root, session.inventory, build_recipe(session.project, session.tools)),
      runner_(session.project, session.tools, session.sandbox, kind == Kind::shared, session.jobs),
      system_(make_build_system(session.project.build_kind(), {session.config(), copy_, runner_})) {
  const Phase phase(session, "configure");
  if (fs::exists(in_use_marker())) {
    copy_.discard();
    fs::remove(in_use_marker());
  }
  Progress progress(
      session.console,
      kind == Kind::shared ? "Preparing the work copy" : "Preparing a plain work copy", 0);
  runner_.on_progress = [&](std::size_t /*compiled*/) { progress.advance(); };
  units_ = system_->prepare();
  runner_.on_progress = nullptr;
}

fs::path Workspace::in_use_marker() const {
  return copy_.folder().string() + ".in-use";
}

void Workspace::show(const std::map<std::string, std::string>& texts, const Plan& plan) {
  for (const std::string& name : copy_.show(texts)) {
    const auto readers = plan.read_by.find(name);
    if (system_->tracks_headers() || readers == plan.read_by.end()) {
      continue;
    }
    for (const std::string& reader : readers->second) {
      if (const fs::path unit = copy_.source() / reader; fs::exists(unit)) {
        touch(unit);
      }
    }
  }
}

BuildResult Workspace::build_with_progress(const std::string& label) {
  const Phase phase(session_, "build");
  Progress progress(session_.console, label, units_.size());
  runner_.on_progress = [&](std::size_t compiled) { progress.advance_to(compiled); };
  BuildResult result = system_->build();
  runner_.on_progress = nullptr;
  return result;
}

} // namespace assay
