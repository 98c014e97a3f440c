#include "analysis/score.h"
#include "cli/review_flags.h"
#include "equivalence/judgments.h"
#include "reports/json.h"
#include "reports/terminal.h"
#include "runner/catalog_work.h"
#include "runner/proofs.h"
#include "runner/results.h"
#include "support/text.h"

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
    return flags_.options(review_.options({
        {"--engine",
         "NAME",
         "fast (the default), or rebuild: one build for each mutant",
         &engine_,
         {"fast", "rebuild"}},
        {"--no-proofs", "", "Do not try to prove survivors equivalent", &no_proofs_},
        {"--mutant", "ID", "Decide only this mutant, and keep the last result", &mutants_},
        {"--survivors", "N", "Show the diffs of at most N undetected mutants (default: 20)",
         &survivors_},
    }));
  }

  ExitCode execute(Invocation& invocation) override {
    review_.check();
    Session session = invocation.session(flags_.jobs);
    const Judgments judgments = read_judgments(session.project.root);
    RunResult result = run_and_store(session);
    apply_judgments(result, judgments);
    for (const std::string& warning : result.warnings) {
      session.warn(warning);
    }
    invocation.deliver(render_run(result, {Invocation::style(), survivors_}), json_of_run(result));
    return review_.exit_code(result, invocation.console());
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
    const Verdicts verdicts = campaign.decide(engine, mutants);
    reject_invalid_entries(campaign, verdicts);
    const bool proves = session.config().prove && !no_proofs_;
    const auto proved =
        proves ? find_equivalent(campaign, undetected_among(verdicts)) : std::set<std::size_t>();
    RunResult result = result_of_run(campaign, engine, verdicts, proved);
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
      const MutantResult* found = &require_mutant(listing, id);
      if (found->mutant.is_ignored()) {
        throw bad_input("mutant {} is ignored ({}), so it cannot be run.", id,
                        found->mutant.ignored_because);
      }
      chosen.insert(static_cast<std::size_t>(found - listing.mutants.data()));
    }
    return {chosen.begin(), chosen.end()};
  }

  CampaignFlags flags_;
  std::string engine_ = "fast";
  ReviewFlags review_;
  bool no_proofs_ = false;
  std::vector<std::string> mutants_;
  std::uint64_t survivors_ = usual_survivors;
};

} // namespace

std::unique_ptr<CliCommand> make_run_command() {
  return std::make_unique<RunCommand>();
}

} // namespace assay
