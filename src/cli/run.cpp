#include "analysis/score.h"
#include "cli/command.h"
#include "reports/json.h"
#include "reports/terminal.h"
#include "reports/wording.h"
#include "runner/results.h"
#include "support/text.h"

#include <cmath>
#include <set>

namespace assay {

namespace {

class RunCommand : public CliCommand {
public:
  std::string name() const override { return "run"; }
  std::string summary() const override {
    return "Score the tests: coverage beside the share of mutants that they detect";
  }
  std::string example() const override { return "assay run --min-score 80 --json result.json"; }

  std::vector<Option> options() override {
    return flags_.options({
        {"--engine",
         "NAME",
         "fast (the default), or rebuild: one build for each mutant",
         &engine_,
         {"fast", "rebuild"}},
        {"--min-score", "PERCENT", "Exit with 1 if the score is lower", &min_score_},
        {"--mutant", "ID", "Decide only this mutant, and keep the last result", &mutants_},
        {"--survivors", "N", "Show the diffs of at most N undetected mutants (default: 20)",
         &survivors_},
    });
  }

  ExitCode execute(Invocation& invocation) override {
    if (min_score_ && (std::isnan(*min_score_) || *min_score_ < 0 || *min_score_ > 100)) {
      throw bad_input("--min-score must be a percentage from 0 to 100, such as 80.");
    }
    Session session = invocation.session(flags_.jobs);
    const RunResult result = run_and_store(session);
    invocation.deliver(render_run(result, {Invocation::style(), survivors_}), json_of_run(result));
    return check_gates(figures_of(result).score, invocation.console());
  }

private:
  RunResult run_and_store(Session& session) const {
    try {
      RunResult result = run(session);
      if (mutants_.empty()) {
        session.store.save_result(result);
      }
      return result;
    } catch (const Error& error) {
      if (error.code() == ExitCode::refused) {
        session.store.save_refusal(error.what());
      }
      throw;
    }
  }

  RunResult run(Session& session) const {
    const Engine engine = engine_ == "fast" ? Engine::fast : Engine::rebuild;
    Campaign campaign(session, flags_.campaign);
    const std::vector<std::size_t> mutants =
        mutants_.empty() ? campaign.counted_mutants() : chosen_by_id(campaign);
    campaign.probe();
    RunResult result = result_of_run(campaign, engine, campaign.decide(engine, mutants));
    const Score score = figures_of(result).score;
    if (mutants_.empty() && score.total() == 0 && score.count(Status::error) == 0) {
      throw refusal("there is nothing to measure: none of the {} compiles.\n"
                    "Name more code with 'sources' in assay.toml.",
                    count_of(mutants.size(), "mutant"));
    }
    return result;
  }

  std::vector<std::size_t> chosen_by_id(const Campaign& campaign) const {
    const RunResult listing = result_of_listing(campaign);
    std::set<std::size_t> chosen;
    for (const std::string& id : mutants_) {
      const MutantResult* found = find_mutant(listing, id);
      if (found == nullptr) {
        throw bad_input("there is no mutant '{}'. 'assay list' shows the ids.", id);
      }
      if (found->mutant.is_ignored()) {
        throw bad_input("mutant {} is ignored ({}), so it cannot be run.", id,
                        found->mutant.ignored_because);
      }
      chosen.insert(static_cast<std::size_t>(found - listing.mutants.data()));
    }
    return {chosen.begin(), chosen.end()};
  }

  ExitCode check_gates(const Score& score, Console& console) const {
    if (const std::size_t errors = score.count(Status::error); errors > 0) {
      console.error(fmt::format(
          "{} could not be decided, and the score leaves them out. The next run tries them again.",
          count_of(errors, "mutant")));
      return ExitCode::failed;
    }
    // As it is printed, so that a score can be copied into the gate.
    if (min_score_ && score.ratio().rounded_percent().value_or(0) < *min_score_) {
      console.error(fmt::format("the score of {} is below --min-score {}.",
                                format_percent(score.ratio()), *min_score_));
      return ExitCode::gate_failed;
    }
    return ExitCode::done;
  }

  CampaignFlags flags_;
  std::string engine_ = "fast";
  std::optional<double> min_score_;
  std::vector<std::string> mutants_;
  std::uint64_t survivors_ = TerminalOptions().most_survivors;
};

} // namespace

std::unique_ptr<CliCommand> make_run_command() {
  return std::make_unique<RunCommand>();
}

} // namespace assay
