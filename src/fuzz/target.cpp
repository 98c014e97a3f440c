#include "fuzz/target.h"

#include "support/disk_space.h"
#include "support/error.h"
#include "support/text.h"

#include <algorithm>
#include <cmath>

namespace assay {
namespace {

bool is_placeholder(const std::string& word) {
  return word == input_placeholder || word.ends_with(std::string("=") + input_placeholder);
}

} // namespace

FuzzSettings with_input_decided(FuzzSettings settings) {
  const bool has_placeholder = std::ranges::any_of(settings.argv, is_placeholder);
  if (settings.input.empty()) {
    settings.input = has_placeholder ? "file" : "stdin";
  }
  if (settings.input == "stdin" && has_placeholder) {
    throw bad_input(
        "the command holds {}, but its input is to go to stdin. Leave out one of the two.",
        input_placeholder);
  }
  if (settings.input != "stdin" && !has_placeholder) {
    settings.argv.emplace_back(input_placeholder);
  }
  if (std::isnan(settings.timeout) || settings.timeout <= 0 || settings.timeout > 86'400) {
    throw bad_input("the time-out must be a number of seconds above 0, and at most a day.");
  }
  if (!settings.valid.empty() && !settings.oracle.empty()) {
    throw bad_input("give one oracle: a regular expression or a command.");
  }
  return settings;
}

Target::Target(const FuzzSettings& settings, const FuzzPlace& place, std::size_t number,
               RunObserver after_run)
    : settings_(settings), place_(place), after_run_(std::move(after_run)), contract_(settings),
      overlay_(place.sandbox, place.home.empty() ? place.directory : place.home,
               place.scratch / fmt::format("job-{}", number)),
      file_(overlay_.io() / "input"), environment_(current_environment()) {
  if (!settings.valid.empty()) {
    valid_.emplace(settings.valid, Regex::Span::whole, settings.bytes);
  }
  environment_["PWD"] = place.directory;
  prepend_to(environment_, "UBSAN_OPTIONS", "halt_on_error=1");
}

const fs::path& Target::begin_run() {
  overlay_.clean();
  return overlay_.io();
}

ProcessResult Target::run_on(const std::string& input, const std::vector<std::string>& argv,
                             const Limits& limits, bool as_stdin) {
  ProcessResult result;
  const auto attempt = [&] {
    begin_run();
    write_file(file_, input);
    result = run(argv, limits, as_stdin ? file_ : "");
  };
  overlay_.executor().run_in_turn("", attempt, [] {});
  return result;
}

ProcessResult Target::run(std::vector<std::string> argv, const Limits& limits,
                          const std::string& input_file) {
  const Command command{std::move(argv), place_.directory, environment_};
  ProcessResult result =
      overlay_.run({.command = command, .limits = limits, .input_file = input_file});
  if (result.ending == Ending::not_started) {
    throw bad_input("{} {}.\nCheck the command; a program in this folder begins with './'.",
                    shell_quote(command.argv[0]), describe_ending(result));
  }
  if (result.ending == Ending::exited &&
      contains(result.output, "error while loading shared libraries")) {
    throw refusal("the program could not start:\n{}Check that it runs by itself.",
                  quote_tail(result.output, 3));
  }
  if (after_run_) {
    after_run_(result);
  }
  if (!place_.sources.empty()) { // So that a cause names the user's file, and alike on any machine.
    result.output = replace_all(result.output, (place_.sources / "").native(), "");
  }
  return result;
}

std::optional<bool> Target::is_valid(const std::string& input) {
  if (valid_) {
    return valid_->matches(input);
  }
  if (settings_.oracle.empty()) {
    return std::nullopt;
  }
  const std::string& script = place_.oracle.empty() ? settings_.oracle : place_.oracle;
  const ProcessResult result =
      run_on(input, {"/bin/sh", "-c", script}, {.seconds = 10 * settings_.timeout}, true);
  if (result.ending != Ending::exited || result.code > 1) {
    throw bad_input("the oracle {}:\n{}It must read the input from stdin, and exit with 0 for a "
                    "valid one and 1 for any other.",
                    describe_ending(result), quote_tail(result.output, 5));
  }
  return result.code == 0;
}

Response Target::respond_once(const std::string& input, double seconds) {
  std::vector<std::string> argv = settings_.argv;
  for (std::string& word : argv) {
    if (is_placeholder(word)) {
      word.replace(word.size() - 2, 2, settings_.input == "file" ? file_.native() : input);
    }
  }
  Response response =
      contract_.judge(run_on(input, argv, fuzz_limits(seconds), settings_.input == "stdin"));
  const std::optional<bool> deserves_acceptance =
      response.answer != Answer::failure ? is_valid(input) : std::nullopt;
  return deserves_acceptance ? held_to_oracle(std::move(response), *deserves_acceptance) : response;
}

/// Refuses to go on if another input fails the same way, since the input is then not the cause.
void Target::check_depends_on_input(const std::string& input, const Response& failure) {
  if (checked_causes_.insert(failure.cause).second &&
      respond_once(input.empty() ? "0" : "", settings_.timeout).cause == failure.cause) {
    throw refusal("the program cannot be fuzzed here: whatever its input, {}.\n{}"
                  "Check that it runs by itself, without the network and within the caps. If that "
                  "is how it rejects an input, say so with --reject-exit.",
                  failure.cause, quote_tail(failure.output, 5));
  }
}

Response Target::respond_to(const std::string& input) {
  Response first = respond_once(input, settings_.timeout);
  if (first.answer != Answer::failure) {
    return first;
  }
  require_space(begin_run(), 0, "what the program writes");
  // A busy machine must not make a hang of a slow run.
  Response second = respond_once(input, 2 * settings_.timeout);
  if (second.answer != Answer::failure) {
    first.is_unsteady = true;
    return first.may_be_machine ? second : first;
  }
  if (second.may_be_machine && second.cause != first.cause) { // It may be a fluke.
    first.is_unsteady = true;
    return first;
  }
  if (second.may_be_machine && second.cause != hang_cause) {
    check_depends_on_input(input, second);
  }
  return second;
}

} // namespace assay
