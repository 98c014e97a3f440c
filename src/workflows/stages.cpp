#include "workflows/stages.h"

#include "build/catalog_mutants.h"
#include "build/source_roles.h"
#include "suites/suites.h"

namespace assay {
namespace {

TestSet chosen_tests(Workspace& workspace, const TestChoice& choice, Worker& worker) {
  const LockedProject& project = workspace.project();
  const SuitePlace place{project.config, workspace.copy(), project.tools.helper()};
  return list_tests(resolve_suites(choice.suites, place, workspace.system()), choice, workspace,
                    worker);
}

Probed probe_shared_build(Session& session, const Built& built, const TestChoice& choice,
                          bool is_brief) {
  const Phase phase(session.log, "probe");
  const Workers workers = make_workers(
      session.project,
      {.copy = built.workspace->copy_site(), .points = built.points.size(), .note_reads = true});
  TestSet tests = chosen_tests(*built.workspace, choice, *workers[0]);
  const auto slow = session.cache.slow_tests();
  Probe probe = run_probe(tests, workers,
                          {choice.allow_skipped, session.project.config.limits, built.points.size(),
                           slow.find().value_or(std::set<std::string>()), is_brief},
                          session.log);
  slow.keep(slow_tests(tests, probe));
  return {built, choice, std::move(tests), std::move(probe)};
}

} // namespace

Planned plan_without_catalog(Session& session) {
  auto workspace =
      std::make_unique<Workspace>(session.project, session.log, Workspace::Kind::shared);
  ParseResult parsed = parse_project(*workspace, session.catalog, session.cache, session.log);
  PointTable points(parsed.plan, workspace->copy().folder() / "points");
  return {std::move(workspace), std::move(parsed), std::move(points)};
}

Planned plan(Session& session) {
  Planned planned = plan_without_catalog(session);
  add_catalog(planned, session.catalog, session.log);
  return planned;
}

Planned plan_to_score(Session& session) {
  Planned planned = plan(session);
  require_mutants(planned);
  return planned;
}

Built build(Session& session, Planned planned) {
  return build_shared(std::move(planned), session.cache, session.log);
}

Probed probe(Session& session, const Built& built, TestChoice choice, bool is_brief) {
  std::ranges::copy(session.project.config.allow_skipped, std::back_inserter(choice.allow_skipped));
  warn_of_unbuilt_tests(*built.workspace, built.plan(), session.log);
  if (session.project.sandbox.is_off()) {
    session.log.warn(session.project.sandbox.describe());
  }
  try {
    return probe_shared_build(session, built, choice, is_brief);
  } catch (const FailingTests& failing) {
    session.log.console.note(
        "Tests fail; checking that they fail without assay's instrumentation too");
    build_plainly(session, built, choice); // Refuses in the same way if they do.
    throw refusal(
        "no result, since tests that pass in a plain build fail with assay's instrumentation:\n{}"
        "They may be flaky, or depend on timing, on the depth of the stack or on undefined "
        "behaviour; "
        "otherwise this is a fault in assay. Leave out the file concerned with 'exclude' in "
        "assay.toml, or the tests with 'quarantine'.",
        describe(failing.problems));
  }
}

PlainBuild build_plainly(Session& session, const Built& built, const TestChoice& choice) {
  auto workspace =
      std::make_unique<Workspace>(session.project, session.log, Workspace::Kind::plain);
  workspace->show(built.base_tests, built.plan());
  workspace->require_build("Building the project as it is");
  const Phase phase(session.log, "probe");
  const Workers workers = make_workers(session.project, {workspace->copy_site()});
  TestSet tests = chosen_tests(*workspace, choice, *workers[0]);
  run_baseline(tests, workers, choice.allow_skipped, session.project.config.limits, session.log);
  return {std::move(workspace), std::move(tests)};
}

} // namespace assay
