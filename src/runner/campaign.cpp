#include "runner/campaign.h"

#include "project/suites.h"
#include "runner/catalog_work.h"
#include "runner/head_start.h"
#include "runner/shared_build.h"
#include "support/hash.h"
#include "support/progress.h"
#include "support/text.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace assay {
namespace {

std::set<std::string> slow_tests(const Probe& probe, const TestSet& set) {
  std::set<std::string> names;
  for (const Piece& piece : probe.pieces) {
    if (piece.tests.size() == 1 && piece.needs.seconds > 0.1) {
      names.insert(set.tests[piece.tests[0]].name);
    }
  }
  return names;
}

/// An entry of the catalog can change and keep its id.
std::string stored_name(const Mutant& mutant) {
  return mutant.is_from_catalog() ? mutant.id + "@" + hash_of(pack(mutant.edits)) : mutant.id;
}

CampaignOptions checked(CampaignOptions options, const Config& config) {
  check_suite_names(config, options.tests.suites);
  options.allow_skipped.insert(options.allow_skipped.end(), config.allow_skipped.begin(),
                               config.allow_skipped.end());
  return options;
}

} // namespace

struct Campaign::Reference {
  explicit Reference(Session& session) : workspace(session, Workspace::Kind::plain) {}

  Workspace workspace;
  TestSet tests;
  std::optional<RebuildEngine> engine;
};

Campaign::Campaign(Session& session, CampaignOptions options)
    : session_(session), options_(checked(std::move(options), session.config())),
      shared_(session, Workspace::Kind::shared), survey_(survey_project(shared_, options_.fresh)),
      points_(survey_.plan, shared_.copy().folder() / "points") {
  if (options_.with_catalog) {
    add_catalog(shared_, survey_);
  }
}

std::vector<std::size_t> Campaign::all_mutants() const {
  std::vector<std::size_t> all(survey_.plan.mutants.size());
  std::iota(all.begin(), all.end(), 0);
  return all;
}

std::vector<std::size_t> Campaign::counted_mutants() const {
  if (std::vector<std::size_t> counted = counted_among(all_mutants()); !counted.empty()) {
    return counted;
  }
  if (!survey_.plan.mutants.empty()) {
    throw refusal("there is nothing to mutate: every mutant is ignored.\n'assay list' gives the "
                  "reason for each.");
  }
  std::vector<std::string> left_out;
  left_out.reserve(survey_.left_out.size());
  for (const auto& [file, reason] : survey_.left_out) {
    left_out.push_back(fmt::format("{} ({})", file, reason));
  }
  throw refusal("there is nothing to mutate in the {} chosen.\n{}Name the code under test with "
                "'sources' in assay.toml.",
                count_of(survey_.texts.size(), "file"),
                left_out.empty() ? "" : "Left out: " + some_of(left_out, 8) + ".\n");
}

std::vector<std::size_t> Campaign::counted_among(std::vector<std::size_t> mutants) const {
  std::erase_if(mutants,
                [&](std::size_t index) { return survey_.plan.mutants[index].mutant.is_ignored(); });
  return mutants;
}

void Campaign::choose_tests(TestChoice choice) {
  options_.tests = std::move(choice);
  reference_.reset();
}

std::optional<std::string> Campaign::compile_error(const Mutant& mutant) {
  if (!is_built_) {
    build();
  }
  return RebuildEngine(shared_, survey_, tests_, points_.size()).compile_error(mutant);
}

/// Not by `build_shared`, which would look for the switch that is to blame if they do not compile.
void Campaign::build_stand_ins() {
  for (const auto& [name, text] : options_.tests.stand_ins) {
    instrumented_[name] = text;
  }
  shared_.show(instrumented_, survey_.plan);
  if (const BuildResult result = shared_.build_with_progress("Building the earlier tests");
      !result.succeeded()) {
    throw refusal("the earlier tests do not build with the code as it is now:\n{}",
                  quote_build_errors(result.process.output));
  }
  stand_in_tests_ = inspect_with(options_.tests.stand_ins, shared_, survey_);
}

void Campaign::build() {
  session_.sandbox.require(); // Now, and not after the time that a build takes.
  if (options_.tests.stand_ins.empty()) {
    instrumented_ = build_shared(shared_, survey_, points_);
  } else {
    build_stand_ins();
  }
  is_built_ = true;
}

void Campaign::probe(bool is_brief) {
  build();
  warn_of_unbuilt_tests(shared_, survey_.plan);
  if (session_.sandbox.is_off()) {
    session_.warn(session_.sandbox.describe());
  }
  const Phase phase(session_, "probe");
  Workers workers = make_workers({shared_, points_.size(), /*note_reads=*/true}, session_.jobs);
  tests_ = list_tests(shared_, options_.tests, options_.allow_skipped, *workers[0]);
  try {
    const Json slow = session_.store.cached("slow tests", "").value_or(Json::array());
    HeadStart head_start(workers, tests_, session_.config(), slow.get<std::set<std::string>>());
    const ProbeInput input{run_baseline(session_, workers, tests_, options_.allow_skipped),
                           head_start.finish(), points_.size(), is_brief};
    probe_ = run_probe(session_, workers, tests_, input);
    session_.store.save_cached("slow tests", "", slow_tests(probe_, tests_));
  } catch (const FailingTests& failure) {
    workers.clear();
    blame_failure(failure);
  }
  workers.clear();
  footings_.emplace(shared_, survey_, points_, tests_, probe_, options_.tests);
}

void Campaign::blame_failure(const FailingTests& failure) {
  session_.console.note("Tests fail; checking that they fail without assay's probes too");
  reference(); // Refuses in the same way if they do.
  const std::string message = failure.what();
  const std::size_t tests = message.find('\n');
  throw refusal(
      "no result, since tests that pass in a plain build fail with assay's probes:{}\n"
      "They may be flaky, or depend on timing, on the depth of the stack or on undefined "
      "behaviour; "
      "otherwise this is a fault in assay. Leave out the file concerned with 'exclude' in "
      "assay.toml, or the tests with 'quarantine'.",
      message.substr(tests, message.rfind("\nMake the tests pass") - tests));
}

const PointExposure* Campaign::exposure_of(std::size_t mutant) const {
  const PlannedMutant& planned = survey_.plan.mutants[mutant];
  const bool has_switch = !planned.mutant.is_ignored() && planned.built_alone_because.empty();
  return has_switch ? &probe_.points[points_.point_of_mutant(mutant)] : nullptr;
}

std::optional<std::vector<std::uint32_t>> Campaign::pieces_reaching(const Mutant& mutant) const {
  if (!mutant.is_from_catalog()) {
    return std::nullopt; // It is built alone because the compiler has a hand in it.
  }
  std::set<std::uint32_t> pieces;
  for (const Edit& edit : mutant.edits) {
    const std::vector<std::uint32_t> lines = points_.lines_of(edit, survey_.plan);
    if (lines.empty()) {
      return std::nullopt;
    }
    for (const std::uint32_t point : lines) {
      pieces.insert(probe_.points[point].reached.begin(), probe_.points[point].reached.end());
    }
  }
  return std::vector(pieces.begin(), pieces.end());
}

Campaign::Reference& Campaign::reference() {
  if (!reference_) {
    auto reference = std::make_shared<Reference>(session_);
    Workspace& plain = reference->workspace;
    plain.show(options_.tests.stand_ins, survey_.plan);
    if (const BuildResult result = plain.build_with_progress("Building the project as it is");
        !result.succeeded()) {
      refuse_failed_build("build", result.process, plain.copy());
    }
    const Phase phase(session_, "probe");
    Workers workers = make_workers({plain}, session_.jobs);
    reference->tests = list_tests(plain, options_.tests, options_.allow_skipped, *workers[0]);
    run_baseline(session_, workers, reference->tests, options_.allow_skipped);
    reference_ = std::move(reference);
  }
  return *reference_;
}

RebuildEngine& Campaign::reference_engine() {
  Reference& plain = reference();
  return plain.engine ? *plain.engine
                      : plain.engine.emplace(plain.workspace, survey_, plain.tests, 0);
}

std::vector<SwitchRun> Campaign::runs_for(const std::vector<std::size_t>& switched,
                                          const Verdicts& known) const {
  std::vector<SwitchRun> runs;
  for (const std::vector<std::size_t>& neighbours : neighbourhoods(survey_.plan, switched)) {
    SwitchRun run;
    for (const std::size_t index : neighbours) {
      const auto stored = known.find(index);
      run.push_back({index, points_.point_of_mutant(index),
                     survey_.plan.mutants[index].shares_state,
                     stored != known.end() ? std::optional(stored->second) : std::nullopt});
    }
    if (!std::ranges::all_of(run, [](const SwitchTask& task) { return task.known.has_value(); })) {
      runs.push_back(std::move(run));
    }
  }
  return runs;
}

std::vector<std::size_t> Campaign::switch_mutants(const std::vector<std::size_t>& mutants,
                                                  const Verdicts& known, const Recorder& record) {
  std::vector<std::size_t> switched;
  std::vector<std::size_t> to_build;
  std::size_t open = 0;
  for (const std::size_t index : mutants) {
    if (exposure_of(index) != nullptr) {
      switched.push_back(index);
      open += known.contains(index) ? 0 : 1;
    } else if (!known.contains(index)) {
      to_build.push_back(index);
    }
  }
  if (open == 0) {
    return to_build;
  }
  const Phase phase(session_, "mutants");
  Progress progress(session_.console, "Running " + count_of(open, "mutant"), open);
  const DecisionSink sink = [&](std::size_t index, const Decision& decision) {
    const PlannedMutant& planned = survey_.plan.mutants[index];
    if (planned.runs_at_compile_time && is_undetected(decision.verdict.status)) {
      to_build.push_back(index);
    } else {
      record(index, decision.verdict,
             footings_->of_switch(planned, *exposure_of(index), decision.trace));
    }
    progress.advance();
  };
  const std::vector<SwitchRun> runs = runs_for(switched, known);
  const WorkerSetup setup{shared_, points_.size(), /*note_reads=*/true, points_.entries()};
  const SwitchSetting setting{tests_, probe_, session_.config().limits,
                              overdraft_for(counted_mutants().size()), options_.matrix};
  if (options_.executor) {
    options_.executor(prepare_site(setup), setting, runs, sink);
  } else {
    decide_switches(make_workers(setup, runs.size()), setting, runs, sink);
  }
  std::ranges::sort(to_build);
  return to_build;
}

void Campaign::build_mutants(RebuildEngine& engine, const std::vector<std::size_t>& mutants,
                             const Recorder& record) {
  const Phase phase(session_, "mutants");
  Progress progress(session_.console,
                    fmt::format("Building {} one by one", count_of(mutants.size(), "mutant")),
                    mutants.size());
  for (const std::size_t index : mutants) {
    const PlannedMutant& planned = survey_.plan.mutants[index];
    Verdict verdict = engine.decide(planned.mutant, options_.matrix ? &probe_ : nullptr);
    const PointExposure* exposure = exposure_of(index);
    const auto reached = exposure != nullptr ? exposure->reached : pieces_reaching(planned.mutant);
    if (verdict.status == Status::survived && reached && reached->empty() &&
        !planned.runs_at_compile_time) {
      verdict.status = Status::no_coverage;
    }
    record(index, verdict, footings_->of_build(planned));
    progress.advance();
  }
}

Verdicts Campaign::still_standing(const std::string& basis,
                                  const std::vector<std::size_t>& mutants) {
  const auto stored =
      session_.store.resume(basis, options_.fresh && cleared_bases_.insert(basis).second);
  Verdicts standing;
  for (const std::size_t index : mutants) {
    const PlannedMutant& planned = survey_.plan.mutants[index];
    const auto found = stored.find(stored_name(planned.mutant));
    if (found != stored.end() && found->second.verdict.status != Status::error &&
        footings_->holds(found->second, planned, exposure_of(index))) {
      standing.emplace(index, found->second.verdict);
    }
  }
  if (!standing.empty()) {
    session_.console.note(fmt::format("Resuming: {} of {} are in the store",
                                      with_commas(standing.size()),
                                      count_of(mutants.size(), "verdict")));
  }
  return standing;
}

Verdicts Campaign::decide(Engine engine, const std::vector<std::size_t>& mutants) {
  const std::string basis = hash_of(pack({engine, options_.matrix, options_.tests.suites,
                                          options_.tests.is_of_the_past, footings_->basis()}));
  const Verdicts known = still_standing(basis, mutants);
  std::vector<std::size_t> open = mutants;
  std::erase_if(open, [&](std::size_t index) { return known.contains(index); });
  Verdicts verdicts = known;
  const Recorder record = [&](std::size_t index, const Verdict& verdict, const Footing& footing) {
    session_.store.save_verdict(basis, stored_name(survey_.plan.mutants[index].mutant), verdict,
                                footing);
    verdicts[index] = verdict;
  };
  if (engine == Engine::fast) {
    open = switch_mutants(mutants, known, record);
  }
  if (!open.empty() && engine == Engine::fast) {
    RebuildEngine fallback(shared_, survey_, tests_, points_.size());
    build_mutants(fallback, open, record);
  } else if (!open.empty()) {
    build_mutants(reference_engine(), open, record);
  }
  return verdicts;
}

Verdict Campaign::decide_switch(const Switch& control) {
  const Workers workers = make_workers({shared_, points_.size()}, 1);
  return FastEngine(*workers[0], tests_, probe_, session_.config().limits, overdraft_for(1))
      .decide(control)
      .verdict;
}

Verdict Campaign::decide_edit(const Mutant& control) {
  return reference_engine().decide(control);
}

} // namespace assay
