#include "cli/review_flags.h"
#include "reports/json.h"
#include "reports/terminal.h"
#include "runner/comparison.h"

#include <algorithm>

namespace assay {

namespace {

class CompareCommand : public CliCommand {
public:
  std::string name() const override { return "compare"; }
  std::string summary() const override {
    return "Set suites side by side, on the same mutants from one build";
  }
  std::string example() const override { return "assay compare --tests-since main"; }

  std::vector<Option> options() override {
    return flags_.options(review_.reference_options(
        {{"[SUITE]", "", "The suites to compare (default: all of assay.toml)", &named_},
         {"--tests-since", "REF",
          "Compare the tests as they are with those at the merge base with REF", &since_},
         {"--all", "", "Show every mutant that only one suite kills", &all_},
         {"--no-proofs", "", "Do not try to prove survivors equivalent", &no_proofs_}}));
  }

  ExitCode execute(Invocation& invocation) override {
    std::vector<std::string>& suites = flags_.campaign.tests.suites;
    suites.insert(suites.end(), named_.begin(), named_.end());
    review_.prepare(invocation, since_.has_value(), false);
    Session session = invocation.session(flags_.jobs);
    const RunResult result = Invocation::store_result(session, [&] { return compare(session); });
    const Review review = review_.review(result, invocation);
    OrderedJson json{{"schema", json_schema_version},
                     {"suites", json_of_suites(result)},
                     {"together", json_of_score(result)}};
    add_gates(json, review);
    json["warnings"] = result.warnings;
    invocation.deliver(render_comparison(result, all_ ? SIZE_MAX : 5, review.style) +
                           render_goalposts(review.goalposts, review.style) + render_gates(review),
                       json);
    return exit_code_of(review, invocation.console());
  }

private:
  std::vector<std::string> suites_to_compare(const Config& config) const {
    std::vector<std::string> suites;
    for (const std::string& name : flags_.campaign.tests.suites) {
      if (std::ranges::count(suites, name) == 0) {
        suites.push_back(name);
      }
    }
    if (suites.empty()) {
      std::ranges::transform(config.suites, std::back_inserter(suites), &SuiteConfig::name);
    }
    if (suites.empty()) {
      throw bad_input(
          "there is nothing to compare: assay.toml names no suite.\nGive each a [[suite]] "
          "with a 'filter' or a 'command', or use --tests-since REF.");
    }
    return suites;
  }

  RunResult compare(Session& session) const {
    const bool proves = session.config().prove && !no_proofs_;
    if (since_) {
      const Git git(session.project.root);
      git.merge_base(*since_); // Fails now, if it is to fail.
      Campaign campaign(session, flags_.campaign);
      return compare_with_earlier_tests(campaign, git, *since_, proves);
    }
    const std::vector<std::string> suites = suites_to_compare(session.config());
    Campaign campaign(session, flags_.campaign);
    return compare_suites(campaign, suites, proves);
  }

  CampaignFlags flags_;
  ReviewFlags review_;
  std::vector<std::string> named_;
  std::optional<std::string> since_;
  bool all_ = false;
  bool no_proofs_ = false;
};

} // namespace

std::unique_ptr<CliCommand> make_compare_command() {
  return std::make_unique<CompareCommand>();
}

} // namespace assay
