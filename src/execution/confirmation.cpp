#include "execution/confirmation.h"

#include "execution/timeouts.h"
#include "support/secrets.h"

#include <algorithm>
#include <fmt/format.h>
#include <utility>

namespace assay {

TrackRecord::TrackRecord(const TestSet& set) : tests_(set.tests.size()) {
  for (const TestBatch& group : set.groups) {
    for (const TestIndex test : group.tests) {
      tests_[test].passes = group.passes;
    }
  }
}

void TrackRecord::note_pass(const TestBatch& batch) {
  const std::scoped_lock lock(mutex_);
  const double now = clock_.seconds();
  for (const TestIndex test : batch.tests) {
    ++tests_[test].passes;
    tests_[test].last_pass = now;
  }
}

void TrackRecord::note_flaky(const TestBatch& batch) {
  const std::scoped_lock lock(mutex_);
  for (const TestIndex test : batch.tests) {
    tests_[test].is_flaky = true;
  }
}

TrackRecord::Entry TrackRecord::entry_for(const TestBatch& batch) const {
  const std::scoped_lock lock(mutex_);
  Entry worst = tests_[batch.tests.at(0)];
  for (const TestIndex test : batch.tests) {
    const Entry& one = tests_[test];
    worst = {std::min(worst.passes, one.passes), std::min(worst.last_pass, one.last_pass),
             worst.is_flaky || one.is_flaky};
  }
  return worst;
}

bool TrackRecord::is_flaky(const TestBatch& batch) const {
  return entry_for(batch).is_flaky;
}

bool TrackRecord::needs_control(const TestBatch& batch) const {
  const Entry entry = entry_for(batch);
  return entry.passes < passes_of_a_well_known_test || entry.is_flaky ||
         clock_.seconds() - entry.last_pass > 1 + (4 * batch.needs.seconds);
}

/// After n passes and no failure, the next run fails by chance once in n + 2. These counts keep a
/// false kill below one in a thousand.
unsigned TrackRecord::repeats_for(const TestBatch& batch) const {
  const Entry entry = entry_for(batch);
  if (entry.is_flaky) {
    return 12;
  }
  return entry.passes >= passes_of_a_well_known_test ? 1 : entry.passes >= 8 ? 2 : 4;
}

unsigned layouts_for(std::size_t mutants) {
  return static_cast<unsigned>(3000 / std::max<std::size_t>(mutants, 1));
}

unsigned layouts_of(const TestBatch& batch, unsigned layouts) {
  const auto affordable =
      static_cast<unsigned>(layouts / (1 + (batch.steps / steps_of_a_long_test)));
  return batch.needs.seconds < 0.03 ? std::min(affordable, 7U) : 0;
}

bool is_out_of_steps(const Trial& trial) {
  return trial.outcome.status == TestStatus::timeout &&
         trial.process.ending != Ending::time_limit && trial.header.out_of_steps != 0;
}

Trial Confirmer::run(const TrialRunner& runner, const TestBatch& batch, MutantTrial wanted) {
  Trial trial = runner(batch, wanted);
  if (trial.outcome.status == TestStatus::failed && trial.outcome.is_unheeded) {
    const Remark& failure = trial.outcome.failures.at(0);
    unheeded_ = hide_secrets(failure.name) + " " + failure.what;
    trial.outcome = {};
    return trial;
  }
  if (!trial.passed()) {
    return confirm_failure(runner, batch, wanted, std::move(trial));
  }
  record_.note_pass(batch);
  if (!trial.outcome.printed_failure.empty()) {
    unheeded_ = hide_secrets(trial.outcome.printed_failure);
    failure_sign_ = trial.outcome.failure_sign;
  }
  // No failure could make it a kill now, but the mutant would be known to vary. That is worth the
  // time only for the first batch, which is the likeliest to notice it.
  const bool is_first =
      wanted.arming.mode == Arming::Mode::mutant && !std::exchange(has_passed_, true);
  while (is_first && variation_.empty() && ++wanted.arming.layout <= layouts_of(batch, layouts_)) {
    if (const Trial again = runner(batch, wanted); again.outcome.status == TestStatus::failed) {
      explain_variation(runner, batch, wanted, again);
      break;
    }
  }
  return trial;
}

Trial Confirmer::confirm_failure(const TrialRunner& runner, const TestBatch& batch,
                                 MutantTrial wanted, Trial failed) {
  const bool is_looping = is_out_of_steps(failed);
  // Any other timeout takes long to come again, and the runner has confirmed one by the clock.
  if (failed.outcome.status != TestStatus::failed && !is_looping) {
    return failed;
  }
  constexpr int most_controls = 12;
  for (int controls = 0; (!failed.has_control || record_.is_flaky(batch)) &&
                         record_.needs_control(batch) && !run_control(runner, batch, wanted);) {
    if (++controls == most_controls) {
      return without_answer(std::move(failed), "now fails without the mutant too");
    }
  }
  const MutantTrial first = wanted;
  if (is_looping) {
    wanted.arming = to_repeat_loop(wanted.arming, batch);
  }
  const unsigned repeats =
      std::max(record_.repeats_for(batch), is_looping ? 0 : layouts_of(batch, layouts_));
  for (unsigned repeat = 1; repeat <= repeats; ++repeat) {
    wanted.arming.layout = repeat <= layouts_of(batch, layouts_) && !is_looping ? repeat : 0;
    if (Trial again = runner(batch, wanted); again.passed()) {
      explain_variation(runner, batch, first, failed);
      return again;
    }
  }
  return failed;
}

bool Confirmer::run_control(const TrialRunner& runner, const TestBatch& batch, MutantTrial wanted) {
  wanted.is_control = true;
  const Trial control = runner(batch, wanted);
  if (control.passed()) {
    record_.note_pass(batch);
  } else if (control.outcome.status != TestStatus::not_started) {
    record_.note_flaky(batch);
    flaky_test_ = hide_secrets(control.outcome.failures.at(0).name);
    return false;
  }
  return true;
}

/// It has passed and failed with the mutant. If it does so without it too, the test is to blame.
void Confirmer::explain_variation(const TrialRunner& runner, const TestBatch& batch,
                                  const MutantTrial& wanted, const Trial& failed) {
  const auto controls =
      static_cast<int>(std::clamp(5 / std::max(batch.needs.seconds, 0.001), 1.0, 100.0));
  for (int round = 0; round < controls && !record_.is_flaky(batch); ++round) {
    run_control(runner, batch, wanted);
  }
  if (!record_.is_flaky(batch)) {
    variation_ = hide_secrets(failed.outcome.failures.at(0).name) +
                 " fails with it in some runs, and passes in others";
  }
}

Verdict Confirmer::annotated(Verdict verdict) const {
  verdict.flaky_test = flaky_test_;
  if (verdict.status == Status::survived) {
    verdict.varies = !variation_.empty();
    verdict.is_unheeded = !verdict.varies && !unheeded_.empty();
    verdict.failure_sign = failure_sign_;
    verdict.reason = verdict.is_unheeded
                         ? unheeded_ + "; yet its program exits with 0, which is a pass"
                         : variation_;
  }
  return verdict;
}

} // namespace assay
