#include "execution/trial.h"

#include "execution/oracle.h"
#include "execution/timeouts.h"
#include "helper/shim_protocol.h"
#include "support/disk_space.h"
#include "support/mapped.h"
#include "support/secrets.h"
#include "support/text.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

namespace assay {
namespace {

/// Linux refuses an argument of 128 KiB, and a selection is often one argument.
constexpr std::size_t longest_selection = 100'000;

/// A framework's report names the check that failed, which is worth a short wait.
constexpr double time_for_a_report = 0.015;

std::vector<TestBatch> split_selection(const TestSet& set, const TestBatch& batch) {
  std::vector<TestBatch> parts;
  const std::string_view group_end = set.programs[batch.program].framework->group_end;
  std::size_t length = longest_selection;
  std::string_view last_group;
  for (const TestIndex test : batch.tests) {
    const std::string_view name = set.tests[test].case_name;
    const std::string_view group = name.substr(0, name.find(group_end));
    const std::size_t added = name.size() + 16;
    if (std::exchange(last_group, group) != group || length + added > longest_selection) {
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

/// One program's share of a trial.
class RunningPart {
public:
  RunningPart(Worker& worker, const TestSet& set, const TestBatch& batch,
              const TrialOptions& options, Trial& trial)
      : worker_(worker), set_(set), batch_(batch), program_(set.programs[batch.program]),
        options_(options), trial_(trial) {}

  /// A server must start with every switch off.
  bool start_server() const {
    return options_.fork && options_.lead == Leading::none && program_.can_serve &&
           worker_.serve(command_for({}), options_.limits);
  }

  void run(bool forks) {
    if (program_.command.argv.empty()) {
      const ProcessResult missing{.output = "its program was not built, or cannot be found"};
      record(outcome_of(set_, batch_, missing, ""), missing);
      return;
    }
    if (program_.sees_user_text) {
      for (const auto& [read, file] : set_.user_texts) {
        worker_.show_user_text(file.path, file.text, /*keeps_mutant=*/program_.compiles);
      }
    }
    run_fixtures(program_.before, true);
    const bool runs_all = is_whole_program(set_, batch_);
    for (const TestBatch& part :
         runs_all || program_.framework->is_asked_by_file
             ? std::vector<TestBatch>{{.program = batch_.program, .tests = batch_.tests}}
             : split_selection(set_, batch_)) {
      if (trial_.passed()) {
        run_tests(part, runs_all, forks);
      }
    }
    run_fixtures(program_.after, false);
    if (!program_.before.empty() && program_.after.empty() && !trial_.passed()) {
      worker_.stop_servers(); // With what a set-up that failed has left running.
    }
  }

private:
  Command command_for(const Arguments& arguments) const {
    Command command = command_with(program_.command, arguments);
    if (options_.fail_fast && program_.framework != nullptr &&
        !program_.framework->fail_fast_variable.empty()) {
      command.environment[std::string(program_.framework->fail_fast_variable)] = "1";
    }
    if (program_.sees_user_text) {
      command.environment[ASSAY_OWN_FLAGS_VARIABLE] = "1";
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
      arguments = worker_.ask_to_run(*program_.framework, cases);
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
                     .lead = options_.lead,
                     .keep_descendants = !program_.after.empty(),
                     .stop_at = options_.fail_fast ? program_.failure_sign : "",
                     .stop_lines = options_.stop_lines,
                     .grace_seconds = program_.framework != nullptr ? time_for_a_report : 0,
                     .input_file = input.empty() ? "" : worker_.offer_file("input", input)});
    if (result.stop != 0) {
      trial_.process = std::move(result);
      return;
    }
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
      total.is_unheeded = outcome.is_unheeded;
      total.cannot_be_split = outcome.cannot_be_split;
      total.printed_failure = outcome.printed_failure;
      total.failure_sign = outcome.failure_sign;
      trial_.process = std::move(result);
    } else if (outcome.status != TestStatus::passed) {
      trial_.outcome.is_unheeded = false;
    }
    trial_.process.used = used;
  }

  Worker& worker_;
  const TestSet& set_;
  const TestBatch& batch_;
  const Program& program_;
  const TrialOptions& options_;
  Trial& trial_;
};

/// False if the files cannot be kept as a leader that waits has left them.
bool tidy_files(Worker& worker, const Trial& trial, const TrialOptions& options) {
  if (options.lead == Leading::branch) {
    return worker.rewind_files();
  }
  if (trial.process.stop != 0) {
    return worker.hold_files();
  }
  worker.clean();
  return true;
}

/// Reads what the programs have noted, and leaves the worker ready for the next trial.
void finish_trial(Trial& trial, Worker& worker, const TestSet& set, const TrialOptions& options) {
  const Arming& arming = options.arming;
  trial.header = worker.state().header();
  trial.waiting = worker.state().waiting(arming.points);
  if (arming.mode == Arming::Mode::probe) {
    trial.observation = worker.state().observe();
    trial.has_compiled = worker.has_compiled();
  } else if (arming.mode == Arming::Mode::mutant || arming.mode == Arming::Mode::joint) {
    trial.entered = worker.state().passed();
  }
  worker.arm({});
  if (!tidy_files(worker, trial, options)) {
    worker.stop_servers(); // With the leader, whose next step then fails to start.
  }
  trial.reads = worker.take_reads();
  trial.leftovers = worker.take_leftovers();
  std::erase_if(trial.leftovers,
                [&](const std::string& file) { return set.user_texts.contains(file); });
}

Trial run_once(Worker& worker, const TestSet& set, const TestBatch& batch,
               const TrialOptions& options) {
  Trial trial;
  worker.take_reads(); // Of what went before.
  worker.take_leftovers();
  worker.has_compiled();
  RunningPart first(worker, set, batch.parts.empty() ? batch : batch.parts[0], options, trial);
  const bool forks = batch.parts.empty() && first.start_server();
  for (const std::string& folder : batch.given_folders) {
    worker.make_folder(folder);
  }
  worker.arm(options.arming);
  first.run(forks);
  for (std::size_t part = 1; part < batch.parts.size() && trial.passed(); ++part) {
    RunningPart(worker, set, batch.parts[part], options, trial).run(/*forks=*/false);
  }
  finish_trial(trial, worker, set, options);
  apply_step_budget(trial, set, batch);
  return trial;
}

class MutantRunner {
public:
  MutantRunner(Worker& worker, const TestSet& set, const LimitConfig& limits, ControlRunner control)
      : worker_(worker), set_(set), limits_(limits), control_(std::move(control)) {}

  Trial operator()(const TestBatch& batch, const MutantTrial& wanted) const {
    TrialOptions options = options_for(wanted, set_, batch, limits_);
    if (wanted.is_control) {
      return run_control(batch, options);
    }
    Trial trial = run_trial(worker_, set_, batch, options);
    if (trial.outcome.status == TestStatus::not_started) {
      options.fork = false;
    } else if (is_doubtful_timeout(trial)) {
      return wanted.confirms_timeout ? confirm_timeout(std::move(trial), batch, options) : trial;
    } else if (!trial.passed() && !has_space(worker_.disk(), 2 * options.limits.disk)) {
      // The disk may have been full, by this test's files or by another worker's, which are gone
      // now.
      if (!run_control(batch, options).passed()) {
        require_space(worker_.disk(), 2 * options.limits.disk, "what the tests write");
      }
    } else {
      return trial;
    }
    return run_trial(worker_, set_, batch, options);
  }

private:
  Trial run_control(const TestBatch& batch, const TrialOptions& options) const {
    if (!control_) {
      return {.outcome = {.status = TestStatus::not_started}};
    }
    return control_(batch, {{.plain_elsewhere = options.arming.plain_elsewhere},
                            baseline_limits(set_.programs[batch.program].command, limits_),
                            options.fork});
  }

  /// The machine may have become slower since the probe. So the limit follows from what the test
  /// takes without the mutant just before, and stands if it takes no longer just after.
  Trial confirm_timeout(Trial trial, TestBatch batch, TrialOptions options) const {
    constexpr int most_rounds = 4;
    for (int round = 0; round < most_rounds && is_doubtful_timeout(trial); ++round) {
      const Trial control = run_control(batch, options);
      if (round > 0 && (!control_ || shows_timeout_is_fair(control, options.limits))) {
        return trial;
      }
      if (control.passed()) {
        batch.needs.seconds = std::max(batch.needs.seconds, control.process.used.seconds);
      }
      options = options_to_confirm(trial, options, set_.programs[batch.program].command, batch);
      trial = run_trial(worker_, set_, batch, options);
    }
    return is_doubtful_timeout(trial)
               ? without_answer(std::move(trial),
                                "ran out of time, and is as slow without the mutant")
               : trial;
  }

  Worker& worker_;
  const TestSet& set_;
  LimitConfig limits_;
  ControlRunner control_;
};

} // namespace

Trial run_trial(Worker& worker, const TestSet& set, const TestBatch& batch,
                const TrialOptions& options) {
  Trial trial;
  // Most cases of a program need no port, and those need not wait for the few that do.
  const std::string name = fmt::format("{} {}", batch.tests.at(0), batch.tests.size());
  worker.run_in_turn(name, [&] { trial = run_once(worker, set, batch, options); });
  if (!trial.passed()) {
    require_space(worker.disk(), 0, "what the tests write");
  }
  return trial;
}

Trial run_with_leader(Worker& worker, const TestSet& set, const TestBatch& batch,
                      const TrialOptions& options) {
  return run_once(worker, set, batch, options);
}

TrialOptions options_for(const MutantTrial& wanted, const TestSet& set, const TestBatch& batch,
                         const LimitConfig& limits) {
  const Program& program = set.programs[batch.program];
  TrialOptions options{wanted.arming, mutant_limits(program.command, batch, limits), wanted.fork,
                       wanted.fail_fast, wanted.stop_lines};
  options.arming.plain_elsewhere = program.can_run_plain;
  options.limits.cpu_seconds = cpu_limit_for(wanted.arming, batch);
  return options;
}

Trial run_probing(Worker& worker, const TestSet& set, const TestBatch& batch,
                  const LimitConfig& limits, bool fork) {
  return run_trial(
      worker, set, batch,
      {{Arming::Mode::probe}, baseline_limits(set.programs[batch.program].command, limits), fork});
}

TrialRunner runner_on(Worker& worker, const TestSet& set, const LimitConfig& limits) {
  return runner_on(worker, set, limits,
                   std::bind_front(run_trial, std::ref(worker), std::cref(set)));
}

TrialRunner runner_on(Worker& worker, const TestSet& set, const LimitConfig& limits,
                      ControlRunner control) {
  return MutantRunner(worker, set, limits, std::move(control));
}

Trial without_answer(Trial trial, std::string what) {
  trial.outcome.status = TestStatus::not_started;
  trial.outcome.failures.at(0).what = std::move(what);
  return trial;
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
