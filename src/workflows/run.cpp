#include "workflows/run.h"

#include "analysis/score.h"
#include "build/catalog_mutants.h"
#include "build/narrowing.h"
#include "build/patch_mutants.h"
#include "cluster/sharding.h"
#include "incremental/run_reuse.h"
#include "support/text.h"
#include "workflows/change/undone_hunks.h"
#include "workflows/proofs.h"
#include "workflows/sanitizers.h"
#include "workflows/stored_run.h"

namespace assay {
namespace {

/// Leaves out of the build what a shard or a sample does not need. Returns a shard's own mutants,
/// since the shards must split the run by the same plan, and each build may change it otherwise.
std::optional<Mutants> narrow_to_part(Planned& planned, const RunRequest& request, unsigned jobs) {
  const Mutants all = planned.all_mutants();
  if (request.shard) {
    Mutants own = share_of(planned.plan(), all, *request.shard);
    narrow_build(planned, needed_by_shard(planned.plan(), all, own), CoverageScope::all);
    return own;
  }
  if (request.sample) {
    narrow_build(planned, draw_sample(planned, all, *request.sample, jobs), CoverageScope::all);
  }
  return std::nullopt;
}

/// All of `mutants`, or the part that the request asks for.
Decided decide(Session& session, const Probed& probed, const Mutants& mutants,
               const RunRequest& request, const std::optional<Mutants>& share) {
  Decider decider(session, probed, request.scoring);
  if (request.shard) {
    return decide_shard(decider, probed, mutants,
                        share ? *share : share_of(probed.built.plan(), mutants, *request.shard),
                        request.scoring.engine);
  }
  if (request.sample) {
    return decide_sample(decider, probed.built, mutants, *request.sample, session);
  }
  // On a cluster, this machine's pace says nothing.
  const double seconds = request.scoring.cluster ? 0 : announce_time(decider, mutants, session.log);
  constexpr double a_long_time = 120;
  if (seconds > a_long_time && request.may_end_early && request.ids.empty() &&
      !request.change.is_given()) {
    return decide_with_estimates(decider, probed.built, mutants, session.log);
  }
  return {mutants, decider.decide(mutants)};
}

void warn_of_false_proofs(const Proofs& proofs, const Decided& decided, const Plan& plan,
                          RunLog& log) {
  for (const auto& [index, run] : decided.sanitized) {
    if (!run.sanitizer.empty() && proofs.equivalent.contains(index)) {
      log.warn(fmt::format(
          "a sanitizer catches mutant {}, so its proof is overruled. That is a fault in assay.",
          plan.mutants[index].mutant.id));
    }
  }
}

RunOutput decide_and_prove(Session& session, const Probed& probed, const Mutants& mutants,
                           const RunRequest& request, const std::optional<Mutants>& share = {}) {
  Decided decided = decide(session, probed, mutants, request, share);
  if (request.sanitizes && !decided.is_interrupted) {
    decided.sanitized = run_sanitized(session, probed, decided.verdicts);
  }
  const auto proved = decided.is_interrupted
                          ? Proofs()
                          : prove(session, probed.built, decided.verdicts, request.scoring);
  warn_of_false_proofs(proved, decided, probed.built.plan(), session.log);
  RunOutput output{.result = result_of_run(probed, decided, proved, request.scoring, session.log),
                   .is_interrupted = decided.is_interrupted};
  note_entries_that_do_not_compile(output.result, session.catalog);
  if (request.shard) {
    output.shard = shard_file_of(probed, mutants, decided, output.result, request.scoring.proves);
  }
  return output;
}

/// A whole run, from top to bottom. If there is a `reuse`, it learns what the result came from.
RunOutput run_project(Session& session, const RunRequest& request, RunReuse* reuse = nullptr) {
  Planned planned = plan_to_score(session);
  const std::optional<Mutants> share = narrow_to_part(planned, request, session.project.jobs);
  Built built = build(session, std::move(planned));
  const Probed probed = probe(session, built, request.tests);
  RunOutput output = decide_and_prove(session, probed, built.all_mutants(), request, share);
  refuse_if_none_compiles(output.result);
  if (reuse != nullptr && !output.is_interrupted) {
    reuse->note_origin(output.result);
  }
  return output;
}

/// Unlike a project, a change may well have no mutant that compiles.
RunOutput run_change(Session& session, const RunRequest& request) {
  const std::string engine = name_of(request.scoring.engine);
  const Changes changes = read_changes(request.change, session.project, session.log.console);
  if (!may_touch_code(changes, session.project.inventory) && session.catalog.defects.empty()) {
    return {{.engine = engine, .scope = "no C or C++ code was added or altered " + changes.origin}};
  }
  Planned planned = plan(session);
  require_parsed(planned, changes);
  const LinesByFile without_mutant = add_undone_hunks(planned, changes);
  if (const auto reason = why_nothing_to_score(planned, changes, request.required_evidence)) {
    return {{.engine = engine,
             .scope = *reason,
             .warnings = session.log.warnings(),
             .lines_without_mutant = without_mutant,
             .broken_entries = planned.broken_entries}};
  }
  narrow_build_to_change(planned, changes, request.required_evidence);
  Built built = build(session, std::move(planned));
  const Probed probed = probe(session, built, request.tests, /*is_brief=*/true);
  const ChangeScope scope =
      scope_of_change(probed, changes, request.required_evidence, session.log);
  RunOutput output = decide_and_prove(session, probed, scope.mutants, request);
  narrow_to(scope, output.result);
  output.result.lines_without_mutant = without_mutant;
  return output;
}

RunOutput run_chosen(Session& session, const RunRequest& request) {
  Planned planned = plan(session);
  if (std::ranges::any_of(request.ids,
                          [](const std::string& id) { return id.starts_with(undo_id_prefix); })) {
    add_patches(planned, last_undone_hunks(session));
  }
  const RunResult listing = result_of_listing(planned, session.log);
  std::set<std::size_t> chosen;
  for (const std::string& id : request.ids) {
    const MutantResult& found = require_mutant(listing, id);
    if (found.mutant.is_ignored()) {
      throw bad_input("mutant {} is ignored ({}), so it cannot be run.", id,
                      found.mutant.ignored_because);
    }
    // A listing is in the order of the plan.
    chosen.insert(static_cast<std::size_t>(&found - listing.mutants.data()));
  }
  narrow_build(planned, {chosen.begin(), chosen.end()}, CoverageScope::all);
  Built built = build(session, std::move(planned));
  RunOutput output = decide_and_prove(session, probe(session, built, request.tests),
                                      {chosen.begin(), chosen.end()}, request);
  output.result.chosen_from = built.counted_mutants().size();
  finish_result(output.result, session);
  return output;
}

/// Stores what `run` gives as the last run, or its refusal.
RunOutput run_and_store(Session& session, const RunRequest& request,
                        const std::function<RunOutput()>& run) {
  ShardFile shard;
  bool is_interrupted = false;
  RunResult result = store_result(session, [&] {
    RunOutput output = run();
    is_interrupted = output.is_interrupted;
    output.result.reference = request.reference;
    output.result.baseline = request.baseline;
    output.result.shard = request.shard;
    if (request.shard) { // It keeps the result apart from the judgments, as the store does.
      shard = std::move(output.shard);
      shard.result = output.result;
      shard.judgments = read_judgments(session.project.root);
    }
    return std::move(output.result);
  });
  return {std::move(result), std::move(shard), is_interrupted};
}

RunOutput run_unless_unchanged(Session& session, const RunRequest& request) {
  const Scoring& scoring = request.scoring;
  const RunKey key{
      name_of(scoring.engine),     scoring.proves,   scoring.matrix, request.tests.suites,
      request.tests.allow_skipped, request.sanitizes};
  RunReuse reuse(session.cache, session.project, key, request.output);
  std::optional<RunResult> last = reuse.result_if_unchanged(session.store, session.log.console);
  if (!last) {
    return run_and_store(session, request, [&] { return run_project(session, request, &reuse); });
  }
  // `assay report` is to remember the new ones.
  if (last->reference != request.reference || last->baseline != request.baseline) {
    return run_and_store(session, request, [&] { return RunOutput{std::move(*last)}; });
  }
  finish_result(*last, session);
  return {std::move(*last)};
}

} // namespace

RunOutput run_mutants(Session& session, const RunRequest& request) {
  if (!request.ids.empty()) {
    return run_chosen(session, request);
  }
  if (request.change.is_given()) {
    return run_and_store(session, request, [&] { return run_change(session, request); });
  }
  if (request.shard || request.sample) {
    return run_and_store(session, request, [&] { return run_project(session, request); });
  }
  return run_unless_unchanged(session, request);
}

RunResult score_project(Session& session, Built& built, const TestChoice& tests) {
  RunResult result =
      decide_and_prove(session, probe(session, built, tests), built.all_mutants(), RunRequest())
          .result;
  refuse_if_none_compiles(result);
  return result;
}

RunResult list_mutants(Session& session) {
  return result_of_listing(plan(session), session.log);
}

std::vector<InspectedTest> inspect_tests(Session& session) {
  Workspace workspace(session.project, session.log, Workspace::Kind::shared);
  return parse_project(workspace, session.catalog, session.cache, session.log).plan.tests;
}

RunResult measure_coverage(Session& session, const TestChoice& tests) {
  Built built = build(session, plan_without_catalog(session));
  RunResult result = result_of_probe(probe(session, built, tests), session.log);
  if (figures_of(result).lines.total == 0) {
    throw refusal("there is nothing to measure: the files to mutate hold no statement.\n"
                  "Name the code under test with 'sources' in assay.toml.");
  }
  return result;
}

} // namespace assay
