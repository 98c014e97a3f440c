#include "workflows/run.h"
#include "cli/review_flags.h"
#include "cli/split_flags.h"
#include "reports/mutation/formats.h"
#include "reports/mutation/json.h"

#include <algorithm>
#include <set>

namespace assay {

namespace {

class RunCommand : public CliCommand {
public:
  RunCommand()
      : CliCommand("run", "Score the tests: coverage beside the share of mutants that they detect",
                   "assay run --diff main --min-score 80 --json result.json") {}

  std::vector<Option> options() override {
    return flags_.options(review_.options(split_.options({
        {"--diff", "REF", "Score only what has changed since the merge base with REF", &diff_},
        {"--diff-file", "FILE", "Score only what this patch, which has been applied, changes",
         &diff_file_},
        {"--mutant", "ID", "Decide only this mutant, and keep the last result", &mutants_},
        {"--engine",
         "NAME",
         "fast (the default), or rebuild: one build for each mutant",
         &engine_,
         {"fast", "rebuild"}},
        {"--matrix", "", "Find every test that detects each mutant, and so what each test is worth",
         &matrix_},
        {"--no-proofs", "", "Do not try to prove survivors equivalent", &no_proofs_},
        {"--sanitize", "", "Find the survivors that the same tests would catch with sanitizers",
         &sanitizes_},
    })));
  }

  ExitCode execute(Invocation& invocation) override {
    prepare(invocation);
    Session session = flags_.session(invocation);
    const auto [result, shard, is_interrupted] =
        run_mutants(session, request_for(session, invocation));
    // An estimate that nobody asked for is compared with nothing, and passes no gate.
    const Review review =
        (is_interrupted ? ReviewFlags() : review_).review(result, invocation, session.project.jobs);
    OrderedJson json = invocation.wants_json() ? json_of_run(review) : OrderedJson();
    if (result.shard && invocation.wants_json()) {
      add_shard_data(json, shard);
    }
    invocation.deliver(render_terminal(review), json);
    return is_interrupted ? ExitCode::interrupted : exit_code_of(review, invocation.console());
  }

private:
  void prepare(const Invocation& invocation) {
    if (std::ranges::count(
            std::initializer_list{diff_.has_value(), diff_file_.has_value(), !mutants_.empty()},
            true) > 1) {
      throw bad_input("give only one of --diff, --diff-file and --mutant.");
    }
    split_.prepare();
    if (!mutants_.empty() && (split_.shard() || split_.sample())) {
      throw bad_input("--mutant cannot go with --shard, --sample or --budget.");
    }
    if (engine_ != "fast" && split_.uses_slurm()) {
      throw bad_input(
          "--executor slurm runs only the fast engine. Split this run with --shard K/N.");
    }
    review_.prepare(invocation, diff_.has_value(), diff_ || diff_file_);
    review_.check_suits(split_.sample().has_value(), split_.shard().has_value());
    if (split_.shard() && !invocation.wants_json()) {
      invocation.console().warn(
          "without --json FILE, this shard leaves nothing for 'assay merge'.");
    }
  }

  RunRequest request_for(Session& session, const Invocation& invocation) const {
    return {.tests = flags_.tests,
            .scoring = {engine_ == "fast" ? Engine::fast : Engine::rebuild, matrix_, !no_proofs_,
                        split_.cluster(session)},
            .change = {diff_, diff_file_},
            .ids = mutants_,
            .shard = split_.shard(),
            .sample = split_.sample(),
            .sanitizes = sanitizes_,
            .reference = review_.reference().value_or(diff_.value_or("")),
            .baseline = review_.baseline(),
            .required_evidence = review_.required_evidence(),
            .output = invocation.json_target(),
            .may_end_early = true};
  }

  TestFlags flags_;
  ReviewFlags review_;
  SplitFlags split_;
  std::string engine_ = "fast";
  std::optional<std::string> diff_;
  std::optional<std::string> diff_file_;
  std::vector<std::string> mutants_;
  bool matrix_ = false;
  bool no_proofs_ = false;
  bool sanitizes_ = false;
};

} // namespace

const CommandMaker make_run_command = make_command<RunCommand>;

} // namespace assay
