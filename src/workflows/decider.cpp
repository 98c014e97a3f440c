#include "workflows/decider.h"

#include "build/own_warnings.h"
#include "incremental/compiler_answers.h"
#include "incremental/verdict_reuse.h"
#include "support/text.h"
#include "workflows/spot_checks.h"

#include <utility>

namespace assay {

Decider::Decider(Session& session, const Probed& probed, Scoring scoring)
    : session_(session), probed_(probed), built_(probed.built), scoring_(std::move(scoring)),
      effort_(effort_for(built_.counted_mutants().size())),
      fingerprints_(
          {*built_.workspace, built_.parsed, built_.base_tests, probed.tests, probed.exposures()},
          session.cache) {}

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
    correct_by_edits(verdicts, mutants);
  }
  apply_own_warnings(verdicts);
  warn_of_failures_that_do_not_kill(verdicts);
  return verdicts;
}

void Decider::correct_by_edits(Verdicts& verdicts, const Mutants& mutants) {
  const Verdicts detected = detected_as_edits(session_, probed_, verdicts);
  std::set<std::pair<std::string, std::string>> functions;
  for (const auto& [index, verdict] : detected) {
    const Mutant& mutant = built_.plan().mutants[index].mutant;
    functions.emplace(mutant.file, mutant.function);
    if (probed_.exposures().of_switch(index)->infected.empty() &&
        std::exchange(trusts_probe_, false)) {
      session_.log.warn(
          fmt::format("the tests detect a mutant at {}:{} that no test was seen to reach. So every "
                      "such mutant is built alone, which is slower, and coverage may be too low.",
                      mutant.file, mutant.line));
      verdicts = decide_unchecked(mutants);
    }
  }
  // An edit can do more than its switch, such as to leave an object out of the link.
  Mutants neighbours;
  for (const auto& [index, verdict] : verdicts) {
    const Mutant& mutant = built_.plan().mutants[index].mutant;
    if (is_undetected(verdict.status) && verdict.method == Method::shared &&
        functions.contains({mutant.file, mutant.function})) {
      neighbours.push_back(index);
    }
  }
  if (!neighbours.empty()) {
    run_builds(neighbours, [&](std::size_t index, const Decision& decision) {
      verdicts[index] = decision.verdict;
    });
  }
}

void Decider::apply_own_warnings(Verdicts& verdicts) const {
  const Inventory& inventory = session_.project.inventory;
  CompilerAnswers answers(session_.cache.answers("warnings", built_.parsed, inventory),
                          built_.parsed, inventory);
  const auto mutant_at = [&](std::size_t index) -> const Mutant& {
    return built_.plan().mutants[index].mutant;
  };
  Mutants undetected;
  Mutants open;
  for (const auto& [index, verdict] : verdicts) {
    if (is_undetected(verdict.status) && may_be_rejected(built_, index)) {
      undetected.push_back(index);
      open.insert(open.end(), answers.answer_for(mutant_at(index)) ? 0 : 1, index);
    }
  }
  if (!open.empty()) {
    std::map<std::size_t, std::string> rejected = rejected_for_warnings(built_, open, session_.log);
    std::ranges::for_each(
        open, [&](std::size_t index) { answers.note(mutant_at(index), rejected[index]); });
    answers.save();
  }
  for (const std::size_t index : undetected) {
    if (const std::string error = answers.answer_for(mutant_at(index)).value_or("");
        !error.empty()) {
      verdicts[index] = {Status::invalid, Method::build, {}, error};
    }
  }
}

void Decider::warn_of_failures_that_do_not_kill(const Verdicts& verdicts) const {
  std::vector<std::string> varying;
  std::vector<std::string> unheeded;
  for (const auto& [index, verdict] : verdicts) {
    if (!verdict.flaky_test.empty()) {
      session_.log.warn(fmt::format("{} is flaky: it has failed without any mutant. It kills only "
                                    "the mutants with which it fails every time.",
                                    verdict.flaky_test));
    }
    if (verdict.varies) {
      varying.push_back(built_.plan().mutants[index].mutant.id);
    } else if (verdict.status == Status::survived && !verdict.reason.empty()) {
      unheeded.push_back(verdict.reason);
    }
  }
  if (!unheeded.empty()) {
    session_.log.warn(
        fmt::format("the results of a test show a failure for {}, counted as survived: {}.",
                    count_of(unheeded.size(), "mutant"), unheeded[0]));
  }
  if (!varying.empty()) {
    session_.log.warn(
        fmt::format("the outcome varies from run to run for {}, counted as survived: {}.",
                    count_of(varying.size(), "mutant"), some_of(varying, 5)));
  }
}

Verdicts Decider::decide_unchecked(const Mutants& mutants) {
  const VerdictKey key{name_of(scoring_.engine), scoring_.matrix, probed_.choice.suites,
                       probed_.choice.is_of_base_revision, fingerprints_.shared_inputs()};
  VerdictReuse reuse(session_.cache, key, built_.plan(), fingerprints_);
  Mutants open = built_.counted_among(mutants);
  const Verdicts known = reuse.still_standing(open);
  if (!known.empty() && trusts_probe_) {
    session_.log.console.note(fmt::format("Resuming: {} of {} are in the store",
                                          with_commas(known.size()),
                                          count_of(open.size(), "verdict")));
  }
  Verdicts verdicts = known;
  const DecisionSink record = [&](std::size_t index, const Decision& decision) {
    reuse.keep(index, decision);
    verdicts[index] = decision.verdict;
  };
  if (scoring_.engine == Engine::fast) {
    open =
        decide_with_switches(open, known, probed_.exposures(),
                             std::bind_front(&Decider::run_switches, this), session_.log, record);
  }
  std::erase_if(open, [&](std::size_t index) { return known.contains(index); });
  for (const auto& [index, verdict] : trusts_probe_ ? Verdicts() : verdicts) {
    if (verdict.method == Method::probe) {
      open.push_back(index);
    }
  }
  if (!open.empty()) {
    run_builds(open, record);
  }
  return verdicts;
}

void Decider::run_switches(const std::vector<SwitchRun>& runs, const DecisionSink& sink) const {
  const WorkerSite site{built_.workspace->copy_site(), built_.points.size(),
                        built_.points.entries(), /*note_reads=*/true};
  const SwitchSetting setting{probed_.tests, probed_.probe, session_.project.config.limits, effort_,
                              scoring_.matrix};
  if (scoring_.executor) {
    scoring_.executor(site, setting, runs, sink);
  } else {
    decide_switches(make_workers(session_.project, site, runs.size()), setting, runs, sink);
  }
}

void Decider::run_builds(const Mutants& mutants, const DecisionSink& sink) {
  if (scoring_.engine == Engine::rebuild && !plain_) {
    plain_ = build_plainly(session_, built_, probed_.choice);
  }
  // The fast engine starts from the shared build, which spares building the project a second time.
  MutantBuild builder(plain_ ? *plain_->workspace : *built_.workspace,
                      plain_ ? 0 : built_.points.size());
  const TestSet& tests = plain_ ? plain_->tests : probed_.tests;
  TrackRecord record(tests);
  const RebuildSetting setting{tests, groups_and_whole(tests), record, plain_ ? 0 : effort_.layouts,
                               scoring_.matrix ? &probed_.probe : nullptr};
  decide_with_builds(
      mutants, probed_.exposures(),
      [&](const Mutant& mutant) { return decide_by_rebuild(mutant, builder, setting); },
      session_.log, sink);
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
