#include "runner/campaign.h"

#include "project/suites.h"
#include "runner/catalog_work.h"
#include "runner/head_start.h"
#include "runner/shared_build.h"
#include "support/hash.h"
#include "support/parallel.h"
#include "support/progress.h"
#include "support/text.h"

#include <algorithm>
#include <mutex>
#include <numeric>
#include <utility>

namespace assay {
namespace {

std::string hash_of_reads(const Workers& workers, const Workspace& workspace) {
  std::map<std::string, std::string> versions;
  for (const auto& worker : workers) {
    for (const std::string& path : worker->reads()) {
      if (!versions.contains(path) && !path.starts_with("scratch")) {
        versions[path] = hash_of(try_read_file(workspace.copy().folder() / path).value_or(""));
      }
    }
  }
  if (versions.contains("")) { // It is not known what they read.
    for (const auto& [name, file] : workspace.session().inventory) {
      versions[name] = file.version;
    }
  }
  return hash_of(pack(versions));
}

/// Runs of mutants in one function, short enough to keep all workers busy to the end.
std::vector<std::vector<std::size_t>> neighbourhoods(const Plan& plan,
                                                     const std::vector<std::size_t>& mutants) {
  constexpr std::size_t longest = 32;
  std::vector<std::vector<std::size_t>> runs;
  const Mutant* previous = nullptr;
  for (const std::size_t index : mutants) {
    const Mutant& mutant = plan.mutants[index].mutant;
    if (previous == nullptr || previous->file != mutant.file ||
        previous->function != mutant.function || runs.back().size() == longest) {
      runs.emplace_back();
    }
    runs.back().push_back(index);
    previous = &mutant;
  }
  return runs;
}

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
  Reference(Session& session, const Survey& survey, const TestChoice& choice)
      : workspace(session, Workspace::Kind::plain),
        engine(workspace, survey, tests, 0, choice.stand_ins) {}

  Workspace workspace;
  TestSet tests;
  RebuildEngine engine;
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
  shared_holds_mutant_ = true;
  return RebuildEngine(shared_, survey_, tests_, points_.size(), instrumented_)
      .compile_error(mutant);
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
  if (options_.tests.stand_ins.empty()) {
    instrumented_ = build_shared(shared_, survey_, points_);
  } else {
    build_stand_ins();
  }
  is_built_ = true;
  shared_holds_mutant_ = false;
}

void Campaign::probe(bool is_brief) {
  build();
  warn_of_unbuilt_tests(shared_, survey_.plan);
  if (!session_.sandbox.works()) {
    session_.warn(
        fmt::format("{}, so tests run without a sandbox and on one worker: a mutant can write "
                    "outside the work copy and use the network.",
                    session_.sandbox.why_not()));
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
  inputs_of_tests_ = hash_of_reads(workers, shared_);
}

void Campaign::blame_failure(const FailingTests& failure) {
  session_.console.note("Tests fail; checking that they fail without assay's probes too");
  reference_engine(); // Refuses in the same way if they do.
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

std::string Campaign::basis_for(Engine engine) const {
  const LimitConfig& limits = session_.config().limits;
  Json basis{engine,           survey_.key,    inputs_of_tests_, limits.memory_mb,
             limits.output_mb, limits.disk_mb, limits.processes};
  basis.push_back(options_.matrix);
  const Environment inherited = neutral_environment();
  for (const TestCommand& command : tests_.declared) {
    Environment own = command.environment;
    std::erase_if(own, [&](const auto& variable) {
      return value_in(inherited, variable.first) == variable.second;
    });
    const PassRules& rules = command.rules;
    basis.push_back({command.argv, command.directory, own, command.before, command.after,
                     rules.will_fail, rules.pass_patterns, rules.fail_patterns, rules.skip_patterns,
                     rules.skip_status.value_or(-1)});
  }
  for (const Test& test : tests_.tests) {
    basis.push_back(test.name);
  }
  return hash_of(pack(basis));
}

RebuildEngine& Campaign::reference_engine() {
  if (!reference_) {
    auto reference = std::make_shared<Reference>(session_, survey_, options_.tests);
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
  return reference_->engine;
}

void Campaign::restore_shared_build() {
  if (shared_holds_mutant_) {
    build();
  }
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
  restore_shared_build();
  const Phase phase(session_, "mutants");
  const double overdraft = overdraft_for(counted_mutants().size());
  const auto runs = neighbourhoods(survey_.plan, switched);
  const Workers workers = make_workers({shared_, points_.size()}, runs.size());
  Progress progress(session_.console, "Running " + count_of(open, "mutant"), open);
  std::mutex mutex;
  parallel_for(runs.size(), workers.size(), [&](std::size_t run, std::size_t worker) {
    FastEngine engine(*workers[worker], tests_, probe_, session_.config(), overdraft);
    for (const std::size_t index : runs[run]) {
      if (const auto stored = known.find(index); stored != known.end()) {
        engine.learn(stored->second);
        continue;
      }
      const PlannedMutant& planned = survey_.plan.mutants[index];
      const Switch mutant{{Arming::Mode::mutant, points_.point_of_mutant(index)},
                          planned.shares_state};
      const Verdict verdict =
          options_.matrix ? engine.decide_for_matrix(mutant) : engine.decide(mutant);
      const std::scoped_lock lock(mutex);
      if (planned.runs_at_compile_time && is_undetected(verdict.status)) {
        to_build.push_back(index);
      } else {
        record(index, verdict);
      }
      progress.advance();
    }
  });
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
    record(index, verdict);
    progress.advance();
  }
}

Verdicts Campaign::decide(Engine engine, const std::vector<std::size_t>& mutants) {
  const std::string basis = basis_for(engine);
  const std::map<std::string, Verdict> stored = session_.store.resume(basis, options_.fresh);
  Verdicts known;
  std::vector<std::size_t> open;
  for (const std::size_t index : mutants) {
    const auto verdict = stored.find(stored_name(survey_.plan.mutants[index].mutant));
    if (verdict != stored.end() && verdict->second.status != Status::error) {
      known.emplace(index, verdict->second);
    } else {
      open.push_back(index);
    }
  }
  if (!known.empty()) {
    session_.console.note(fmt::format("Resuming: {} of {} are in the store",
                                      with_commas(known.size()),
                                      count_of(mutants.size(), "verdict")));
  }
  Verdicts verdicts = known;
  const Recorder record = [&](std::size_t index, const Verdict& verdict) {
    session_.store.save_verdict(basis, stored_name(survey_.plan.mutants[index].mutant), verdict);
    verdicts[index] = verdict;
  };
  if (engine == Engine::fast) {
    open = switch_mutants(mutants, known, record);
  }
  if (!open.empty()) {
    shared_holds_mutant_ = shared_holds_mutant_ || engine == Engine::fast;
    RebuildEngine fallback(shared_, survey_, tests_, points_.size(), instrumented_);
    build_mutants(engine == Engine::fast ? fallback : reference_engine(), open, record);
  }
  return verdicts;
}

Verdict Campaign::decide_switch(const Switch& control) {
  restore_shared_build();
  const Workers workers = make_workers({shared_, points_.size()}, 1);
  return FastEngine(*workers[0], tests_, probe_, session_.config(), overdraft_for(1))
      .decide(control);
}

Verdict Campaign::decide_edit(const Mutant& control) {
  return reference_engine().decide(control);
}

} // namespace assay
