#include "cli/command.h"
#include "cluster/switch_job.h"
#include "workflows/builds.h"
#include "workflows/proof_job.h"

namespace assay {

namespace {

class WorkCommand : public CliCommand {
public:
  WorkCommand()
      : CliCommand("work", "Decide one shard on a node; 'run --executor slurm' starts this",
                   "assay work .assay/slurm/RUN/1-switches/1 3") {}

  std::vector<Option> options() override {
    return {{"folder", "DIR", "The folder of the submission", &folder_},
            {"shard", "N", "The shard's number", &number_}};
  }

  ExitCode execute(Invocation& invocation) override {
    const Node node(fs::weakly_canonical(invocation.directory() / folder_), number_,
                    invocation.console());
    switch (node.job.kind) {
    case JobKind::switches:
      work_on_switches(node);
      break;
    case JobKind::builds:
      work_on_builds(node);
      break;
    case JobKind::proofs:
      work_on_proofs(node);
      break;
    }
    return ExitCode::done;
  }

private:
  std::string folder_;
  std::uint64_t number_ = 0;
};

} // namespace

const CommandMaker make_work_command = make_command<WorkCommand>;

} // namespace assay
