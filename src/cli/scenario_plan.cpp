// The commands that look at a scenario without running it.
#include "reports/scenario/plan.h"

#include "cli/scenario_flags.h"
#include "support/text.h"

namespace assay {
namespace {

class ValidateCommand : public CliCommand {
public:
  ValidateCommand()
      : CliCommand("scenario validate", "Check a model and its constraints",
                   "assay scenario validate checkout.json") {}
  std::vector<Option> options() override { return flags_.options({}); }

  ExitCode execute(Invocation& invocation) override {
    const auto plan = flags_.plan(invocation, false);
    invocation.deliver(render_model(*plan, Invocation::style()), json_of_model(*plan));
    return ExitCode::done;
  }

private:
  ScenarioFlags flags_;
};

class PlanCommand : public CliCommand {
public:
  PlanCommand()
      : CliCommand("scenario plan", "Count the cases that are generated, excluded and selected",
                   "assay scenario plan checkout.json --strength 2") {}
  std::vector<Option> options() override { return flags_.options({}); }

  ExitCode execute(Invocation& invocation) override {
    const auto plan = flags_.plan(invocation);
    const std::optional<scenario::Gap> gap = plan->gap();
    invocation.deliver(render_plan(*plan, gap, Invocation::style()), json_of_plan(*plan, gap));
    return ExitCode::done;
  }

private:
  ScenarioFlags flags_;
};

class CandidatesCommand : public CliCommand {
public:
  CandidatesCommand()
      : CliCommand("scenario candidates", "Print the selected cases",
                   "assay scenario candidates checkout.json --strength 2 --limit 20") {}
  std::vector<Option> options() override {
    return flags_.options({{"--limit", "N", "Only the first N", &limit_},
                           {"--format", "FORMAT", "text, tsv, csv, json or gtest (default: text)",
                            &format_, candidate_formats()},
                           {"-o,--output", "FILE", "Write to FILE", &output_}});
  }

  ExitCode execute(Invocation& invocation) override {
    check_writable(output_);
    const auto plan = flags_.plan(invocation);
    const std::vector<scenario::Case> cases = plan->cases(limit_.value_or(SIZE_MAX));
    if (plan->selected() > cases.size()) {
      invocation.console().note(fmt::format("These are the first {} of {}.",
                                            with_commas(cases.size()),
                                            scenario::to_text(plan->selected())));
    }
    const bool goes_to_file = !output_.empty() && output_ != "-";
    const std::string text =
        render_candidates(*plan, cases, format_, goes_to_file ? Style() : Invocation::style());
    if (goes_to_file) {
      invocation.outputs().write(output_, text);
    }
    invocation.deliver(goes_to_file ? "" : text,
                       invocation.wants_json() ? json_of_candidates(*plan, cases) : OrderedJson());
    return ExitCode::done;
  }

private:
  ScenarioFlags flags_;
  std::optional<std::uint64_t> limit_;
  std::string format_ = "text";
  std::string output_;
};

} // namespace

const CommandMaker make_scenario_validate_command = make_command<ValidateCommand>;
const CommandMaker make_scenario_plan_command = make_command<PlanCommand>;
const CommandMaker make_scenario_candidates_command = make_command<CandidatesCommand>;

} // namespace assay
