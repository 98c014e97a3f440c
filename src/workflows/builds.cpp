#include "workflows/builds.h"

#include "build/mutant_build.h"
#include "support/disk_space.h"
#include "support/mapped.h"
#include "support/parallel.h"

#include <algorithm>
#include <deque>

namespace assay {

ASSAY_SERIALIZABLE(ProjectFile, kind, content, is_code)

namespace {

/// An edit leaves most of a build's jobs idle. But each lane needs copies of the build.
std::size_t lanes_for(const BuildWork& work, std::size_t mutants) {
  constexpr std::size_t most = 4;
  const LockedProject& project = work.workspace.project();
  if (project.sandbox.is_off() || !work.rules.may_overlap ||
      !has_space(project.private_disk(), 4 * most * work.site.copy.size)) {
    return 1;
  }
  return std::clamp<std::size_t>(mutants / 2, 1, std::min<std::size_t>(most, project.jobs));
}

} // namespace

void decide_builds(const BuildWork& work, const MutantsToBuild& mutants, const DecisionSink& sink) {
  std::deque<MutantBuild> builders;
  for (const std::size_t lanes = lanes_for(work, mutants.size()); builders.size() < lanes;) {
    builders.emplace_back(work.workspace, work.site.points,
                          Lane{builders.size(), lanes, work.site.slowness});
  }
  TrackRecord record(work.tests);
  const RebuildSetting setting{work.tests, groups_and_whole(work.tests), record, work.rules.layouts,
                               work.rules.matrix ? &work.probe : nullptr};
  std::mutex mutex;
  parallel_for(mutants.size(), builders.size(), [&](std::size_t position, std::size_t lane) {
    const auto& [index, mutant] = mutants[position];
    const Decision decision{decide_by_rebuild(mutant, builders[lane], setting)};
    const std::scoped_lock lock(mutex);
    sink(index, decision);
  });
}

void spread_builds(Cluster& cluster, const BuildWork& work, const MutantsToBuild& mutants,
                   const DecisionSink& sink) {
  const LockedProject& project = work.workspace.project();
  // The files as they were when the run began, since the user may go on editing.
  const Job job{JobKind::builds,
                {{"root", project.root.native()},
                 {"limits", project.config.limits},
                 {"inventory", project.inventory},
                 {"workspace", work.workspace.as_built()},
                 {"tests", ship_tests(project, work.site, work.tests, work.probe)},
                 {"rules", work.rules}}};
  cluster.run(
      job, mapped(mutants, [](const auto& one) { return Task{one, {one.first}}; }),
      [&](std::size_t mutant, const Json& answer) { sink(mutant, answer.get<Decision>()); });
}

void work_on_builds(const Node& node) {
  const Json& job = node.job.data;
  auto built = job.at("workspace").get<BuiltWorkspace>();
  const LockedProject project(
      {job.at("root").get<std::string>(), {.limits = job.at("limits").get<LimitConfig>()}},
      node.processors,
      {job.at("inventory").get<Inventory>(), built.site.has_placeholders, node.local_folder()});
  const ShippedTests tests = node.tests(project.sandbox);
  RunLog log(node.console);
  Workspace workspace(project, log, std::move(built));
  auto mutants = Json(node.work.tasks).get<MutantsToBuild>();
  std::erase_if(mutants, [&](const auto& one) { return node.work.answers.contains(one.first); });
  decide_builds(
      {workspace, tests.site, tests.set, tests.probe, job.at("rules").get<BuildRules>()}, mutants,
      [&](std::size_t mutant, const Decision& decision) { node.answer(mutant, decision); });
}

} // namespace assay
