#include "cli/command.h"
#include "reports/mutation/json.h"
#include "reports/mutation/patch.h"
#include "reports/mutation/terminal.h"

namespace assay {

namespace {

class ShowCommand : public CliCommand {
public:
  ShowCommand()
      : CliCommand("show", "Show one mutant: its diff, its tests, and how to reproduce it",
                   "assay show b41c09e2") {}

  std::vector<Option> options() override {
    return {{"ID", "", "The mutant's id, or the start of it", &id_},
            {"--patch", "", "Print only a patch, for git apply", &patch_}};
  }

  ExitCode execute(Invocation& invocation) override {
    const FoundMutant found = invocation.look_up(id_, /*must_be_current=*/patch_);
    invocation.deliver(
        patch_ ? render_patch(found.mutant().mutant, texts_of(found.result))
               : render_shown(found.result, found.mutant(), found.is_decided, Invocation::style()),
        json_of_shown(found.result, found.mutant(), found.is_decided));
    return ExitCode::done;
  }

private:
  std::string id_;
  bool patch_ = false;
};

} // namespace

const CommandMaker make_show_command = make_command<ShowCommand>;

} // namespace assay
