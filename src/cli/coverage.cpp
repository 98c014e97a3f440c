#include "cli/command.h"
#include "reports/mutation/json.h"
#include "reports/mutation/terminal.h"
#include "workflows/run.h"

namespace assay {

namespace {

class CoverageCommand : public CliCommand {
public:
  CoverageCommand()
      : CliCommand("coverage", "Measure line and branch coverage, without running any mutant",
                   "assay coverage --per-test --json coverage.json") {}

  std::vector<Option> options() override {
    return flags_.options(
        {{"--per-test", "", "In the JSON, give each test's lines and branches", &per_test_}});
  }

  ExitCode execute(Invocation& invocation) override {
    Session session = flags_.session(invocation);
    const RunResult result = measure_coverage(session, flags_.tests);
    invocation.deliver(render_coverage(result, Invocation::style()),
                       json_of_coverage(result, per_test_));
    return ExitCode::done;
  }

private:
  TestFlags flags_;
  bool per_test_ = false;
};

} // namespace

const CommandMaker make_coverage_command = make_command<CoverageCommand>;

} // namespace assay
