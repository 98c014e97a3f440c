#include "cli/command.h"
#include "cluster/node.h"

namespace assay {

namespace {

class WorkCommand : public CliCommand {
public:
  WorkCommand()
      : CliCommand("work", "Decide one shard on a node; 'run --executor slurm' starts this",
                   "assay work .assay/slurm/RUN/1 3") {}

  std::vector<Option> options() override {
    return {{"folder", "DIR", "The folder of the submission", &folder_},
            {"shard", "N", "The shard's number", &number_}};
  }

  ExitCode execute(Invocation& invocation) override {
    work_on_shard(fs::weakly_canonical(invocation.directory() / folder_), number_);
    return ExitCode::done;
  }

private:
  std::string folder_;
  std::uint64_t number_ = 0;
};

} // namespace

const CommandMaker make_work_command = make_command<WorkCommand>;

} // namespace assay
