#include "execution/leader.h"

#include "execution/timeouts.h"
#include "support/disk_space.h"

#include <algorithm>
#include <fmt/format.h>

namespace assay {
namespace {

class Leader {
public:
  Leader(Worker& worker, const TestSet& set, const TestBatch& batch, const LimitConfig& limits)
      : worker_(worker), set_(set), batch_(batch), limits_(limits) {}

  TrialsByPoint run(const std::vector<std::uint32_t>& points, const StopVisitor& visit) {
    TrialsByPoint trials;
    last_ = {.waiting = points};
    for (advance(Leading::begin); last_.process.stop != 0; advance(Leading::go_on)) {
      std::vector<Trial> made = visit(last_.process.stop, std::bind_front(&Leader::fork, this));
      if (std::ranges::all_of(made, std::bind_front(&Leader::is_conclusive, this))) {
        trials[last_.process.stop] = std::move(made);
      }
    }
    return last_.passed() ? trials : TrialsByPoint();
  }

private:
  void advance(Leading step) {
    const Arming arming{
        .mode = Arming::Mode::lead, .points = last_.waiting, .steps = last_.header.steps};
    TrialOptions options = options_for({arming, /*fork=*/true}, set_, batch_, limits_);
    options.lead = step;
    last_ = run_with_leader(worker_, set_, batch_, options);
  }

  Trial fork(const TestBatch& batch, const MutantTrial& wanted) {
    TrialOptions options = options_for(wanted, set_, batch, limits_);
    options.arming.steps = last_.header.steps;
    for (std::uint64_t& next = options.arming.steps_for_proof;
         next != 0 && next <= last_.header.steps;) {
      next *= 2;
    }
    options.lead = Leading::branch;
    Trial trial = run_with_leader(worker_, set_, batch, options);
    trial.has_control = true;
    return trial;
  }

  /// The others are what `runner_on` would look into.
  bool is_conclusive(const Trial& trial) const {
    return trial.header.mutant_ran != 0 &&
           (trial.passed() ||
            (trial.outcome.status != TestStatus::not_started && !is_doubtful_timeout(trial) &&
             has_space(worker_.disk(), 2 * limits_for(batch_.needs, limits_).disk)));
  }

  Worker& worker_;
  const TestSet& set_;
  const TestBatch& batch_;
  const LimitConfig& limits_;
  Trial last_; ///< The leader's own latest step.
};

} // namespace

bool can_be_led(const TestSet& set, const TestBatch& batch) {
  constexpr std::uint64_t most_output = 1 << 20; // Each fork's result holds what came before it.
  const Program& program = set.programs[batch.program];
  const TestCommand& command = program.command;
  return program.can_serve && program.before.empty() && program.after.empty() &&
         command.results_file.empty() && command.input.empty() && command.oracle == nullptr &&
         batch.parts.empty() && !batch.is_partial && batch.needs.output < most_output;
}

TrialsByPoint lead(Worker& worker, const TestSet& set, const TestBatch& batch,
                   const LimitConfig& limits, const std::vector<std::uint32_t>& points,
                   const StopVisitor& visit) {
  TrialsByPoint trials;
  worker.run_in_turn(fmt::format("leader {}", batch.tests.at(0)),
                     [&] { trials = Leader(worker, set, batch, limits).run(points, visit); });
  return trials;
}

} // namespace assay
