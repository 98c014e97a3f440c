#include "cli/review_flags.h"
#include "reports/json.h"
#include "support/text.h"

#include <algorithm>

namespace assay {

namespace {

class ReportCommand : public CliCommand {
public:
  std::string name() const override { return "report"; }
  std::string summary() const override { return "Report the last run again, in any format"; }
  std::string example() const override { return "assay report --format html -o report.html"; }

  std::vector<Option> options() override {
    std::vector<std::string> names;
    for (const Format& format : all_formats()) {
      names.emplace_back(format.name);
    }
    return review_.options(
        {{"--format", "NAME", join(names, ", ") + " (default: terminal)", &format_, names},
         {"-o,--output", "FILE", "Write the report to FILE", &output_}});
  }

  ExitCode execute(Invocation& invocation) override {
    check_writable(output_);
    const RunResult result = invocation.require_last_result();
    review_.prepare(!result.scope.empty());
    // An editor's list has no end to scroll off.
    Review review =
        review_.review(result, invocation, format_ == "compiler" ? SIZE_MAX : usual_survivors);
    const bool to_file = !output_.empty() && output_ != "-";
    review.style = to_file ? Style() : review.style;
    const std::string report =
        std::ranges::find(all_formats(), format_, &Format::name)->render(review);
    if (to_file) {
      write_output(output_, report);
    }
    invocation.deliver(to_file ? "" : report,
                       invocation.wants_json() ? json_of_run(review) : OrderedJson());
    return exit_code_of(review, invocation.console());
  }

private:
  ReviewFlags review_;
  std::string format_ = "terminal";
  std::string output_;
};

} // namespace

std::unique_ptr<CliCommand> make_report_command() {
  return std::make_unique<ReportCommand>();
}

} // namespace assay
