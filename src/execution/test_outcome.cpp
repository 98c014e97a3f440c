#include "execution/test_outcome.h"

#include "execution/timeouts.h"
#include "support/error.h"
#include "support/files.h"
#include "support/glob.h"
#include "support/regex.h"
#include "support/secrets.h"
#include "support/text.h"

#include <regex.h>

#include <algorithm>

namespace assay {
namespace {

/// CMake has no counted repeats and no classes like `\d`: outside brackets, a backslash only makes
/// the next character plain.
std::string to_posix(const std::string& pattern) {
  std::string posix;
  for (std::size_t i = 0; i < pattern.size(); ++i) {
    if (pattern[i] == '[') {
      const std::size_t end =
          std::min(pattern.find(']', i + (pattern[i + 1] == '^' ? 3 : 2)), pattern.size());
      posix += pattern.substr(i, end - i + 1);
      i = end;
      continue;
    }
    const bool is_escaped = pattern[i] == '\\' && i + 1 < pattern.size();
    const char letter = is_escaped ? pattern[++i] : pattern[i];
    if (contains(is_escaped ? R"(.[]()*+?|^$\{})" : "{}", {&letter, 1})) {
      posix += '\\';
    }
    posix += letter;
  }
  return posix;
}

bool any_match(const std::vector<std::string>& patterns, std::string_view output) {
  return std::ranges::any_of(
      patterns, [&](const std::string& pattern) { return matches_cmake_pattern(pattern, output); });
}

bool has_skip_status(const PassRules& rules, const ProcessResult& result) {
  return result.ending == Ending::exited && result.code == rules.skip_status;
}

/// Empty if it passed by the rules.
std::string breach_of(const PassRules& rules, const ProcessResult& result) {
  if (result.ending == Ending::signalled && rules.will_fail && rules.may_crash) {
    return "";
  }
  if (result.ending != Ending::exited || result.code == rules.fatal_status) {
    return describe_ending(result);
  }
  std::string breach;
  if (any_match(rules.fail_patterns, result.output)) {
    breach = "printed what its FAIL_REGULAR_EXPRESSION forbids";
  } else if (rules.pass_patterns.empty()) {
    breach = result.code == 0 ? "" : describe_ending(result);
  } else if (!any_match(rules.pass_patterns, result.output)) {
    breach = "did not print what its PASS_REGULAR_EXPRESSION asks for";
  }
  if (rules.will_fail) {
    return breach.empty() ? "passed, though it is declared to fail" : "";
  }
  return breach;
}

std::string ended_early(const ProcessResult& result) {
  return result.ending == Ending::exited
             ? fmt::format("ended the process early, with status {}", result.code)
             : describe_ending(result);
}

std::string first_lines(const std::string& message, const OwnPaths& paths) {
  constexpr std::size_t longest = 200;
  const std::string line = replace_all(
      mask_secrets(with_own_paths(std::string(trim(message).substr(0, 64 * longest)), paths)), "\n",
      " ");
  return line.empty() ? "" : ": " + line.substr(0, longest);
}

std::optional<CaseReport> read_results(const Program& program, std::string_view text,
                                       TestOutcome& outcome) {
  for (const ResultReader* reader : result_readers()) {
    if (auto report = reader->read(text, program.command.directory)) {
      outcome.reader = reader;
      return report;
    }
  }
  const bool owes_results = program.reader != nullptr || !program.command.results_file.empty();
  return owes_results ? std::optional(CaseReport()) : std::nullopt;
}

std::string source_of_results(const Program& program, const TestOutcome& outcome) {
  const ResultReader* reader = outcome.reader != nullptr ? outcome.reader : program.reader;
  const std::string file = fs::path(program.command.results_file).filename();
  return file.empty() ? fmt::format("its {} results", reader->name) : "its results in " + file;
}

/// Notes the skips, and returns what the results hold against a pass.
std::string account_for(const CaseReport& report, const Remark& whole, const ProcessResult& result,
                        const std::string& source, TestOutcome& outcome) {
  std::string breach;
  if (report.announces_none) {
    outcome.skips.push_back({whole.name, "has no cases", whole.test});
  }
  for (const CaseResult& one : report.cases) {
    const Remark remark{whole.name + "/" + one.name, "skipped itself"};
    if (one.outcome == CaseOutcome::failed && breach.empty()) {
      breach = fmt::format("failed in {}", mask_secrets(one.name));
    } else if (one.outcome == CaseOutcome::skipped || one.outcome == CaseOutcome::disabled) {
      (one.outcome == CaseOutcome::skipped ? outcome.skips : outcome.disabled).push_back(remark);
    }
  }
  if (breach.empty() && !report.complete) {
    return ended_early(result) + (report.unfinished.empty()
                                      ? ", before " + source + " were complete"
                                      : ", in " + mask_secrets(report.unfinished));
  }
  return breach;
}

TestOutcome outcome_of_whole(const Program& program, Remark whole, const ProcessResult& result,
                             std::string_view file, const OwnPaths& paths) {
  const PassRules& rules = program.command.rules;
  TestOutcome outcome;
  if (const std::string& sign = program.command.failure_sign;
      !sign.empty() && !rules.will_fail && contains(result.output, sign)) {
    whole.what = fmt::format("printed '{}', its failure_sign", printable(trim(sign)));
    return {.status = TestStatus::failed, .failed_a_check = true, .failures = {whole}};
  }
  if (has_skip_status(rules, result) ||
      (result.ending == Ending::exited && any_match(rules.skip_patterns, result.output))) {
    whole.what = "skipped itself";
    outcome.skips.push_back(whole);
    return outcome;
  }
  whole.what = breach_of(rules, result);
  if (program.command.reads_results && !rules.will_fail && rules.pass_patterns.empty() &&
      result.ending != Ending::not_started && !result.hit_limit()) {
    const std::string_view text = program.command.results_file.empty() ? result.output : file;
    if (const auto report = read_results(program, text, outcome)) {
      const std::string breach =
          account_for(*report, whole, result, source_of_results(program, outcome), outcome);
      outcome.is_unheeded =
          rules.is_final && whole.what.empty() && !breach.empty() && report->complete;
      whole.what =
          breach.empty() || (report->cases.empty() && !whole.what.empty()) ? whole.what : breach;
    }
  }
  if (!whole.what.empty()) {
    outcome.status = status_of_failure(result);
    outcome.failures.push_back(whole);
  } else if (const auto printed = program.usual_talk
                                      ? printed_failure(result.output, *program.usual_talk)
                                      : std::nullopt) {
    outcome.printed_failure =
        fmt::format("{} printed '{}'", whole.name, quote_line(printed->line, paths));
    outcome.failure_sign = printed->sign;
  }
  return outcome;
}

/// CTest, Meson and Automake all put a test's name and its result on one line.
bool tells_of_failed_test(std::string_view line) {
  static const Regex of_ctest =
      search_for(R"( Test +#\d+: .*\*\*\*(?!Skipped|Not Run \(Disabled\))[A-Z])");
  return of_ctest.matches(line) ||
         any_name_matches({"*/* FAIL *", "*/* TIMEOUT *", "*/* ERROR *", "*/* UNEXPECTEDPASS *",
                           "FAIL: *", "ERROR: *", "XPASS: *"},
                          line);
}

std::string name_of_failure(const TestSet& set, const Program& program,
                            const ProcessResult& result) {
  for (const std::string_view line : split_lines(
           program.is_runner && !result.succeeded() ? std::string_view(result.output) : "")) {
    if (!tells_of_failed_test(line)) {
      continue;
    }
    const TestCommand* named = nullptr;
    for (const TestCommand& test : set.declared) {
      if ((contains(line, " " + test.name + " ") || line.ends_with(": " + test.selector)) &&
          (named == nullptr || test.name.size() > named->name.size())) {
        named = &test;
      }
    }
    if (named != nullptr) {
      return named->name;
    }
  }
  return program.command.name;
}

class CaseReader {
public:
  CaseReader(const TestSet& set, const TestBatch& batch, const ProcessResult& result,
             std::string_view file)
      : set_(set), batch_(batch), program_(set.programs[batch.program]), result_(result),
        sign_at_(program_.failure_sign.empty() ? std::string::npos
                                               : result.output.find(program_.failure_sign)),
        report_(program_.framework->read_report(std::string_view(result.output).substr(0, sign_at_),
                                                file)) {}

  TestOutcome outcome() {
    if (report_.skips_all ||
        (has_skip_status(program_.command.rules, result_) && report_.cases.empty())) {
      for (const TestIndex test : batch_.tests) {
        outcome_.skips.push_back(remark(test, "skipped itself"));
      }
      return outcome_;
    }
    sort_cases();
    // As when the name of a case holds a random parameter.
    const bool has_other_names = program_.framework->with_driver != nullptr &&
                                 result_.succeeded() && report_.complete && !missing_.empty();
    outcome_.cannot_be_split = report_.cannot_be_split || has_other_names;
    if (!report_.complete || result_.ending != Ending::exited) {
      blame_early_end();
    }
    const PassRules& rules = program_.command.rules;
    outcome_.is_unheeded = rules.is_final && !outcome_.failures.empty() && report_.complete &&
                           breach_of(rules, result_).empty();
    if (outcome_.failures.empty()) {
      check_rest();
    }
    if (!outcome_.failures.empty()) {
      outcome_.failed_a_check = sign_at_ != std::string::npos;
      outcome_.status = outcome_.failed_a_check ? TestStatus::failed : status_of_failure(result_);
    }
    return outcome_;
  }

private:
  Remark remark(TestIndex test, std::string what) const {
    return {set_.tests[test].name, std::move(what), test};
  }

  Remark about_program(std::string what) const {
    return batch_.tests.size() == 1 ? remark(batch_.tests[0], std::move(what))
                                    : Remark{program_.command.name, std::move(what)};
  }

  void sort_cases() {
    // Cases may share a name or be repeated; the worst result counts.
    std::map<std::string_view, const CaseResult*> worst;
    for (const CaseResult& one : report_.cases) {
      const CaseResult*& known = worst[one.name];
      known = known == nullptr || known->outcome < one.outcome ? &one : known;
    }
    for (const TestIndex test : batch_.tests) {
      const CaseResult* one = worst[set_.tests[test].case_name];
      if (one == nullptr || one->outcome == CaseOutcome::disabled) {
        missing_.push_back(test);
      } else if (one->outcome == CaseOutcome::failed) {
        outcome_.failures.push_back(
            remark(test, "failed" + first_lines(one->message, set_.own_paths)));
      } else if (one->outcome == CaseOutcome::skipped) {
        const auto is_disabled = program_.framework->is_disabled;
        const bool is_off = is_disabled != nullptr && is_disabled(*one, program_.command.directory);
        (is_off ? outcome_.disabled : outcome_.skips)
            .push_back(remark(test, "skipped itself" + first_lines(one->message, set_.own_paths)));
      }
    }
  }

  void blame_early_end() {
    const auto running = std::ranges::find_if(batch_.tests, [&](TestIndex test) {
      return set_.tests[test].case_name == report_.unfinished;
    });
    const std::string what =
        sign_at_ != std::string::npos ? "failed a check" : ended_early(result_);
    outcome_.failures.push_back(running != batch_.tests.end() ? remark(*running, what)
                                                              : about_program(what));
  }

  void check_rest() {
    for (const TestIndex test : missing_) {
      outcome_.failures.emplace_back(remark(test, "is listed, but did not run")).did_not_run = true;
    }
    const bool only_skipped = outcome_.skips.size() == batch_.tests.size() && result_.code != 0 &&
                              result_.code == program_.framework->all_skipped_status;
    const std::string breach = breach_of(program_.command.rules, result_);
    // The code may decide which cases there are, as by the range of a parameter.
    outcome_.is_unheeded = !missing_.empty() && breach.empty();
    if (missing_.empty() && !breach.empty() && !only_skipped) {
      outcome_.failures.push_back(about_program(breach + ", though no case failed"));
    }
  }

  const TestSet& set_;
  const TestBatch& batch_;
  const Program& program_;
  const ProcessResult& result_;
  std::size_t sign_at_;
  CaseReport report_;
  std::vector<TestIndex> missing_;
  TestOutcome outcome_;
};

} // namespace

bool matches_cmake_pattern(const std::string& pattern, std::string_view text) {
  regex_t compiled;
  if (regcomp(&compiled, to_posix(pattern).c_str(), REG_EXTENDED | REG_NOSUB) != 0) {
    throw bad_input("a test has the pattern '{}', which is not a regular expression.\nCorrect it "
                    "in CMakeLists.txt.",
                    pattern);
  }
  const bool found = regexec(&compiled, replace_all(text, std::string_view("\0", 1), "").c_str(), 0,
                             nullptr, 0) == 0;
  regfree(&compiled);
  return found;
}

TestOutcome outcome_of(const TestSet& set, const TestBatch& batch, const ProcessResult& result,
                       std::string_view report) {
  const Program& program = set.programs[batch.program];
  if (program.framework != nullptr) {
    return CaseReader(set, batch, result, report).outcome();
  }
  if (program.is_runner || batch.tests.size() > 1) {
    return outcome_of_whole(program, {name_of_failure(set, program, result)}, result, report,
                            set.own_paths);
  }
  const Remark whole{set.tests[batch.tests.at(0)].name, "", batch.tests[0]};
  return outcome_of_whole(program, whole, result, report, set.own_paths);
}

TestOutcome outcome_of_fixture(const TestCommand& command, const ProcessResult& result) {
  Program program{command};
  program.command.results_file.clear();
  return outcome_of_whole(program, {command.name}, result, "", {});
}

} // namespace assay
