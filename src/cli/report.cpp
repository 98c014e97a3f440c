#include "cli/command.h"
#include "reports/json.h"
#include "reports/terminal.h"
#include "support/text.h"

namespace assay {

namespace {

class ReportCommand : public CliCommand {
public:
  std::string name() const override { return "report"; }
  std::string summary() const override { return "Report the last run again, from the store"; }
  std::string example() const override { return "assay report --format json -o result.json"; }

  std::vector<Option> options() override {
    return {{"--format", "NAME", "terminal (the default) or json", &format_, {"terminal", "json"}},
            {"-o,--output", "FILE", "Write the report to FILE", &output_},
            {"--all", "", "Show the diff of every undetected mutant", &all_}};
  }

  ExitCode execute(Invocation& invocation) override {
    check_writable(output_);
    const std::optional<RunResult> result = invocation.last_result();
    if (!result) {
      throw bad_input("there is no run to report in {}. Start with 'assay run'.",
                      fs::absolute(invocation.directory()).lexically_normal().string());
    }
    warn_if_outdated(*result, invocation);
    const bool to_file = !output_.empty() && output_ != "-";
    const OrderedJson json = json_of_run(*result);
    const std::string report =
        format_ == "json"
            ? to_text(json)
            : render_run(*result, {to_file ? Style() : Invocation::style(),
                                   all_ ? SIZE_MAX : TerminalOptions().most_survivors});
    if (to_file) {
      write_output(output_, report);
    }
    invocation.deliver(to_file ? "" : report, json);
    return ExitCode::done;
  }

private:
  static void warn_if_outdated(const RunResult& result, const Invocation& invocation) {
    std::vector<std::string> changed;
    for (const auto& [name, file] : result.files) {
      if (try_read_file(invocation.directory() / name) != file.text) {
        changed.push_back(name);
      }
    }
    if (!changed.empty()) {
      invocation.console().warn(fmt::format("changed since this run: {}.", some_of(changed, 5)));
    }
  }

  std::string format_ = "terminal";
  std::string output_;
  bool all_ = false;
};

} // namespace

std::unique_ptr<CliCommand> make_report_command() {
  return std::make_unique<ReportCommand>();
}

} // namespace assay
