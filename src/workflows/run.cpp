#include "workflows/run.h"

#include "analysis/score.h"
#include "build/catalog_mutants.h"
#include "incremental/last_run.h"
#include "support/text.h"
#include "workflows/proofs.h"
#include "workflows/stored_run.h"

namespace assay {
namespace {

/// All of `mutants`, or the part that the request asks for.
Decided decide(Session& session, const Probed& probed, const Mutants& mutants,
               const RunRequest& request) {
  Decider decider(session, probed, request.scoring);
  if (request.shard) {
    return decide_shard(decider, probed, mutants, *request.shard, request.scoring.engine);
  }
  if (request.sample) {
    return decide_sample(decider, probed.built, mutants, *request.sample, session.log);
  }
  return {mutants, decider.decide(mutants)};
}

RunOutput score(Session& session, const Probed& probed, const Mutants& mutants,
                const RunRequest& request) {
  const Decided decided = decide(session, probed, mutants, request);
  reject_invalid_entries(decided.verdicts, probed.built.plan(), session.catalog);
  const auto proved = prove(session, probed.built, decided.verdicts, request.scoring);
  RunOutput output{result_of_run(probed, decided, proved, request.scoring, session.log)};
  if (request.shard) {
    output.shard = shard_file_of(probed, mutants, decided, output.result, request.scoring.proves);
  }
  return output;
}

/// A whole run, from top to bottom.
RunOutput run_project(Session& session, const RunRequest& request, std::optional<LastRun>& last) {
  Planned planned = plan_to_score(session);
  const Built built = build(session, std::move(planned));
  const Probed probed = probe(session, built, request.tests);
  RunOutput output = score(session, probed, built.all_mutants(), request);
  refuse_if_none_compiles(output.result);
  if (last) {
    last->note_origin(output.result, *built.workspace, built.parsed);
  }
  return output;
}

RunOutput run_change(Session& session, const RunRequest& request) {
  const std::string engine = name_of(request.scoring.engine);
  const Changes changes = read_changes(request.change, session.project, session.log.console);
  if (!may_touch_code(changes, session.project.inventory) && session.catalog.defects.empty()) {
    return {{.engine = engine, .scope = "no C or C++ code was added or altered " + changes.origin}};
  }
  Planned planned = plan(session);
  if (const auto reason = why_nothing_to_score(planned, changes, request.required_evidence)) {
    return {{.engine = engine, .scope = *reason, .warnings = session.log.warnings()}};
  }
  const Built built = build(session, std::move(planned));
  const Probed probed = probe(session, built, request.tests, /*is_brief=*/true);
  const ChangeScope scope =
      scope_of_change(probed, changes, request.required_evidence, session.log);
  RunOutput output = score(session, probed, scope.mutants, request);
  narrow_to(scope, output.result);
  return output;
}

RunOutput run_chosen(Session& session, const RunRequest& request) {
  Planned planned = plan(session);
  const RunResult listing = result_of_listing(planned, session.log);
  std::set<std::size_t> chosen;
  for (const std::string& id : request.ids) {
    const MutantResult& found = require_mutant(listing, id);
    if (found.mutant.is_ignored()) {
      throw bad_input("mutant {} is ignored ({}), so it cannot be run.", id,
                      found.mutant.ignored_because);
    }
    chosen.insert(static_cast<std::size_t>(&found - listing.mutants.data()));
  }
  const Built built = build(session, std::move(planned));
  RunOutput output =
      score(session, probe(session, built, request.tests), {chosen.begin(), chosen.end()}, request);
  output.result.chosen_from = built.counted_mutants().size();
  complete(output.result, session);
  return output;
}

RunKey run_key_of(const RunRequest& request) {
  return {name_of(request.scoring.engine), request.scoring.proves, request.scoring.matrix,
          request.tests.suites, request.tests.allow_skipped};
}

} // namespace

RunOutput run_mutants(Session& session, const RunRequest& request) {
  if (!request.ids.empty()) {
    return run_chosen(session, request);
  }
  std::optional<LastRun> last;
  if (!request.change.is_given() && !request.shard && !request.sample) {
    last.emplace(session.cache, session.project, run_key_of(request), request.output);
  }
  auto repeated =
      last ? last->result_if_unchanged(session.store, session.log.console) : std::nullopt;
  if (repeated && repeated->reference == request.reference) {
    complete(*repeated, session);
    return {std::move(*repeated)};
  }
  RunOutput output;
  output.result = store_result(session, [&] {
    if (repeated) {
      output.result = std::move(*repeated);
    } else {
      output = request.change.is_given() ? run_change(session, request)
                                         : run_project(session, request, last);
    }
    output.result.reference = request.reference;
    output.result.shard = request.shard;
    if (request.shard) {
      output.shard.result = output.result;
      output.shard.judgments = read_judgments(session.project.root);
    }
    return std::move(output.result);
  });
  return output;
}

RunResult score_project(Session& session, const Built& built, const TestChoice& tests) {
  RunResult result = score(session, probe(session, built, tests), built.all_mutants(), {}).result;
  refuse_if_none_compiles(result);
  return result;
}

RunResult list_mutants(Session& session) {
  return result_of_listing(plan(session), session.log);
}

RunResult measure_coverage(Session& session, const TestChoice& tests) {
  const Built built = build(session, plan_without_catalog(session));
  RunResult result = result_of_probe(probe(session, built, tests), session.log);
  if (figures_of(result).lines.total == 0) {
    throw refusal("there is nothing to measure: the files to mutate hold no statement.\n"
                  "Name the code under test with 'sources' in assay.toml.");
  }
  return result;
}

} // namespace assay
