#include "workflows/compare.h"
#include "cli/review_flags.h"
#include "reports/mutation/json.h"
#include "reports/mutation/terminal.h"

namespace assay {

namespace {

class CompareCommand : public CliCommand {
public:
  CompareCommand()
      : CliCommand("compare", "Set suites side by side, on the same mutants from one build",
                   "assay compare --tests-since main") {}

  std::vector<Option> options() override {
    return flags_.options(review_.reference_options(
        {{"[SUITE]", "", "The suites to compare (default: all of assay.toml)", &named_},
         {"--tests-since", "REF",
          "Compare the tests as they are with those at the merge base with REF", &since_},
         {"--all", "", "Show every mutant that only one suite kills", &all_},
         {"--no-proofs", "", "Do not try to prove survivors equivalent", &no_proofs_}}));
  }

  ExitCode execute(Invocation& invocation) override {
    std::vector<std::string>& suites = flags_.tests.suites;
    suites.insert(suites.end(), named_.begin(), named_.end());
    review_.prepare(invocation, since_.has_value(), false);
    Session session = flags_.session(invocation);
    const Scoring scoring{.proves = !no_proofs_};
    const RunResult result = store_result(session, [&] {
      return since_ ? compare_with_base_tests(session, flags_.tests, *since_, scoring)
                    : compare_suites(session, flags_.tests, scoring);
    });
    const Review review = review_.review(result, invocation, session.project.jobs);
    OrderedJson json{{"schema", json_schema_version},
                     {"suites", json_of_suites(result)},
                     {"together", json_of_score(result)}};
    add_gates(json, review);
    json["warnings"] = result.warnings;
    invocation.deliver(render_comparison(result, all_ ? SIZE_MAX : 5, review.style) +
                           render_scoring_changes(review.scoring_changes, review.style) +
                           render_gates(review),
                       json);
    return exit_code_of(review, invocation.console());
  }

private:
  TestFlags flags_;
  ReviewFlags review_;
  std::vector<std::string> named_;
  std::optional<std::string> since_;
  bool all_ = false;
  bool no_proofs_ = false;
};

} // namespace

const CommandMaker make_compare_command = make_command<CompareCommand>;

} // namespace assay
