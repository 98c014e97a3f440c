#include "cli/command.h"
#include "reports/mutation/json.h"
#include "reports/mutation/terminal.h"
#include "workflows/run.h"

namespace assay {

namespace {

class ListCommand : public CliCommand {
public:
  std::string name() const override { return "list"; }
  std::string summary() const override { return "List the mutants, without running them"; }
  std::string example() const override { return "assay list --json mutants.json"; }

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

std::unique_ptr<CliCommand> make_list_command() {
  return std::make_unique<ListCommand>();
}

} // namespace assay
