#include "workflows/compare.h"

#include "build/catalog_mutants.h"
#include "support/text.h"
#include "workflows/change/base_tests.h"
#include "workflows/proofs.h"
#include "workflows/results.h"

#include <algorithm>

namespace assay {
namespace {

struct Contender {
  SuiteResult column;
  Verdicts verdicts;
};

std::vector<std::string> suites_to_compare(const std::vector<std::string>& named,
                                           const Config& config) {
  std::vector<std::string> suites;
  std::ranges::copy_if(named, std::back_inserter(suites), [&](const std::string& name) {
    return std::ranges::count(suites, name) == 0;
  });
  if (suites.empty()) {
    std::ranges::transform(config.suites, std::back_inserter(suites), &SuiteConfig::name);
  }
  if (suites.empty()) {
    throw bad_input(
        "there is nothing to compare: assay.toml names no suite.\nGive each a [[suite]] "
        "with a 'filter' or a 'command', or use --tests-since REF.");
  }
  return suites;
}

std::size_t count_covered(const RunResult& result, std::vector<CoverageItem> FileResult::* items) {
  std::size_t count = 0;
  for (const auto& [name, file] : result.files) {
    count += static_cast<std::size_t>(std::ranges::count_if(file.*items, &CoverageItem::covered));
  }
  return count;
}

Contender score_column(Session& session, const std::string& name, const Probed& probed) {
  Verdicts verdicts = Decider(session, probed, {}).decide(probed.built.all_mutants());
  RunResult coverage = result_of_probe(probed, session.log);
  SuiteResult column{.name = name,
                     .tests = std::move(coverage.tests),
                     .tests_expected = coverage.tests_expected,
                     .tests_ran = coverage.tests_ran,
                     .omitted_tests = std::move(coverage.omitted_tests),
                     .inspected = std::move(coverage.inspected),
                     .lines_covered = count_covered(coverage, &FileResult::lines),
                     .branches_covered = count_covered(coverage, &FileResult::branches)};
  for (const TestBatch& group : probed.tests.groups) {
    column.seconds += group.needs.seconds;
  }
  column.statuses.assign(probed.built.plan().mutants.size(), Status::ignored);
  for (const auto& [index, verdict] : verdicts) {
    column.statuses[index] = verdict.status;
    if (verdict.varies) {
      column.varying.push_back(index);
    }
  }
  return {std::move(column), std::move(verdicts)};
}

void announce(const std::string& name, RunLog& log) {
  log.console.note(fmt::format("Scoring '{}'", printable(name)));
}

/// A refusal goes into the column.
Contender try_to_score(Session& session, const std::string& name,
                       const std::function<const Probed&()>& probe_tests) {
  announce(name, session.log);
  try {
    return score_column(session, name, probe_tests());
  } catch (const Error& error) {
    if (error.code() != ExitCode::refused) {
      throw;
    }
    return {{.name = name, .refusal = session.log.console.with_own_paths(error.what())}};
  }
}

/// What the tests of both say together. An error outranks the rest, so that it is never hidden.
const Verdict& combined(const Verdict& one, const Verdict& other) {
  const auto rank = [](const Verdict& verdict) {
    return std::tuple(verdict.status == Status::error, is_detected(verdict.status),
                      verdict.status == Status::survived, verdict.varies,
                      verdict.method != Method::probe);
  };
  return rank(other) > rank(one) ? other : one;
}

RunResult result_of(Session& session, const Probed& probed, Verdicts verdicts,
                    const Scoring& scoring) {
  const auto proved = prove(session, probed.built, verdicts, scoring);
  RunResult result = result_of_run(probed, {probed.built.all_mutants(), std::move(verdicts)},
                                   proved, scoring, session.log);
  note_entries_that_do_not_compile(result, session.catalog);
  return result;
}

} // namespace

RunResult compare_suites(Session& session, const TestChoice& tests, const Scoring& scoring) {
  const std::vector<std::string> suites = suites_to_compare(tests.suites, session.project.config);
  Built built = build(session, plan_to_score(session));
  std::vector<SuiteResult> columns;
  TestChoice scored{.allow_skipped = tests.allow_skipped};
  std::optional<Probed> probed;
  std::string refusals;
  Verdicts together;
  for (const std::string& name : suites) {
    const Contender contender = try_to_score(session, name, [&]() -> const Probed& {
      return probed.emplace(probe(session, built, {{name}, tests.allow_skipped}));
    });
    for (const auto& [index, verdict] : contender.verdicts) {
      Verdict& known = together.try_emplace(index, verdict).first->second;
      known = combined(known, verdict);
    }
    if (contender.column.refusal.empty()) {
      scored.suites.push_back(name);
    } else {
      refusals += fmt::format("\nSuite '{}': {}", name, contender.column.refusal);
    }
    columns.push_back(contender.column);
  }
  if (scored.suites.empty()) {
    throw refusal("no suite could be scored.{}", refusals);
  }
  if (probed->choice.suites != scored.suites) {
    probed.emplace(probe(session, built, scored));
  }
  RunResult result = result_of(session, *probed, std::move(together), scoring);
  result.comparison = std::move(columns);
  return result;
}

RunResult compare_with_base_tests(Session& session, const TestChoice& tests,
                                  const std::string& revision, const Scoring& scoring) {
  const Git git(session.project.root);
  git.merge_base(revision); // A slip in its name is reported before the build.
  Built built = build(session, plan_to_score(session));
  announce("after", session.log);
  std::optional<Probed> probed(probe(session, built, tests));
  Contender after = score_column(session, "after", *probed);
  // Before the result is made, so that it holds any warning from this.
  const BaseTests base = base_tests_of(*probed, git, revision, session.log);
  RunResult result = result_of(session, *probed, std::move(after.verdicts), scoring);
  Contender before = try_to_score(session, "before", [&]() -> const Probed& {
    built = with_base_tests(std::move(built), base.texts, session.log);
    return probed.emplace(probe(session, built, base.choice));
  });
  result.comparison = {std::move(before.column), std::move(after.column)};
  result.reference = revision;
  result.times = session.log.times();
  return result;
}

} // namespace assay
