#include "execution/trial.h"

#include "execution/oracle.h"
#include "execution/timeouts.h"
#include "support/disk_space.h"
#include "support/mapped.h"
#include "support/secrets.h"
#include "support/text.h"

#include <algorithm>

#include <fmt/format.h>

namespace assay {
namespace {

/// Linux refuses an argument of 128 KiB, and a selection is often one argument.
constexpr std::size_t longest_selection = 100'000;

/// A framework's report names the check that failed, which is worth a short wait.
constexpr double time_for_a_report = 0.015;

std::vector<TestBatch> split_long_selection(const TestSet& set, const TestBatch& batch) {
  std::vector<TestBatch> parts;
  std::size_t length = longest_selection;
  for (const TestIndex test : batch.tests) {
    const std::size_t added = set.tests[test].case_name.size() + 16;
    if (length + added > longest_selection) {
      parts.push_back({.program = batch.program});
      length = 0;
    }
    parts.back().tests.push_back(test);
    length += added;
  }
  return parts;
}

bool is_whole_program(const TestSet& set, const TestBatch& batch) {
  const Program& program = set.programs[batch.program];
  return program.framework == nullptr ||
         (batch.tests.size() == program.usual_cases.size() &&
          std::ranges::all_of(batch.tests, [&](TestIndex test) {
            return program.usual_cases.contains(set.tests[test].case_name);
          }));
}

class RunningTrial {
public:
  RunningTrial(Worker& worker, const TestSet& set, const TestBatch& batch,
               const TrialOptions& options)
      : worker_(worker), set_(set), batch_(batch), program_(set.programs[batch.program]),
        options_(options) {}

  Trial run() {
    if (program_.command.argv.empty()) {
      trial_.process.output = "its program was not built, or cannot be found";
      trial_.outcome = outcome_of(set_, batch_, trial_.process, "");
      return std::move(trial_);
    }
    worker_.take_reads(); // Of what went before.
    // A server must start with every switch off.
    const bool forks =
        options_.fork && program_.can_serve && worker_.serve(command_for({}), options_.limits);
    worker_.state().arm(options_.arming);
    run_fixtures(program_.before, true);
    const bool runs_all = is_whole_program(set_, batch_);
    for (const TestBatch& part :
         runs_all ? std::vector{batch_} : split_long_selection(set_, batch_)) {
      if (trial_.passed()) {
        run_tests(part, runs_all, forks);
      }
    }
    run_fixtures(program_.after, false);
    finish();
    return std::move(trial_);
  }

private:
  Command command_for(const Arguments& arguments) const {
    Command command = command_with(program_.command, arguments);
    if (options_.fail_fast && program_.framework != nullptr &&
        !program_.framework->fail_fast_variable.empty()) {
      command.environment[std::string(program_.framework->fail_fast_variable)] = "1";
    }
    return command;
  }

  void run_fixtures(const std::vector<TestCommand>& commands, bool more_follows) {
    for (const TestCommand& command : commands) {
      if (more_follows && !trial_.passed()) {
        return;
      }
      ProcessResult result{.output = "its program was not built, or cannot be found"};
      if (!command.argv.empty()) {
        result = worker_.run({.command = command_with(command, {}),
                              .limits = options_.limits,
                              .keep_descendants = more_follows || &command != &commands.back()});
      }
      const TestOutcome outcome = outcome_of_fixture(command, result);
      record({.status = outcome.status, .failures = outcome.failures}, std::move(result));
    }
  }

  void run_tests(const TestBatch& part, bool runs_all, bool forks) {
    Arguments arguments;
    if (program_.framework != nullptr) {
      const std::vector<std::string> cases =
          mapped(runs_all ? std::vector<TestIndex>() : part.tests,
                 [&](TestIndex test) { return set_.tests[test].case_name; });
      arguments = program_.framework->run_arguments(cases, worker_.report_path());
    }
    const std::string& own_file = program_.command.results_file;
    const fs::path report = own_file.empty() ? worker_.report_path() : fs::path(own_file);
    if (!own_file.empty()) {
      worker_.take_file(report); // Removes one that the user's own run left.
    }
    const std::string& input = program_.command.input;
    ProcessResult result =
        worker_.run({.command = command_for(arguments),
                     .limits = options_.limits,
                     .use_server = forks,
                     .keep_descendants = !program_.after.empty(),
                     .stop_at = options_.fail_fast ? program_.failure_sign : "",
                     .grace_seconds = program_.framework != nullptr ? time_for_a_report : 0,
                     .input_file = input.empty() ? "" : worker_.offer_input(input)});
    const std::string results = worker_.take_file(report);
    TestOutcome outcome = outcome_of(set_, part, result, results);
    const fs::path folder =
        own_file.empty() ? fs::path(program_.command.directory) : report.parent_path();
    if (is_for_oracle(outcome, result)) {
      outcome = outcome_by_oracle({program_.command, result, results, worker_.actual_path(folder)});
    }
    record(outcome, std::move(result));
  }

  bool is_for_oracle(const TestOutcome& by_rules, const ProcessResult& result) const {
    const Oracle* oracle = program_.command.oracle;
    return oracle != nullptr && oracle->objection_to != nullptr &&
           (oracle->reads_exit_status ? result.ending != Ending::stopped
                                      : by_rules.status == TestStatus::passed);
  }

  TestOutcome outcome_by_oracle(const FinishedTest& finished) const {
    const std::optional<Objection> objection = finished.command.oracle->objection_to(finished);
    if (!objection) {
      return {};
    }
    const TestIndex test = batch_.tests.at(0);
    return {.status = objection->status,
            .failures = {{set_.tests[test].name, objection->what, test}}};
  }

  /// The first thing that went wrong stands; what was used adds up.
  void record(const TestOutcome& outcome, ProcessResult result) {
    Limits used = trial_.process.used;
    add_needs(used, result.used);
    if (trial_.passed()) {
      TestOutcome& total = trial_.outcome;
      total.status = outcome.status;
      total.failures = outcome.failures;
      total.failed_a_check = outcome.failed_a_check;
      total.skips.insert(total.skips.end(), outcome.skips.begin(), outcome.skips.end());
      total.disabled.insert(total.disabled.end(), outcome.disabled.begin(), outcome.disabled.end());
      total.reader = total.reader != nullptr ? total.reader : outcome.reader;
      trial_.process = std::move(result);
    }
    trial_.process.used = used;
  }

  void finish() {
    trial_.header = worker_.state().header();
    if (options_.arming.mode == Arming::Mode::probe) {
      trial_.observation = worker_.state().observe();
    } else if (options_.arming.mode == Arming::Mode::mutant) {
      trial_.entered = worker_.state().passed();
    }
    worker_.state().arm({});
    if (!program_.before.empty() && program_.after.empty() && !trial_.passed()) {
      worker_.stop_servers(); // With what a set-up that failed has left running.
    }
    worker_.clean();
    trial_.reads = worker_.take_reads();
    apply_step_budget(trial_, set_, batch_);
  }

  Worker& worker_;
  const TestSet& set_;
  const TestBatch& batch_;
  const Program& program_;
  const TrialOptions& options_;
  Trial trial_;
};

Trial run_and_confirm(Worker& worker, const TestSet& set, const TestBatch& batch,
                      TrialOptions options) {
  Trial trial = run_trial(worker, set, batch, options);
  if (trial.outcome.status == TestStatus::not_started) {
    options.fork = false;
  } else if (is_doubtful_timeout(trial)) {
    options = options_to_confirm(trial, options, set.programs[batch.program].command, batch);
  } else if (!trial.passed() && !has_space(worker.disk(), 2 * options.limits.disk)) {
    // The disk may have been full, by this test's files or by another worker's, which are gone now.
    TrialOptions control = options;
    control.arming = {};
    if (!run_trial(worker, set, batch, control).passed()) {
      require_space(worker.disk(), 2 * options.limits.disk, "what the tests write");
    }
  } else {
    return trial;
  }
  return run_trial(worker, set, batch, options);
}

} // namespace

Trial run_trial(Worker& worker, const TestSet& set, const TestBatch& batch,
                const TrialOptions& options) {
  Trial trial;
  // Most cases of a program need no port, and those need not wait for the few that do.
  const std::string name = fmt::format("{} {}", batch.tests.at(0), batch.tests.size());
  worker.run_in_turn(name, [&] { trial = RunningTrial(worker, set, batch, options).run(); });
  if (!trial.passed()) {
    require_space(worker.disk(), 0, "what the tests write");
  }
  return trial;
}

Trial run_probing(Worker& worker, const TestSet& set, const TestBatch& batch,
                  const LimitConfig& limits, bool fork) {
  return run_trial(
      worker, set, batch,
      {{Arming::Mode::probe}, baseline_limits(set.programs[batch.program].command, limits), fork});
}

TrialRunner runner_on(Worker& worker, const TestSet& set, const LimitConfig& limits) {
  return [&worker, &set, limits](const TestBatch& batch, const MutantTrial& wanted) {
    const Program& program = set.programs[batch.program];
    TrialOptions options{wanted.arming, mutant_limits(program.command, batch, limits), wanted.fork,
                         wanted.fail_fast};
    options.arming.plain_elsewhere = program.can_run_plain;
    return run_and_confirm(worker, set, batch, options);
  };
}

Verdict verdict_of(const Trial& trial, Method method) {
  const Remark& first = trial.outcome.failures.at(0);
  const std::string name = hide_secrets(first.name);
  const std::string reason = name + " " + hide_secrets(first.what);
  if (trial.outcome.status == TestStatus::not_started) {
    return {Status::error, method, {}, reason};
  }
  return {trial.outcome.status == TestStatus::failed ? Status::killed : Status::timeout,
          method,
          {name},
          reason};
}

} // namespace assay
