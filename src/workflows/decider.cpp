#include "workflows/decider.h"

#include "execution/timeouts.h"
#include "incremental/verdict_reuse.h"
#include "support/text.h"

namespace assay {

Decider::Decider(Session& session, const Probed& probed, Scoring scoring)
    : session_(session), probed_(probed), built_(probed.built), scoring_(std::move(scoring)),
      fingerprints_(
          {*built_.workspace, built_.parsed, built_.base_tests, probed.tests, probed.exposures()},
          session.cache) {}

Verdicts Decider::decide(const Mutants& mutants, Engine engine) {
  const VerdictKey key{name_of(engine), scoring_.matrix, probed_.choice.suites,
                       probed_.choice.is_of_base_revision, fingerprints_.shared_inputs()};
  VerdictReuse reuse(session_.cache, key, built_.plan(), fingerprints_);
  Mutants open = built_.counted_among(mutants);
  const Verdicts known = reuse.still_standing(open);
  if (!known.empty()) {
    session_.log.console.note(fmt::format("Resuming: {} of {} are in the store",
                                          with_commas(known.size()),
                                          count_of(open.size(), "verdict")));
  }
  Verdicts verdicts = known;
  const DecisionSink record = [&](std::size_t index, const Decision& decision) {
    reuse.keep(index, decision);
    verdicts[index] = decision.verdict;
  };
  if (engine == Engine::fast) {
    open =
        decide_with_switches(open, known, probed_.exposures(),
                             std::bind_front(&Decider::run_switches, this), session_.log, record);
  }
  std::erase_if(open, [&](std::size_t index) { return known.contains(index); });
  if (!open.empty() && engine == Engine::fast) {
    // On the shared build, which spares building the project a second time.
    MutantBuild builder(*built_.workspace, built_.plan(), built_.points.size());
    run_builds(open, builder, probed_.tests, record);
  } else if (!open.empty()) {
    MutantBuild& builder = plain_builder();
    run_builds(open, builder, plain_->tests, record);
  }
  return verdicts;
}

void Decider::run_switches(const std::vector<SwitchRun>& runs, const DecisionSink& sink) const {
  const WorkerSite site{built_.workspace->copy_site(), built_.points.size(),
                        built_.points.entries(), /*note_reads=*/true};
  const SwitchSetting setting{probed_.tests, probed_.probe, session_.project.config.limits,
                              grace_period_for(built_.counted_mutants().size()), scoring_.matrix};
  if (scoring_.executor) {
    scoring_.executor(site, setting, runs, sink);
  } else {
    decide_switches(make_workers(session_.project, site, runs.size()), setting, runs, sink);
  }
}

void Decider::run_builds(const Mutants& mutants, MutantBuild& builder, const TestSet& tests,
                         const DecisionSink& sink) {
  const auto decide_one = [&](const Mutant& mutant) {
    return decide_by_rebuild(mutant, builder, tests, scoring_.matrix ? &probed_.probe : nullptr);
  };
  decide_with_builds(mutants, probed_.exposures(), decide_one, session_.log, sink);
}

MutantBuild& Decider::plain_builder() {
  if (!plain_builder_) {
    plain_ = build_plainly(session_, built_, probed_.choice);
    plain_builder_.emplace(*plain_->workspace, built_.plan(), 0);
  }
  return *plain_builder_;
}

Verdict Decider::decide_switch(const Switch& control) {
  const Workers workers =
      make_workers(session_.project, {built_.workspace->copy_site(), built_.points.size()}, 1);
  const TrialRunner runner = runner_on(*workers[0], probed_.tests, session_.project.config.limits);
  return FastEngine(runner, probed_.tests, probed_.probe, grace_period_for(1))
      .decide(control)
      .verdict;
}

Verdict Decider::decide_edit(const Mutant& control) {
  MutantBuild& builder = plain_builder();
  return decide_by_rebuild(control, builder, plain_->tests);
}

} // namespace assay
