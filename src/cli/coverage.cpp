#include "analysis/score.h"
#include "cli/command.h"
#include "reports/json.h"
#include "reports/terminal.h"
#include "runner/results.h"

namespace assay {

namespace {

class CoverageCommand : public CliCommand {
public:
  std::string name() const override { return "coverage"; }
  std::string summary() const override {
    return "Measure line and branch coverage, without running any mutant";
  }
  std::string example() const override { return "assay coverage --per-test --json coverage.json"; }

  std::vector<Option> options() override {
    return flags_.options(
        {{"--per-test", "", "In the JSON, give each test's lines and branches", &per_test_}});
  }

  ExitCode execute(Invocation& invocation) override {
    Session session = invocation.session(flags_.jobs);
    flags_.campaign.with_catalog = false;
    Campaign campaign(session, flags_.campaign);
    campaign.probe();
    const RunResult result = result_of_probe(campaign);
    if (figures_of(result).lines.total == 0) {
      throw refusal("there is nothing to measure: the files to mutate hold no statement.\n"
                    "Name the code under test with 'sources' in assay.toml.");
    }
    invocation.deliver(render_coverage(result, Invocation::style()),
                       json_of_coverage(result, per_test_));
    return ExitCode::done;
  }

private:
  CampaignFlags flags_;
  bool per_test_ = false;
};

} // namespace

std::unique_ptr<CliCommand> make_coverage_command() {
  return std::make_unique<CoverageCommand>();
}

} // namespace assay
