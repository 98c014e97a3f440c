#include "suites/commands.h"
#include "suites/suites.h"
#include "support/secrets.h"
#include "support/text.h"
#include "support/user_files.h"
#include "trace/checking.h"

namespace assay {
namespace {

std::vector<TestCommand> commands_of_traced(const SuiteConfig& suite, const SuitePlace& place) {
  TestCommand command = command_of(suite, place.copy);
  command.oracle_data = read_named_file(place.copy.source() / suite.trace_model);
  trace::read_model({suite.trace_model, command.oracle_data}); // Fails now, if it is to fail.
  std::vector<TestCommand> commands(suite.runs, command);
  for (std::size_t run = 1; run <= commands.size() && commands.size() > 1; ++run) {
    commands[run - 1].name = fmt::format("{}/run {}", suite.name, run);
  }
  return commands;
}

/// A program may print other lines between its steps.
std::string steps_in(std::string_view output) {
  if (try_parse_json(output)) {
    return std::string(output);
  }
  std::string steps;
  for (const std::string_view line : split_lines(output)) {
    steps.append(line.starts_with('{') ? line : "").push_back('\n');
  }
  return steps;
}

std::optional<Objection> objection_of_model(const FinishedTest& test) {
  trace::Model model = trace::read_model({"the trace model", test.command.oracle_data});
  const bool is_printed = test.command.results_file.empty();
  try {
    const trace::Trace run = trace::read_trace(
        is_printed ? "output" : fs::path(test.command.results_file).filename().native(),
        is_printed ? steps_in(test.process.output) : test.results, test.folder,
        model.settings.view);
    const std::string breach =
        reason_of(check(model, trace::Classifier(model, {}).sightings_of(run)), model);
    return breach.empty() ? std::nullopt : std::optional(Objection{.what = mask_secrets(breach)});
  } catch (const Error& error) {
    if (error.code() != ExitCode::bad_input) {
      throw;
    }
    return Objection{.what = "left no trace that can be read: " +
                             mask_secrets(in_brief(error.what(), 200))};
  }
}

} // namespace

const Oracle trace_oracle{
    .name = "trace",
    .is_for = [](const SuiteConfig& suite) { return !suite.trace_model.empty(); },
    .commands_of = commands_of_traced,
    .objection_to = objection_of_model};

} // namespace assay
