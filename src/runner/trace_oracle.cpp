#include "runner/trace_oracle.h"

#include "support/text.h"
#include "trace/checking.h"

namespace assay {
namespace {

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

} // namespace

std::string breach_of_trace_model(const TestCommand& command, std::string_view output,
                                  const std::string& file, const fs::path& folder) {
  trace::Model model = trace::read_model({"the trace model", command.trace_model});
  const bool is_printed = command.results_file.empty();
  try {
    const trace::Trace run = trace::read_trace(
        is_printed ? "output" : fs::path(command.results_file).filename().native(),
        is_printed ? steps_in(output) : file, folder, model.settings.view);
    return reason_of(check(model, trace::Classifier(model, {}).sightings_of(run)), model);
  } catch (const Error& error) {
    if (error.code() != ExitCode::bad_input) {
      throw;
    }
    return "left no trace that can be read: " + in_brief(error.what(), 200);
  }
}

} // namespace assay
