// How long a test may run and how much it may use, and when going over that makes a timeout.
// docs/safety.md gives the same rules to users.
#pragma once

#include "execution/trial.h"

namespace assay {

/// For a command that runs without a mutant.
Limits baseline_limits(const TestCommand& command, const LimitConfig& config);

/// What a test or a build may use with a mutant, given what it needs without one.
Limits limits_for(const Limits& needs, const LimitConfig& least);
/// The same for a batch, within the time that its command declares.
Limits mutant_limits(const TestCommand& command, const TestBatch& batch, const LimitConfig& least);

/// The CPU seconds for which a test may go on past its step budget. That lets a mutant do far more
/// than a tiny test did, as when it turns off a cache. Every endless loop spends all of it, so a
/// project with many mutants gets less.
double grace_period_for(std::size_t mutants);

/// A merged batch gets fewer steps and no grace period, since its tests run again one by one if it
/// is stopped.
Arming with_step_budget(Arming arming, const TestBatch& batch, bool is_merged, double grace_period);

/// For a loop that takes no steps, as in a library. It is more than one that does take them gets.
/// No limit without a step budget.
double cpu_limit_for(const Arming& arming, const TestBatch& batch);

/// A run that has used up its whole budget need only go well beyond the usual to confirm that.
Arming to_repeat_loop(Arming arming, const TestBatch& batch);

/// For a process that did not pass: `timeout` if it went over any limit, be it time or memory.
TestStatus status_of_failure(const ProcessResult& result);

/// Makes the outcome `timeout` if a process ran out of steps before any check failed.
void apply_step_budget(Trial& trial, const TestSet& set, const TestBatch& batch);

/// Whether the machine's load could have caused it: the wall clock ran out, or the steps did in a
/// program with threads.
bool is_doubtful_timeout(const Trial& trial);
/// For the second run of a doubtful timeout.
TrialOptions options_to_confirm(const Trial& doubtful, TrialOptions options,
                                const TestCommand& command, const TestBatch& batch);

/// Whether the same test, run without the mutant, has just kept well within these limits.
bool shows_timeout_is_fair(const Trial& control, const Limits& limits);

} // namespace assay
