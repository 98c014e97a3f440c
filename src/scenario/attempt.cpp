#include "scenario/attempt.h"

#include "support/json_node.h"
#include "support/secrets.h"
#include "support/text.h"

#include <algorithm>

namespace assay::scenario {
namespace {

bool is_meant_as_report(std::string_view line) {
  return line.starts_with('{') && (contains(line, "\"check\"") || contains(line, "\"metric\""));
}

/// False if the line is neither a check nor a metric.
bool read_report(std::string_view line, Attempt& attempt) {
  const Json report = try_parse_json(line).value_or(Json::object());
  const auto field = [&](const char* key) { return report.value(key, Json()); };
  if (field("check").is_string() && field("passed").is_boolean()) {
    const Json message = field("message");
    attempt.checks.push_back({hide_secrets(field("check").get<std::string>()), field("passed")});
    if (!message.is_null()) {
      attempt.checks.back().message =
          mask_secrets(message.is_string() ? message.get<std::string>() : message.dump());
    }
    return true;
  }
  if (field("metric").is_string() && field("value").is_number()) {
    attempt.metrics[hide_secrets(field("metric").get<std::string>())] = field("value");
    return true;
  }
  return false;
}

/// Python exits with 1 after any exception, a misspelt name included.
bool ends_in_python_error(std::string_view output) {
  const std::size_t last = output.rfind("Traceback (most recent call last):");
  return last == std::string_view::npos
             ? contains(output, "^\nSyntaxError: ") || contains(output, "\nIndentationError: ")
             : !contains(output.substr(last), "\nAssertionError");
}

std::pair<Verdict, std::string> verdict_of(const ProcessResult& result, const Attempt& attempt) {
  constexpr int says_infrastructure = 3;
  constexpr int shell_cannot_run = 126;
  constexpr int shell_cannot_find = 127;
  const bool has_exited = result.ending == Ending::exited;
  if (result.ending == Ending::not_started ||
      (has_exited && (result.code == says_infrastructure || result.code == shell_cannot_run ||
                      result.code == shell_cannot_find))) {
    return {Verdict::infra_fail, describe_ending(result)};
  }
  if (!has_exited || result.code > 1) {
    return {result.ending == Ending::time_limit ? Verdict::timeout : Verdict::broken,
            describe_ending(result)};
  }
  std::vector<std::string> failed;
  for (const Check& check : attempt.checks) {
    if (!check.passed) {
      failed.push_back(check.name);
    }
  }
  if (!failed.empty()) {
    return {Verdict::domain_fail, "failed " + some_of(failed, 5)};
  }
  if (result.code == 0) {
    return {Verdict::pass, ""};
  }
  if (ends_in_python_error(result.output)) {
    return {Verdict::broken, "ended in a Python exception"};
  }
  if (!attempt.checks.empty()) {
    return {Verdict::broken, "exited with status 1, though all its checks passed"};
  }
  return {Verdict::domain_fail, describe_ending(result)};
}

} // namespace

const std::vector<std::string>& verdict_names() {
  static const std::vector<std::string> names{"PASS", "DOMAIN_FAIL", "BROKEN", "TIMEOUT",
                                              "INFRA_FAIL"};
  return names;
}

const std::string& name_of(Verdict verdict) {
  return verdict_names().at(static_cast<std::size_t>(verdict));
}

Attempt attempt_of(const ProcessResult& result) {
  constexpr std::size_t most_kept = 2000;
  Attempt attempt;
  std::string rest;
  bool has_malformed_report = false;
  for (const std::string_view line : split_lines(result.output)) {
    const bool is_report = is_meant_as_report(trim(line));
    if (!is_report || !read_report(line, attempt)) {
      has_malformed_report = has_malformed_report || is_report;
      rest.append(line).push_back('\n');
    }
  }
  std::tie(attempt.verdict, attempt.reason) = verdict_of(result, attempt);
  // A malformed line may have been a failed check, so the attempt cannot pass.
  if (has_malformed_report && attempt.verdict == Verdict::pass) {
    attempt.verdict = Verdict::broken;
    attempt.reason = "printed a check or a metric that cannot be read";
  }
  if (attempt.verdict != Verdict::pass) {
    rest = mask_secrets(rest.substr(rest.size() - std::min(rest.size(), 2 * most_kept)));
    attempt.output = valid_utf8(rest.substr(rest.size() - std::min(rest.size(), most_kept)));
  }
  return attempt;
}

} // namespace assay::scenario
