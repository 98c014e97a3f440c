#include "cli/review_flags.h"
#include "cli/split_flags.h"
#include "cluster/sharding.h"
#include "project/git.h"
#include "reports/json.h"
#include "runner/change_scope.h"
#include "runner/last_run.h"
#include "runner/results.h"
#include "support/text.h"
#include "support/user_files.h"

#include <algorithm>
#include <set>

namespace assay {

namespace {

class RunCommand : public CliCommand {
public:
  std::string name() const override { return "run"; }
  std::string summary() const override {
    return "Score the tests: coverage beside the share of mutants that they detect";
  }
  std::string example() const override {
    return "assay run --diff main --min-score 80 --json result.json";
  }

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
         &flags_.campaign.matrix},
        {"--no-proofs", "", "Do not try to prove survivors equivalent", &no_proofs_},
    })));
  }

  ExitCode execute(Invocation& invocation) override {
    prepare(invocation);
    Session session = invocation.session(flags_.jobs);
    flags_.campaign.executor = split_.executor(session);
    const RunResult result =
        mutants_.empty() ? run_and_store(session, invocation) : run_chosen(session);
    const Review review = review_.review(result, invocation);
    OrderedJson json = invocation.wants_json() ? json_of_run(review) : OrderedJson();
    if (result.shard && invocation.wants_json()) {
      add_shard_data(json, shard_file_);
    }
    invocation.deliver(render_terminal(review), json);
    return exit_code_of(review, invocation.console());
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

  Scoring scoring() const {
    return {engine_ == "fast" ? Engine::fast : Engine::rebuild, !no_proofs_};
  }

  /// All of these mutants, or the part that the flags ask for.
  RunResult score_part(Campaign& campaign, const std::vector<std::size_t>& mutants) {
    if (split_.shard()) {
      shard_file_ = score_shard(campaign, mutants, *split_.shard(), scoring());
      return std::move(shard_file_.result);
    }
    return split_.sample() ? score_sample(campaign, mutants, *split_.sample(), scoring())
                           : score(campaign, mutants, scoring());
  }

  RunResult run_and_store(Session& session, const Invocation& invocation) {
    const std::string reference = review_.reference().value_or(diff_.value_or(""));
    const bool is_change = diff_ || diff_file_;
    const bool is_whole = !is_change && !split_.shard() && !split_.sample();
    const fs::path output = invocation.json_target();
    auto last =
        is_whole ? result_if_unchanged(session, flags_.campaign, scoring(), output) : std::nullopt;
    if (last && last->reference == reference) {
      Invocation::complete(*last, session);
      return std::move(*last);
    }
    return Invocation::store_result(session, [&] {
      RunResult made;
      if (is_whole) {
        made = last ? std::move(*last)
                    : score_all_and_note_origin(session, flags_.campaign, scoring(), output);
      } else {
        made = is_change ? run_change(session) : run_part(session);
      }
      made.reference = reference;
      made.shard = split_.shard();
      if (made.shard) {
        shard_file_.result = made;
        shard_file_.judgments = read_judgments(session.project.root);
      }
      return made;
    });
  }

  RunResult run_part(Session& session) {
    Campaign campaign(session, flags_.campaign);
    campaign.counted_mutants(); // Refuses before the build, if it is to refuse.
    campaign.probe();
    RunResult result = score_part(campaign, campaign.all_mutants());
    if (result.chosen_from == 0) {
      refuse_if_none_compiles(result);
    }
    return result;
  }

  RunResult run_chosen(Session& session) const {
    Campaign campaign(session, flags_.campaign);
    const RunResult listing = result_of_listing(campaign);
    std::set<std::size_t> chosen;
    for (const std::string& id : mutants_) {
      const MutantResult& found = require_mutant(listing, id);
      if (found.mutant.is_ignored()) {
        throw bad_input("mutant {} is ignored ({}), so it cannot be run.", id,
                        found.mutant.ignored_because);
      }
      chosen.insert(static_cast<std::size_t>(&found - listing.mutants.data()));
    }
    campaign.probe();
    RunResult result = score(campaign, {chosen.begin(), chosen.end()}, scoring());
    result.chosen_from = campaign.counted_mutants().size();
    Invocation::complete(result, session);
    return result;
  }

  RunResult run_change(Session& session) {
    const Changes changes = read_changes(session);
    if (!may_touch_code(changes, session.inventory) && session.catalog.defects.empty()) {
      return {.engine = engine_,
              .scope = "no C or C++ code was added or altered " + changes.origin};
    }
    Campaign campaign(session, flags_.campaign);
    const ChangeScope scope = probe_change(campaign, changes, review_.required_evidence());
    if (campaign.tests().tests.empty()) {
      return {.engine = engine_, .scope = scope.description, .warnings = session.warnings};
    }
    RunResult result = score_part(campaign, scope.mutants);
    narrow_to(scope, result);
    return result;
  }

  Changes read_changes(const Session& session) const {
    if (diff_) {
      const Git git(session.project.root);
      return changes_in(git.changes_since(*diff_, session.project.state_folder() / "git"),
                        session.inventory, "since " + *diff_);
    }
    Patch patch = parse_patch(*diff_file_, read_named_file(*diff_file_));
    strip_paths(patch, session.project.root);
    for (const FilePatch& file : patch.files) {
      if (!file.is_deleted && !session.inventory.contains(file.path) &&
          (is_source_file(file.path) || is_header_file(file.path))) {
        session.console.warn(
            fmt::format("the patch changes {}, which is not in this project.", file.path));
      }
    }
    return changes_in(
        patch, session.inventory,
        "in " + (diff_file_ == "-" ? "the patch" : fs::path(*diff_file_).filename().string()));
  }

  CampaignFlags flags_;
  ReviewFlags review_;
  SplitFlags split_;
  ShardFile shard_file_;
  std::string engine_ = "fast";
  // Optional, so that an empty variable in a script is an error and not a run of everything.
  std::optional<std::string> diff_;
  std::optional<std::string> diff_file_;
  std::vector<std::string> mutants_;
  bool no_proofs_ = false;
};

} // namespace

std::unique_ptr<CliCommand> make_run_command() {
  return std::make_unique<RunCommand>();
}

} // namespace assay
