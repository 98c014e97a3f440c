#include "cli/review_flags.h"
#include "cluster/merging.h"
#include "reports/mutation/formats.h"
#include "reports/mutation/json.h"
#include "support/mapped.h"

namespace assay {

namespace {

/// So that `report` and `show` find it. That needs no project, which a CI job may not have.
void keep(RunResult& result, const Invocation& invocation) {
  const fs::path folder = Project{invocation.directory()}.make_state_folder();
  Store store(folder / store_file_name, invocation.console());
  store.save_result(result);
  store.attach_witnesses(result);
}

class MergeCommand : public CliCommand {
public:
  MergeCommand()
      : CliCommand("merge", "Join the results of 'run --shard' into that of one run",
                   "assay merge shard-*.json --min-score 80") {}

  std::vector<Option> options() override {
    return review_.options({{"files", "FILE", "What each shard wrote with --json", &files_}});
  }

  ExitCode execute(Invocation& invocation) override {
    if (!fs::is_directory(invocation.directory())) {
      throw bad_input("there is no folder {}.", invocation.directory().string());
    }
    std::vector<ShardFile> shards = mapped(files_, read_shard_file);
    const Judgments judgments = shards.at(0).judgments;
    RunResult result = merge_shards(std::move(shards));
    review_.prepare(invocation, result);
    result.baseline = review_.baseline();
    keep(result, invocation);
    apply_judgments(result, judgments);
    const Review review = review_.review(result, invocation, Invocation::jobs(0));
    invocation.deliver(render_terminal(review),
                       invocation.wants_json() ? json_of_run(review) : OrderedJson());
    return exit_code_of(review, invocation.console());
  }

private:
  ReviewFlags review_;
  std::vector<std::string> files_;
};

} // namespace

const CommandMaker make_merge_command = make_command<MergeCommand>;

} // namespace assay
