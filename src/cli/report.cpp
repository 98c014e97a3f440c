#include "cli/review_flags.h"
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
    return review_.options(
        {{"--format", "NAME", "terminal (the default) or json", &format_, {"terminal", "json"}},
         {"-o,--output", "FILE", "Write the report to FILE", &output_},
         {"--all", "", "Show the diff of every undetected mutant", &all_}});
  }

  ExitCode execute(Invocation& invocation) override {
    review_.check();
    check_writable(output_);
    const RunResult result = invocation.require_last_result();
    const bool to_file = !output_.empty() && output_ != "-";
    const OrderedJson json = json_of_run(result);
    const std::string report =
        format_ == "json"
            ? to_text(json)
            : render_run(result, {to_file ? Style() : Invocation::style(),
                                  all_ ? std::nullopt : TerminalOptions().most_survivors});
    if (to_file) {
      write_output(output_, report);
    }
    invocation.deliver(to_file ? "" : report, json);
    return review_.exit_code(result, invocation.console());
  }

private:
  ReviewFlags review_;
  std::string format_ = "terminal";
  std::string output_;
  bool all_ = false;
};

} // namespace

std::unique_ptr<CliCommand> make_report_command() {
  return std::make_unique<ReportCommand>();
}

} // namespace assay
