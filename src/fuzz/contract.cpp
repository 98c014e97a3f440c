#include "fuzz/contract.h"

#include "sandbox/sandbox.h"
#include "support/error.h"
#include "support/secrets.h"
#include "support/text.h"

#include <algorithm>
#include <csignal>

namespace assay {
namespace {

std::vector<Regex> compiled(std::initializer_list<const char*> patterns) {
  std::vector<Regex> all;
  for (const char* pattern : patterns) {
    all.emplace_back(pattern, Regex::Span::part, true);
  }
  return all;
}

std::string first_match(const std::vector<Regex>& patterns, std::string_view output) {
  for (const Regex& pattern : patterns) {
    if (const auto found = pattern.find(output)) {
      return valid_utf8(*found);
    }
  }
  return "";
}

/// A sanitizer's report is long, and says what matters at its head, or just before it.
std::string excerpt_of(std::string_view output, std::string_view cause) {
  constexpr std::size_t longest = 2000;
  const std::size_t report =
      std::min(output.find("ERROR: "), cause.empty() ? std::string_view::npos : output.find(cause));
  const std::size_t start = report != std::string_view::npos
                                ? output.rfind('\n', report) + 1
                                : output.size() - std::min(output.size(), longest);
  return valid_utf8(mask_secrets(output.substr(start, longest)));
}

bool may_be_machine(const ProcessResult& result) {
  constexpr int shell_cannot_run = 126;
  constexpr int cannot_find_or_load = 127;
  constexpr int shell_saw_signal = 128;
  const bool has_exited = result.ending == Ending::exited;
  const int signal = has_exited ? result.code - shell_saw_signal : result.code;
  const auto says = [&](const char* words) { return contains(result.output, words); };
  return result.hit_limit() || signal == SIGKILL || signal == SIGTERM || signal == SIGINT ||
         signal == SIGHUP ||
         (has_exited && (result.code == shell_cannot_run || result.code == cannot_find_or_load)) ||
         std::ranges::any_of(std::array{"libFuzzer: out-of-memory", "libFuzzer: timeout",
                                        "Sanitizer failed to allocate", "Shadow memory range",
                                        "Sanitizer has encountered a fatal error",
                                        "ASan runtime does not come first",
                                        // Of an interpreter without its script, and of the sandbox.
                                        "No such file", "cannot open", "Connection refused"},
                             says) ||
         tells_of_confinement(result.output);
}

} // namespace

Contract::Contract(const FuzzSettings& settings)
    : reject_exits_(settings.reject_exits),
      dying_words_(compiled({R"((?<![^\s:])[^\s:]+:\d+: .*Assertion .* failed)",
                             R"(terminate called after throwing an instance of '.*')",
                             R"(terminating due to uncaught exception of type [\w:]+)"})),
      // These leave out what differs from run to run: values, and where a stack happened to end.
      sanitizer_reports_(
          compiled({R"(^\S+:\d+:\d+: runtime error: [a-zA-Z -]*[a-z])",
                    R"(^SUMMARY: (\w+Sanitizer: (?!\d|stack-overflow).*|libFuzzer: .*))",
                    R"(ERROR: (\w+Sanitizer: (?:detected memory leaks|[\w-]+)))"})) {
  for (const std::uint64_t status : reject_exits_) {
    if (status == 0 || status > 255) {
      throw bad_input(
          "the exit status of a rejection must be from 1 to 255, and 0 means accepted.");
    }
  }
  if (!settings.reject_output.empty()) {
    reject_output_.emplace(settings.reject_output, Regex::Span::part);
  }
  if (reject_exits_.empty() &&
      (reject_output_ || !settings.valid.empty() || !settings.oracle.empty())) {
    throw bad_input("say how the program rejects an input, as with --reject-exit 1.");
  }
}

std::string Contract::diagnosis_in(const ProcessResult& result) const {
  const bool has_died = result.ending != Ending::exited ||
                        (result.code != 0 && std::ranges::count(reject_exits_, result.code) == 0);
  const std::string last_words = has_died ? first_match(dying_words_, result.output) : "";
  return last_words.empty() ? first_match(sanitizer_reports_, result.output) : last_words;
}

Response Contract::judge(const ProcessResult& result) const {
  const auto failure = [&](const std::string& cause) {
    return Response{Answer::failure, mask_secrets(cause), excerpt_of(result.output, cause),
                    may_be_machine(result)};
  };
  if (result.ending == Ending::time_limit) {
    return failure(hang_cause);
  }
  // Whatever the status: AddressSanitizer exits with 1, as many a rejection does.
  if (const std::string diagnosis = diagnosis_in(result); !diagnosis.empty()) {
    return failure(diagnosis);
  }
  if (result.succeeded()) {
    return {};
  }
  if (result.ending != Ending::exited || std::ranges::count(reject_exits_, result.code) == 0) {
    return failure("it " + describe_ending(result));
  }
  return reject_output_ && !reject_output_->matches(result.output)
             ? failure("it rejects an input without the declared output")
             : Response{Answer::rejected, "", excerpt_of(result.output, "")};
}

Response held_to_oracle(Response response, bool is_valid) {
  if (response.answer == (is_valid ? Answer::rejected : Answer::accepted)) {
    response.answer = Answer::failure;
    response.cause = is_valid ? "it rejects a valid input" : "it accepts an invalid input";
  }
  return response;
}

} // namespace assay
