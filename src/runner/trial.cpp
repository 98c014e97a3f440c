#include "runner/trial.h"

#include "runner/trace_oracle.h"
#include "support/disk_space.h"
#include "support/secrets.h"
#include "support/text.h"

#include <algorithm>
#include <cmath>

namespace assay {
namespace {

/// Linux refuses an argument of 128 KiB, and a selection is often one argument.
constexpr std::size_t longest_selection = 100'000;

/// A framework's report names the check that failed, which is worth a short wait.
constexpr double time_for_a_report = 0.015;

std::vector<Piece> split_long_selection(const TestSet& set, const Piece& piece) {
  std::vector<Piece> parts;
  std::size_t length = longest_selection;
  for (const TestIndex test : piece.tests) {
    const std::size_t added = set.tests[test].case_name.size() + 16;
    if (length + added > longest_selection) {
      parts.push_back({.program = piece.program});
      length = 0;
    }
    parts.back().tests.push_back(test);
    length += added;
  }
  return parts;
}

bool is_whole_program(const TestSet& set, const Piece& piece) {
  const Program& program = set.programs[piece.program];
  return program.framework == nullptr ||
         (piece.tests.size() == program.usual_cases.size() &&
          std::ranges::all_of(piece.tests, [&](TestIndex test) {
            return program.usual_cases.contains(set.tests[test].case_name);
          }));
}

class TrialRunner {
public:
  TrialRunner(Worker& worker, const TestSet& set, const Piece& piece, const TrialOptions& options)
      : worker_(worker), set_(set), piece_(piece), program_(set.programs[piece.program]),
        options_(options) {}

  Trial run() {
    if (program_.command.argv.empty()) {
      trial_.process.output = "its program was not built, or cannot be found";
      trial_.judgement = judge(set_, piece_, trial_.process, "");
      return std::move(trial_);
    }
    worker_.take_reads(); // Of what went before.
    // A server must start with every switch off.
    const bool forks =
        options_.fork && program_.can_serve && worker_.serve(command_for({}), options_.limits);
    worker_.state().arm(options_.arming);
    run_fixtures(program_.before, true);
    const bool runs_all = is_whole_program(set_, piece_);
    for (const Piece& part : runs_all ? std::vector{piece_} : split_long_selection(set_, piece_)) {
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
      const Judgement judgement = judge_fixture(command, result);
      record({.outcome = judgement.outcome, .failures = judgement.failures}, std::move(result));
    }
  }

  void run_tests(const Piece& part, bool runs_all, bool forks) {
    Arguments arguments;
    if (program_.framework != nullptr) {
      std::vector<std::string> cases;
      for (const TestIndex test : runs_all ? std::vector<TestIndex>() : part.tests) {
        cases.push_back(set_.tests[test].case_name);
      }
      arguments = program_.framework->run_arguments(cases, worker_.report_path());
    }
    const std::string& own_file = program_.command.results_file;
    const fs::path report = own_file.empty() ? worker_.report_path() : fs::path(own_file);
    if (!own_file.empty()) {
      worker_.take_file(report); // One that the user's own run left must not speak for this one.
    }
    const std::string& input = program_.command.scenario_case;
    ProcessResult result =
        worker_.run({.command = command_for(arguments),
                     .limits = options_.limits,
                     .use_server = forks,
                     .keep_descendants = !program_.after.empty(),
                     .stop_at = options_.fail_fast ? program_.failure_sign : "",
                     .grace_seconds = program_.framework != nullptr ? time_for_a_report : 0,
                     .input_file = input.empty() ? "" : worker_.offer_input(input)});
    const std::string results = worker_.take_file(report);
    Judgement judgement = judge(set_, part, result, results);
    if (!program_.command.trace_model.empty() && judgement.outcome == Outcome::passed) {
      const fs::path folder = worker_.actual_path(
          own_file.empty() ? fs::path(program_.command.directory) : report.parent_path());
      const std::string breach =
          breach_of_trace_model(program_.command, result.output, results, folder);
      if (!breach.empty()) {
        judgement = {
            .outcome = Outcome::failed,
            .failures = {{set_.tests[part.tests[0]].name, mask_secrets(breach), part.tests[0]}}};
      }
    }
    record(judgement, std::move(result));
  }

  /// The first thing that went wrong stands; what was used adds up.
  void record(const Judgement& judgement, ProcessResult result) {
    Limits used = trial_.process.used;
    add_needs(used, result.used);
    if (trial_.passed()) {
      Judgement& total = trial_.judgement;
      total.outcome = judgement.outcome;
      total.failures = judgement.failures;
      total.failed_a_check = judgement.failed_a_check;
      total.skips.insert(total.skips.end(), judgement.skips.begin(), judgement.skips.end());
      total.disabled.insert(total.disabled.end(), judgement.disabled.begin(),
                            judgement.disabled.end());
      total.reader = total.reader != nullptr ? total.reader : judgement.reader;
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
    // Even if the tests passed: the process that was stopped may have been expected to die.
    if (trial_.header.out_of_steps != 0 && !trial_.judgement.failed_a_check) {
      Judgement& judgement = trial_.judgement;
      judgement.outcome = Outcome::ran_away;
      if (judgement.failures.empty()) {
        judgement.failures.push_back({set_.tests[piece_.tests[0]].name, "", piece_.tests[0]});
      }
      judgement.failures = {judgement.failures.back()};
      judgement.failures[0].what = "went over its step budget";
    }
  }

  Worker& worker_;
  const TestSet& set_;
  const Piece& piece_;
  const Program& program_;
  const TrialOptions& options_;
  Trial trial_;
};

/// A declared time-out holds, unless the probes alone have brought the test close to it.
double longest_allowed(const TestCommand& command, const Piece& piece) {
  return command.timeout > 0 ? std::max(command.timeout, 4 * piece.needs.seconds) : HUGE_VAL;
}

} // namespace

Limits limits_for(const Limits& needs, const LimitConfig& least) {
  constexpr std::uint64_t headroom = 4;
  const auto cap = [](std::uint64_t needed, std::uint64_t floor) {
    return std::max(needed * headroom, floor);
  };
  return {.seconds = 1 + (headroom * needs.seconds),
          .memory = cap(needs.memory, least.memory_mb << 20),
          .output = cap(needs.output, least.output_mb << 20),
          .disk = cap(needs.disk, least.disk_mb << 20),
          .processes = cap(needs.processes, least.processes)};
}

Trial run_trial(Worker& worker, const TestSet& set, const Piece& piece,
                const TrialOptions& options) {
  Trial trial;
  // Most cases of a program need no port, and those need not wait for the few that do.
  const std::string name = fmt::format("{} {}", piece.tests.at(0), piece.tests.size());
  worker.run_in_turn(name, [&] { trial = TrialRunner(worker, set, piece, options).run(); });
  if (!trial.passed()) {
    require_space(worker.disk(), 0, "what the tests write");
  }
  return trial;
}

Trial run_with_mutant(Worker& worker, const TestSet& set, const Piece& piece,
                      const LimitConfig& least, Arming arming, bool fork, bool fail_fast) {
  arming.plain_elsewhere = set.programs[piece.program].can_run_plain;
  TrialOptions options{arming, limits_for(piece.needs, least), fork, fail_fast};
  const double longest = longest_allowed(set.programs[piece.program].command, piece);
  options.limits.seconds = std::min(options.limits.seconds, longest);
  Trial trial = run_trial(worker, set, piece, options);
  const bool out_of_steps = trial.header.out_of_steps != 0;
  const bool is_doubtful =
      out_of_steps ? trial.header.had_threads != 0 : trial.process.ending == Ending::time_limit;
  if (trial.judgement.outcome == Outcome::not_started) {
    options.fork = false;
  } else if (trial.judgement.outcome == Outcome::ran_away && is_doubtful) {
    // A thread that spins while it waits for another takes as many steps as the scheduler likes.
    options.arming.step_budget = out_of_steps ? 0 : arming.step_budget;
    options.limits.seconds = std::min(3 + (10 * piece.needs.seconds), longest);
  } else if (!trial.passed() && !has_space(worker.disk(), 2 * options.limits.disk)) {
    // The disk may have been full, by this test's files or by another worker's, which are gone now.
    TrialOptions control = options;
    control.arming = {};
    if (!run_trial(worker, set, piece, control).passed()) {
      require_space(worker.disk(), 2 * options.limits.disk, "what the tests write");
    }
  } else {
    return trial;
  }
  return run_trial(worker, set, piece, options);
}

Verdict verdict_of(const Trial& trial, Method method) {
  const Remark& first = trial.judgement.failures.at(0);
  const std::string name = hide_secrets(first.name);
  const std::string reason = name + " " + hide_secrets(first.what);
  if (trial.judgement.outcome == Outcome::not_started) {
    return {Status::error, method, {}, reason};
  }
  return {trial.judgement.outcome == Outcome::failed ? Status::killed : Status::timeout,
          method,
          {name},
          reason};
}

} // namespace assay
