#include "cli/review_flags.h"
#include "reports/mutation/formats.h"
#include "reports/mutation/json.h"
#include "support/text.h"

#include <algorithm>

namespace assay {

namespace {

constexpr std::uint64_t fewest_bytes = 500;

class ReportCommand : public CliCommand {
public:
  ReportCommand()
      : CliCommand("report", "Report the last run again, in any format",
                   "assay report --format html -o report.html") {}

  std::vector<Option> options() override {
    std::vector<std::string> names;
    for (const Format& format : all_formats()) {
      names.emplace_back(format.name);
    }
    return review_.options(
        {{"--format", "NAME", join(names, ", ") + " (default: terminal)", &format_, names},
         {"--max-bytes", "N", "The size of a report for an agent (default: 12000)", &most_bytes_},
         {"-o,--output", "FILE", "Write the report to FILE", &output_}});
  }

  ExitCode execute(Invocation& invocation) override {
    check_writable(output_);
    if (most_bytes_ < fewest_bytes) {
      throw bad_input("--max-bytes must be at least {}.", fewest_bytes);
    }
    const RunResult result = require_last_result(invocation.directory(), invocation.console());
    review_.prepare(invocation, result);
    review_.check_suits(result.sample.has_value(), result.shard.has_value());
    // An editor's list has no end to scroll off, and an agent's is cut by its size.
    Review review =
        review_.review(result, invocation, Invocation::jobs(0),
                       format_ == "compiler" || format_ == "agent" ? SIZE_MAX : usual_survivors);
    review.most_bytes = most_bytes_;
    const bool to_file = !output_.empty() && output_ != "-";
    review.style = to_file ? Style() : review.style;
    const std::string report =
        std::ranges::find(all_formats(), format_, &Format::name)->render(review);
    if (to_file) {
      invocation.outputs().write(output_, report);
    }
    invocation.deliver(to_file ? "" : report,
                       invocation.wants_json() ? json_of_run(review) : OrderedJson());
    return exit_code_of(review, invocation.console());
  }

private:
  ReviewFlags review_;
  std::string format_ = "terminal";
  std::string output_;
  std::uint64_t most_bytes_ = usual_bytes;
};

} // namespace

const CommandMaker make_report_command = make_command<ReportCommand>;

} // namespace assay
