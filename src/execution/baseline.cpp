#include "execution/baseline.h"

#include "execution/file_links.h"
#include "execution/own_commands.h"
#include "project/build_failure.h"
#include "support/glob.h"
#include "support/json.h"
#include "support/parallel.h"
#include "support/progress.h"
#include "support/secrets.h"
#include "support/text.h"

#include <algorithm>
#include <set>

namespace assay {
namespace {

std::string_view failure_sign_of(const Program& program) {
  const TestCommand& command = program.command;
  if (program.framework != nullptr) {
    return program.framework->failure_sign;
  }
  return command.rules.will_fail ? std::string_view() : command.failure_sign;
}

/// The output of a test that passed can be large, and only one thing is asked of it later.
void keep_only_sign(const Program& program, std::string& output) {
  const std::string_view sign = failure_sign_of(program);
  output = std::string(contains(output, sign) ? sign : "");
}

void note_usual_talk(Program& program, const Trial& passed) {
  const TestCommand& command = program.command;
  if (program.framework != nullptr || passed.outcome.reader != nullptr ||
      command.oracle != nullptr || command.rules.will_fail || !command.after.empty()) {
    return;
  }
  program.usual_talk = failure_talk_in(passed.process.output);
  if (command.failure_sign.empty() && !program.is_runner) {
    std::set<std::string>& forms = program.usual_forms.emplace();
    for (const FailureLine& line : failure_lines_in(passed.process.output)) {
      forms.insert(line.form);
    }
  }
}

class Baseline {
public:
  Baseline(TestSet& set, const Workers& workers, const std::vector<std::string>& allow_skipped,
           const LimitConfig& limits, RunLog& log)
      : set_(set), workers_(workers), allow_skipped_(allow_skipped), limits_(limits), log_(log),
        trials_(set.groups.size()) {}

  std::vector<Trial> run() {
    run_groups([](const Program& /*any*/) { return true; });
    show_user_text();
    for (std::size_t group = 0; group < trials_.size(); ++group) {
      if (trials_[group].outcome.cannot_be_split) {
        misread_.insert(set_.declared[group].name);
      } else if (!trials_[group].passed()) {
        explain_failure(group);
      }
      account_for(group);
    }
    if (!misread_.empty()) {
      throw FastPathDiffers(std::move(misread_));
    }
    for (Problem& problem : problems_) {
      problem.is_whole_suite = set_.tests.size() == 1;
    }
    refuse_for(problems_, limits_);
    if (skipped_tests_ == set_.tests.size()) {
      throw refusal(
          "no test ran: every one was skipped.\nRun assay where at least one test can run.");
    }
    trust_failure_signs();
    link_groups(set_);
    return std::move(trials_);
  }

private:
  void trust_failure_signs() {
    for (Program& program : set_.programs) {
      program.failure_sign = failure_sign_of(program);
    }
    for (std::size_t group = 0; group < trials_.size(); ++group) {
      if (std::string& sign = set_.programs[set_.groups[group].program].failure_sign;
          contains(trials_[group].process.output, sign)) {
        sign.clear();
      }
    }
  }
  Trial run_group(Worker& worker, const TestBatch& group) const {
    return run_probing(worker, set_, group, limits_, /*fork=*/false);
  }

  void run_groups(bool (*is_chosen)(const Program&)) {
    Progress progress(log_.console, "Running " + count_of(set_.tests.size(), "test"),
                      set_.groups.size());
    parallel_for(set_.groups.size(), workers_.size(), [&](std::size_t group, std::size_t worker) {
      if (!is_chosen(set_.programs[set_.groups[group].program])) {
        return;
      }
      trials_[group] = run_group(*workers_[worker], set_.groups[group]);
      if (Program& program = set_.programs[set_.groups[group].program]; trials_[group].passed()) {
        note_usual_talk(program, trials_[group]);
        keep_only_sign(program, trials_[group].process.output);
      }
      progress.advance();
    });
  }

  /// A test that reads the sources is to find the user's text, so that a kill can come only from
  /// what the code does. One that compiles them keeps the hooks, which give its coverage, if it
  /// passes that way.
  void show_user_text() {
    bool is_needed = false;
    for (std::size_t group = 0; group < trials_.size(); ++group) {
      const Trial& trial = trials_[group];
      Program& program = set_.programs[set_.groups[group].program];
      const bool reads_hooks = std::ranges::any_of(
          trial.reads, [&](const std::string& read) { return set_.user_texts.contains(read); });
      program.compiles = program.compiles || trial.has_compiled;
      if (trial.has_compiled ? !trial.passed() : reads_hooks) {
        program.sees_user_text = is_needed = true;
        program.can_serve = false;
      }
    }
    if (is_needed) {
      run_groups([](const Program& program) { return program.sees_user_text; });
    }
    std::erase_if(set_.user_texts, [&](const auto& file) {
      return std::ranges::none_of(
          trials_, [&](const Trial& trial) { return trial.reads.contains(file.first); });
    });
  }

  /// Whether the project's own command could judge it otherwise, and would be believed. A program
  /// that ends before its results do is another matter: no runner reads those, and they count all
  /// the same.
  bool may_pass_by_own_command(std::size_t group) const {
    const Program& program = set_.programs[set_.groups[group].program];
    const PassRules& rules = program.command.rules;
    const ProcessResult& process = trials_[group].process;
    const bool is_own_way = !program.command.runner && program.framework == nullptr;
    const bool is_by_results =
        (process.succeeded() && rules.pass_patterns.empty() && !rules.will_fail) ||
        (program.framework != nullptr && process.ending == Ending::signalled);
    return !is_own_way && !is_by_results && !set_.groups[group].is_partial;
  }

  void explain_failure(std::size_t group) {
    constexpr std::size_t most_to_explain = 10;
    const Trial& trial = trials_[group];
    const bool is_worth_it =
        trial.outcome.status == TestStatus::failed && problems_.size() < most_to_explain;
    const bool is_flaky = is_worth_it && passes_again(group);
    const bool may_be_misread = is_worth_it || trial.outcome.status == TestStatus::not_started;
    if (may_be_misread && !is_flaky && may_pass_by_own_command(group) &&
        passes_by_own_command(set_, static_cast<std::uint32_t>(group), *workers_[0], limits_)) {
      misread_.insert(set_.declared[group].name);
    } else if (is_flaky || !is_worth_it ||
               (!passes_after_the_others(group) && !passes_in_the_whole_suite(group))) {
      std::ranges::move(problems_of(trial, is_flaky ? Problem::Kind::flaky : Problem::Kind::failed),
                        std::back_inserter(problems_));
    }
  }

  bool passes_again(std::size_t group) const {
    const Stopwatch clock;
    for (int round = 0; round < 8 && (round == 0 || clock.seconds() < 1); ++round) {
      if (run_group(*workers_[0], set_.groups[group]).passed()) {
        return true;
      }
    }
    return false;
  }

  /// A command may count on the files that earlier ones left, without declaring that it does.
  bool passes_after_the_others(std::size_t group) {
    TestBatch batch = set_.groups[group];
    Program program = set_.programs[batch.program];
    program.before.clear();
    program.can_serve = false;
    for (std::size_t earlier = 0; earlier < group; ++earlier) {
      if (trials_[earlier].passed()) {
        program.before.push_back(set_.declared[earlier]);
      }
    }
    if (program.before.empty()) {
      return false;
    }
    batch.program = set_.programs.size();
    set_.programs.push_back(std::move(program));
    Trial trial = run_group(*workers_[0], batch);
    if (!trial.passed()) {
      return false;
    }
    log_.warn(fmt::format(
        "'{}' passes only after the tests before it, so they run as a unit, which is slower. "
        "Declare what it needs with DEPENDS or a fixture.",
        set_.declared[group].name));
    set_.groups[group] = std::move(batch);
    trials_[group] = std::move(trial);
    return true;
  }

  /// As when a fixture's clean-up checks what all of its tests have done.
  bool passes_in_the_whole_suite(std::size_t group) {
    const TestRunner* runner = set_.declared[group].runner.get();
    if (runner == nullptr || !may_pass_by_own_command(group)) {
      return false;
    }
    const auto [known, is_new] = whole_suites_.try_emplace(runner);
    auto& [program, trial] = known->second;
    if (is_new) {
      program = add_runner(set_, *runner);
      trial = run_group(*workers_[0], {.program = program, .tests = set_.groups[group].tests});
    }
    if (trial.passed()) {
      set_.groups[group].program = program;
      set_.groups[group].is_linked = true;
      trials_[group] = trial;
    }
    return trial.passed();
  }

  bool is_admitted(const Remark& skip, std::size_t group) const {
    const std::string& command = set_.declared[group].name;
    const std::string own_name =
        skip.name.starts_with(command + "/") ? skip.name.substr(command.size() + 1) : "";
    const std::string case_name = skip.test ? set_.tests[*skip.test].case_name : own_name;
    return any_name_matches(allow_skipped_, skip.name) ||
           any_name_matches(allow_skipped_, command) ||
           (!case_name.empty() && (any_name_matches(allow_skipped_, case_name) ||
                                   any_name_matches(allow_skipped_, command + "/" + case_name)));
  }

  void account_for(std::size_t group) {
    const Trial& trial = trials_[group];
    TestBatch& batch = set_.groups[group];
    batch.steps = trial.header.steps;
    batch.needs = trial.process.used;
    batch.reads = trial.reads;
    batch.leftovers = trial.leftovers;
    batch.passes = 1;
    if (trial.outcome.reader != nullptr) {
      set_.programs[batch.program].reader = trial.outcome.reader;
    }
    for (const Remark& off : trial.outcome.disabled) {
      set_.omitted.push_back({hide_secrets(off.name), "disabled"});
    }
    for (const Remark& skip : trial.outcome.skips) {
      if (is_admitted(skip, group)) {
        set_.omitted.push_back({hide_secrets(skip.name), "skipped"});
        skipped_tests_ += skip.test ? 1 : 0;
      } else {
        problems_.push_back({Problem::Kind::skipped, skip.name, skip.what});
      }
    }
  }

  TestSet& set_;
  const Workers& workers_;
  const std::vector<std::string>& allow_skipped_;
  const LimitConfig& limits_;
  RunLog& log_;
  std::vector<Trial> trials_;
  std::vector<Problem> problems_;
  std::set<std::string> misread_;
  std::map<const TestRunner*, std::pair<std::size_t, Trial>> whole_suites_; ///< Program and trial.
  std::size_t skipped_tests_ = 0;
};

/// For assay.toml.
std::string list_of_tests(const std::vector<Problem>& problems) {
  std::vector<std::string> names;
  for (const Problem& problem : problems) {
    const std::string name =
        Json(problem.test).dump(-1, ' ', false, Json::error_handler_t::replace);
    names.insert(names.end(), std::ranges::count(names, name) == 0 ? 1 : 0, name);
  }
  return "[" + join(names, ", ") + "]";
}

/// The problems are all of one kind.
std::string remedy_for(const std::vector<Problem>& problems, const LimitConfig& limits) {
  const std::string names = list_of_tests(problems);
  const Problem& first = problems.at(0);
  switch (first.kind) {
  case Problem::Kind::skipped:
    return fmt::format(
        "A skip can be admitted by name: allow_skipped = {} in assay.toml, or --allow-skipped.",
        names);
  case Problem::Kind::flaky:
    return fmt::format("Fix a flaky test, or leave it out: quarantine = {} in assay.toml.", names);
  case Problem::Kind::failed:
    break;
  }
  std::string remedy = advice_on_missing_part(mask_secrets(first.output));
  remedy += remedy.empty() ? "" : "\n";
  remedy +=
      first.is_whole_suite
          ? "Make it pass, or name the test programs that do, each as the command of a "
            "[[suite]] in assay.toml."
          : fmt::format("Make the tests pass, or leave {} out: quarantine = {} in assay.toml.",
                        problems.size() > 1 ? "them" : "one", names);
  if (limits.sandbox && tells_of_confinement(first.output)) {
    remedy += "\nTests run without a network and may write only in the project, /tmp and HOME; "
              "[limits] sandbox = false lifts that.";
  }
  return remedy;
}

} // namespace

std::vector<Problem> problems_of(const Trial& trial, Problem::Kind kind) {
  std::vector<Problem> problems;
  for (const Remark& failure : trial.outcome.failures) {
    const std::string what = kind == Problem::Kind::flaky
                                 ? "is flaky: it passed in one run, and in another " + failure.what
                                 : failure.what;
    problems.push_back({kind, failure.name, what, problems.empty() ? trial.process.output : ""});
  }
  return problems;
}

std::string describe(const std::vector<Problem>& problems) {
  constexpr std::size_t most_named = 50;
  std::string text;
  std::set<std::string> named;
  for (const Problem& problem : problems) {
    if (named.insert(problem.test).second && named.size() <= most_named) {
      text += fmt::format("  {} {}\n", problem.test, problem.what);
    }
  }
  if (named.size() > most_named) {
    text += fmt::format("  and {} more\n", named.size() - most_named);
  }
  const auto has_output = [](const Problem& problem) { return !trim(problem.output).empty(); };
  if (const auto first = std::ranges::find_if(problems, has_output); first != problems.end()) {
    text +=
        fmt::format("The end of the output of {}:\n{}", first->test, quote_tail(first->output, 12));
  }
  return text;
}

void refuse_for(const std::vector<Problem>& problems, const LimitConfig& limits) {
  if (problems.empty()) {
    return;
  }
  std::map<Problem::Kind, std::vector<Problem>> by_kind;
  for (const Problem& problem : problems) {
    by_kind[problem.kind].push_back(problem);
  }
  std::string message =
      "no result, since the tests must all run and pass without a mutant:\n" + describe(problems);
  for (const auto& [kind, some] : by_kind) {
    message += remedy_for(some, limits) + "\n";
  }
  if (by_kind.size() == 1 && by_kind.contains(Problem::Kind::failed)) {
    throw FailingTests(message, problems);
  }
  throw refusal("{}", message);
}

std::vector<Trial> run_baseline(TestSet& set, const Workers& workers,
                                const std::vector<std::string>& allow_skipped,
                                const LimitConfig& limits, RunLog& log) {
  return Baseline(set, workers, allow_skipped, limits, log).run();
}

} // namespace assay
