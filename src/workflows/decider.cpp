#include "workflows/decider.h"

#include "build/own_warnings.h"
#include "cluster/switch_job.h"
#include "engine/forecast.h"
#include "incremental/compiler_answers.h"
#include "support/text.h"
#include "workflows/builds.h"
#include "workflows/spot_checks.h"

#include <utility>

namespace assay {
namespace {

/// A kill stands either way, since the project's own commands fail too if the edit does not
/// compile.
bool is_checked_for_warnings(Status status) {
  return is_undetected(status) || status == Status::timeout;
}

} // namespace

Decider::Decider(Session& session, const Probed& probed, Scoring scoring)
    : session_(session), probed_(probed), built_(probed.built), scoring_(std::move(scoring)),
      effort_(effort_for(built_.counted_mutants().size())),
      fingerprints_({*built_.workspace, built_.parsed, built_.instrumented, built_.base_tests,
                     probed.tests, probed.exposures()},
                    session.cache),
      reuse_(session.cache,
             {name_of(scoring_.engine), scoring_.matrix, probed.choice.suites,
              probed.choice.is_of_base_revision, fingerprints_.shared_inputs()},
             built_.plan(), fingerprints_) {}

void Decider::check_again() {
  has_checked_ = false;
  if (successor_) {
    successor_->check_again();
  }
}

double Decider::forecast(const Mutants& mutants) {
  Mutants open = built_.counted_among(mutants);
  const Verdicts known = known_among(open);
  std::erase_if(open, [&](std::size_t index) { return known.contains(index); });
  return seconds_to_decide(open, probed_.exposures(),
                           {session_.project.jobs, built_.workspace->build_needs().seconds,
                            built_.workspace->units().size(), scoring_.engine == Engine::rebuild});
}

Verdicts Decider::decide(const Mutants& mutants) {
  if (successor_) {
    return successor_->decide(mutants);
  }
  Verdicts verdicts = decide_unchecked(mutants);
  if (scoring_.engine == Engine::fast && !std::exchange(has_checked_, true)) {
    if (const std::optional<TestChoice> choice = check_fast_path(session_, probed_, verdicts)) {
      successor_ = std::make_unique<Decider>(
          session_, probed_again_.emplace(probe_again(session_, built_, *choice)), scoring_);
      return successor_->decide(mutants);
    }
    if (finds_fault_by_edits(verdicts)) {
      verdicts = decide_unchecked(mutants);
    }
  }
  apply_own_warnings(verdicts);
  warn_of_failures_that_do_not_kill(verdicts);
  return verdicts;
}

bool Decider::finds_fault_by_edits(const Verdicts& verdicts) {
  const Verdicts detected = detected_as_edits(session_, probed_, verdicts);
  for (const auto& [index, verdict] : detected) {
    const Mutant& mutant = built_.plan().mutants[index].mutant;
    doubted_functions_.emplace(mutant.file, mutant.function);
    if (probed_.exposures().of_switch(index)->infected.empty() &&
        std::exchange(trusts_probe_, false)) {
      session_.log.warn(
          fmt::format("the tests detect a mutant at {}:{} that no test was seen to reach. So every "
                      "such mutant is built alone, which is slower, and coverage may be too low.",
                      mutant.file, mutant.line));
    }
  }
  return !detected.empty();
}

bool Decider::is_in_doubt(std::size_t index, const Verdict& verdict) const {
  const Mutant& mutant = built_.plan().mutants[index].mutant;
  if (verdict.method == Method::probe) {
    return !trusts_probe_;
  }
  return verdict.method == Method::shared && is_undetected(verdict.status) &&
         doubted_functions_.contains({mutant.file, mutant.function});
}

void Decider::apply_own_warnings(Verdicts& verdicts) const {
  const Inventory& inventory = session_.project.inventory;
  CompilerAnswers answers(session_.cache.answers("warnings", built_.parsed, inventory),
                          built_.parsed, inventory);
  const auto mutant_at = [&](std::size_t index) -> const Mutant& {
    return built_.plan().mutants[index].mutant;
  };
  const StrictUnitsByFile strict = find_strict_units(built_);
  Mutants checked;
  Mutants open;
  for (const auto& [index, verdict] : verdicts) {
    if (is_checked_for_warnings(verdict.status) && may_be_rejected(mutant_at(index), strict)) {
      checked.push_back(index);
      open.insert(open.end(), answers.answer_for(mutant_at(index)) ? 0 : 1, index);
    }
  }
  if (!open.empty()) {
    std::map<std::size_t, std::string> rejected =
        rejected_for_warnings(built_, strict, open, session_.log);
    std::ranges::for_each(
        open, [&](std::size_t index) { answers.note(mutant_at(index), rejected[index]); });
    answers.save();
  }
  for (const std::size_t index : checked) {
    if (const std::string error = answers.answer_for(mutant_at(index)).value_or("");
        !error.empty()) {
      verdicts[index] = {Status::invalid, Method::build, {}, error};
    }
  }
}

void Decider::warn_of_failures_that_do_not_kill(const Verdicts& verdicts) const {
  std::vector<std::string> varying;
  std::vector<const Verdict*> unheeded;
  for (const auto& [index, verdict] : verdicts) {
    if (!verdict.flaky_test.empty()) {
      session_.log.warn(fmt::format("{} is flaky: it has failed without any mutant. It kills only "
                                    "the mutants with which it fails every time.",
                                    verdict.flaky_test));
    }
    if (verdict.varies) {
      varying.push_back(built_.plan().mutants[index].mutant.id);
    } else if (verdict.is_unheeded) {
      unheeded.push_back(&verdict);
    }
  }
  if (!unheeded.empty()) {
    const std::string& sign = unheeded[0]->failure_sign;
    session_.log.warn(fmt::format(
        "the results of a test show a failure for {}, counted as survived: {}. To count them, make "
        "it exit with another status{}.",
        count_of(unheeded.size(), "mutant"), unheeded[0]->reason,
        sign.empty()
            ? ""
            : fmt::format(", or put failure_sign = \"{}\" in a [[suite]] of assay.toml", sign)));
  }
  if (!varying.empty()) {
    session_.log.warn(
        fmt::format("the outcome varies from run to run for {}, counted as survived: {}.",
                    count_of(varying.size(), "mutant"), some_of(varying, 5)));
  }
}

Verdicts Decider::known_among(const Mutants& counted) {
  Mutants unasked = counted;
  std::erase_if(unasked, [&](std::size_t index) { return !looked_up_.insert(index).second; });
  if (Verdicts stored = unasked.empty() ? Verdicts() : reuse_.still_standing(unasked);
      !stored.empty()) {
    session_.log.console.note(fmt::format("Resuming: {} of {} are in the store",
                                          with_commas(stored.size()),
                                          count_of(unasked.size(), "verdict")));
    known_.merge(stored);
  }
  Verdicts verdicts;
  for (const std::size_t index : counted) {
    if (const auto verdict = known_.find(index); verdict != known_.end()) {
      verdicts.insert(*verdict);
    }
  }
  return verdicts;
}

Verdicts Decider::decide_unchecked(const Mutants& mutants) {
  Mutants open = built_.counted_among(mutants);
  const Verdicts known = known_among(open);
  Verdicts verdicts = known;
  const DecisionSink record = [&](std::size_t index, const Decision& decision) {
    reuse_.keep(index, decision);
    known_[index] = verdicts[index] = decision.verdict;
  };
  if (scoring_.engine == Engine::fast) {
    open =
        decide_with_switches(open, known, probed_.exposures(),
                             std::bind_front(&Decider::run_switches, this), session_.log, record);
  }
  std::erase_if(open, [&](std::size_t index) { return known.contains(index); });
  for (const auto& [index, verdict] : verdicts) {
    if (is_in_doubt(index, verdict)) {
      open.push_back(index);
    }
  }
  if (!open.empty()) {
    run_builds(open, record);
  }
  return verdicts;
}

WorkerSite Decider::shared_site() const {
  return {built_.workspace->copy_site(), built_.points.size(), built_.points.entries(),
          /*note_reads=*/true};
}

void Decider::run_switches(const std::vector<SwitchRun>& runs, const DecisionSink& sink) const {
  const SwitchSetting setting{probed_.tests, probed_.probe, session_.project.config.limits, effort_,
                              scoring_.matrix};
  if (scoring_.cluster) {
    spread_switches(*scoring_.cluster, session_.project, shared_site(), setting, runs, sink);
  } else {
    decide_switches(make_workers(session_.project, shared_site(), runs.size()), setting, runs,
                    sink);
  }
}

void Decider::run_builds(const Mutants& mutants, const DecisionSink& sink) {
  if (scoring_.engine == Engine::rebuild && !plain_) {
    plain_ = build_plainly(session_, built_, probed_.choice);
    hide_mutants_from_readers(*plain_, probed_);
  }
  // The fast engine starts from the shared build, which spares building the project a second time.
  const BuildWork work{plain_ ? *plain_->workspace : *built_.workspace,
                       plain_ ? WorkerSite{plain_->workspace->copy_site()} : shared_site(),
                       plain_ ? plain_->tests : probed_.tests,
                       probed_.probe,
                       {plain_ ? 0 : effort_.layouts, scoring_.matrix,
                        /*may_overlap=*/!built_.build_runs_code && !probed_.probe.needs_builds}};
  const auto decide = [&](const MutantsToBuild& to_build, const DecisionSink& take) {
    if (scoring_.cluster && to_build.size() > 1) { // One is not worth a wait in the queue.
      spread_builds(*scoring_.cluster, work, to_build, take);
    } else {
      decide_builds(work, to_build, take);
    }
  };
  decide_with_builds(mutants, probed_.exposures(), decide, session_.log, sink);
}

Verdict Decider::decide_switch(const Switch& control) {
  const Workers workers =
      make_workers(session_.project, {built_.workspace->copy_site(), built_.points.size()}, 1);
  const TrialRunner runner = runner_on(*workers[0], probed_.tests, session_.project.config.limits);
  TrackRecord record(probed_.tests);
  return FastEngine(runner, probed_.tests, probed_.probe, effort_for(1), record)
      .decide(control)
      .verdict;
}

} // namespace assay
