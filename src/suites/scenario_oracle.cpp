#include "execution/timeouts.h"
#include "scenario/attempt.h"
#include "scenario/plan.h"
#include "suites/commands.h"
#include "suites/suites.h"
#include "support/text.h"

namespace assay {
namespace {

/// Each case is a test of its own, so that a mutant runs only the cases that reach it.
std::vector<TestCommand> commands_of_scenario(const SuiteConfig& suite, const SuitePlace& place) {
  constexpr std::size_t most_cases = 10'000;
  constexpr std::size_t longest_name = 120;
  scenario::Plan plan(suite.scenario, place.copy.source());
  plan.select();
  const TestCommand adapter = command_of(suite, place.copy);
  std::vector<TestCommand> commands;
  for (const scenario::Case& one : plan.cases(SIZE_MAX, most_cases)) {
    TestCommand& command = commands.emplace_back(adapter);
    command.name = fmt::format("{}/{} {}", suite.name, one.number,
                               in_brief(describe(one, plan.columns()), longest_name));
    command.input = input_of(one, plan.columns());
    command.environment = variables_of(one, plan.columns());
    command.environment["ASSAY_ATTEMPT"] = "1";
    command.environment.insert(adapter.environment.begin(), adapter.environment.end());
  }
  return commands;
}

/// An adapter that breaks only with a mutant has noticed it, as a test that crashes has.
std::optional<Objection> objection_of_adapter(const FinishedTest& test) {
  const scenario::Attempt attempt = scenario::attempt_of(test.process);
  if (attempt.verdict == scenario::Verdict::pass) {
    return std::nullopt;
  }
  return Objection{attempt.verdict == scenario::Verdict::infra_fail
                       ? TestStatus::not_started
                       : status_of_failure(test.process),
                   fmt::format("{} ({})", attempt.reason, name_of(attempt.verdict))};
}

} // namespace

const Oracle scenario_oracle{
    .name = "scenario",
    .is_for = [](const SuiteConfig& suite) { return !suite.scenario.model.empty(); },
    .commands_of = commands_of_scenario,
    .objection_to = objection_of_adapter,
    .reads_exit_status = true};

} // namespace assay
