#include "workflows/stages.h"

#include "build/catalog_mutants.h"
#include "build/source_roles.h"
#include "execution/own_commands.h"
#include "suites/found_tests.h"
#include "suites/suites.h"
#include "support/text.h"

namespace assay {
namespace {

TestSet chosen_tests(Workspace& workspace, const TestChoice& choice, Worker& worker) {
  const LockedProject& project = workspace.project();
  Config config = project.config;
  std::ranges::copy(choice.found, std::back_inserter(config.suites));
  const SuitePlace place{config, workspace.copy(), project.tools.helper()};
  return list_tests(resolve_suites(choice.suites, place, workspace.system()), choice, workspace,
                    worker);
}

/// Calls `attempt` until assay's own way to run tests is left only with those that it runs rightly.
template <typename Attempt>
auto with_own_commands(TestChoice choice, const Attempt& attempt) {
  for (;;) {
    try {
      return attempt(choice);
    } catch (const FastPathDiffers& differs) {
      const std::size_t known = choice.by_own_command.size();
      choice.by_own_command.insert(differs.tests.begin(), differs.tests.end());
      if (choice.by_own_command.size() == known) {
        throw;
      }
    }
  }
}

Workers shared_workers(const Session& session, const Built& built) {
  return make_workers(
      session.project,
      {.copy = built.workspace->copy_site(), .points = built.points.size(), .note_reads = true});
}

TestSet tests_of_shared_build(const Built& built, const TestChoice& choice, Worker& worker) {
  TestSet tests = chosen_tests(*built.workspace, choice, worker);
  const WorkCopy& copy = built.workspace->copy();
  for (const auto& [name, text] : built.parsed.texts) {
    const fs::path path = (copy.source() / name).lexically_normal();
    tests.user_texts[relative_to(path, copy.folder())] = {name, path, text};
  }
  return tests;
}

void warn_of_own_commands(const Probed& probed, RunLog& log) {
  const std::set<std::string>& names = probed.choice.by_own_command;
  if (!names.empty()) {
    log.warn(fmt::format("these tests run by the project's own command and not case by case, which "
                         "is slower, since assay's faster way gave another result: {}.",
                         some_of({names.begin(), names.end()}, 5)));
  }
  std::vector<std::string> linked;
  for (std::size_t group = 0; group < probed.tests.groups.size(); ++group) {
    if (probed.tests.groups[group].is_linked) {
      linked.push_back(probed.tests.declared[group].name);
    }
  }
  if (!linked.empty()) {
    log.warn(fmt::format("these tests may depend on what an earlier one leaves behind, so the "
                         "whole suite runs for their mutants, which is slower: {}.",
                         some_of(linked, 5)));
  }
}

Probed probe_shared_build(Session& session, const Built& built, const TestChoice& wanted,
                          bool is_brief) {
  const Phase phase(session.log, "probe");
  const Workers workers = shared_workers(session, built);
  const auto slow = session.cache.slow_tests();
  Probed probed = with_own_commands(wanted, [&](const TestChoice& choice) {
    TestSet tests = tests_of_shared_build(built, choice, *workers[0]);
    Probe probe =
        run_probe(tests, workers,
                  {choice.allow_skipped, session.project.config.limits, built.points.size(),
                   slow.find().value_or(std::set<std::string>()), is_brief, built.build_runs_code},
                  session.log);
    return Probed{built, choice, std::move(tests), std::move(probe)};
  });
  slow.keep(slow_tests(probed.tests, probed.probe));
  warn_of_unbuilt_tests(*built.workspace, built.plan(), probed.tests, session.log);
  warn_of_own_commands(probed, session.log);
  return probed;
}

/// Each test once, and then the whole suite. Refuses unless they pass.
TestSet passing_tests(const Session& session, const Workers& workers, const TestChoice& wanted,
                      const std::function<TestSet(const TestChoice&)>& list, RunLog& log) {
  const LimitConfig& limits = session.project.config.limits;
  return with_own_commands(wanted, [&](const TestChoice& choice) {
    TestSet tests = list(choice);
    run_baseline(tests, workers, choice.allow_skipped, limits, log);
    add_whole_suite(tests, *workers[0], limits);
    return tests;
  });
}

bool tests_pass(const Session& session, const Built& built, const TestChoice& wanted) {
  const Workers workers = shared_workers(session, built);
  Console nowhere(-1);
  RunLog quiet(nowhere);
  try {
    passing_tests(
        session, workers, wanted,
        [&](const TestChoice& choice) { return tests_of_shared_build(built, choice, *workers[0]); },
        quiet);
    return true;
  } catch (const Error& error) {
    if (error.code() != ExitCode::refused) {
      throw;
    }
    return false;
  }
}

std::string names_of(const std::vector<Problem>& problems) {
  std::set<std::string> names;
  for (const Problem& problem : problems) {
    names.insert(problem.test);
  }
  return some_of({names.begin(), names.end()}, 5);
}

void require_to_pass_plainly(Session& session, const Built& built, const TestChoice& choice) {
  try {
    build_plainly(session, built, choice);
  } catch (const FailingTests& failing) {
    throw refusal("{}This is so in a plain build too, which has none of assay's hooks.",
                  failing.what());
  }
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

std::vector<SuiteConfig> unlisted_tests(Session& session, const Built& built) {
  if (!session.project.config.suites.empty() || built.workspace->choice().declares_tests) {
    return {};
  }
  const Phase phase(session.log, "probe");
  const WorkerSite site{
      .copy = built.workspace->copy_site(), .points = built.points.size(), .note_reads = true};
  std::vector<SuiteConfig> found =
      find_tests(*built.workspace, *make_workers(session.project, site, 1)[0], session.log);
  if (const std::string& problem = built.workspace->choice().problem;
      !found.empty() && !problem.empty()) {
    session.log.warn("there may be more tests, but with them turned on, " + problem);
  }
  return found;
}

Probed probe(Session& session, Built& built, TestChoice choice, bool is_brief) {
  std::ranges::copy(session.project.config.allow_skipped, std::back_inserter(choice.allow_skipped));
  if (session.project.sandbox.is_off()) {
    session.log.warn(session.project.sandbox.describe());
  }
  choice.found = unlisted_tests(session, built);
  try {
    return probe_shared_build(session, built, choice, is_brief);
  } catch (const FailingTests& failing) {
    // What follows takes whole builds, so the user may rather stop it and see to these tests.
    session.log.console.note(
        fmt::format("Checking whether these tests fail without assay's instrumentation too: {}",
                    names_of(failing.problems)));
    require_to_pass_plainly(session, built, choice);
    session.log.console.note(
        "They pass without it; looking for the functions whose hooks are to blame");
    if (!built.base_tests.empty() || !unhook_faulty_functions(
                                         built, [&] { return tests_pass(session, built, choice); },
                                         session.cache, session.log)) {
      throw refusal("no result, since tests that pass in a plain build fail with assay's runtime "
                    "linked in:\n{}"
                    "They may be flaky, or depend on timing, on the program's size or on undefined "
                    "behaviour; "
                    "otherwise this is a fault in assay. Leave the tests out with 'quarantine' in "
                    "assay.toml.",
                    describe(failing.problems));
    }
  }
  return probe_shared_build(session, built, choice, is_brief);
}

Probed probe_again(Session& session, const Built& built, const TestChoice& choice) {
  return probe_shared_build(session, built, choice, /*is_brief=*/false);
}

void hide_mutants_from_readers(PlainBuild& plain, const Probed& probed) {
  if (!probed.probe.sources_compiled.empty()) {
    return;
  }
  for (const auto& [read, file] : probed.tests.user_texts) {
    plain.tests.user_texts[read] = {file.name, plain.workspace->copy().source() / file.name,
                                    file.text};
  }
  for (Program& program : plain.tests.programs) {
    program.sees_user_text = !plain.tests.user_texts.empty();
  }
}

PlainBuild build_plainly(Session& session, const Built& built, const TestChoice& choice) {
  auto workspace = std::make_unique<Workspace>(session.project, session.log, Workspace::Kind::plain,
                                               built.workspace->choice());
  workspace->show(built.base_tests, built.plan());
  workspace->require_build("Building the project as it is");
  const Phase phase(session.log, "probe");
  const Workers workers = make_workers(session.project, {workspace->copy_site()});
  TestSet tests = passing_tests(
      session, workers, choice,
      [&](const TestChoice& changed) { return chosen_tests(*workspace, changed, *workers[0]); },
      session.log);
  return {std::move(workspace), std::move(tests)};
}

} // namespace assay
