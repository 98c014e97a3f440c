#include "cli/command.h"
#include "reports/mutation/json.h"
#include "reports/mutation/terminal.h"
#include "workflows/run.h"

namespace assay {

namespace {

class ListCommand : public CliCommand {
public:
  ListCommand()
      : CliCommand("list", "List the mutants, without running them",
                   "assay list --json mutants.json") {}

  std::vector<Option> options() override { return {jobs_option(jobs_)}; }

  ExitCode execute(Invocation& invocation) override {
    Session session = invocation.session(jobs_);
    const RunResult listing = list_mutants(session);
    invocation.deliver(render_listing(listing, Invocation::style()), json_of_listing(listing));
    return ExitCode::done;
  }

private:
  std::uint64_t jobs_ = 0;
};

} // namespace

const CommandMaker make_list_command = make_command<ListCommand>;

} // namespace assay
