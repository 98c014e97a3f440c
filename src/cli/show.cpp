#include "cli/command.h"
#include "reports/mutation/json.h"
#include "reports/mutation/patch.h"
#include "reports/mutation/terminal.h"
#include "reports/mutation/trail.h"
#include "workflows/follow.h"

namespace assay {

namespace {

class ShowCommand : public CliCommand {
public:
  ShowCommand()
      : CliCommand("show", "Show one mutant: its diff, its tests, and how far its difference gets",
                   "assay show b41c09e2") {}

  std::vector<Option> options() override {
    return {{"ID", "", "The mutant's id, or the start of it", &id_},
            {"--patch", "", "Print only a patch, for git apply", &patch_},
            {"--no-follow", "", "Do not build and run a survivor to follow its difference",
             &no_follow_}};
  }

  ExitCode execute(Invocation& invocation) override {
    const FoundMutant found = invocation.look_up(id_, /*must_be_current=*/patch_);
    const MutantResult& mutant = found.mutant();
    const std::optional<Trail> trail = trail_of(found, invocation);
    OrderedJson json = json_of_shown(found.result, mutant, found.is_decided);
    if (trail) {
      json["difference"] = json_of(*trail);
    }
    invocation.deliver(
        patch_ ? render_patch(mutant.mutant, texts_of(found.result))
               : render_shown(found.result, mutant, found.is_decided, Invocation::style(), trail),
        json);
    return ExitCode::done;
  }

private:
  /// All else that there is to show is in the store, so nothing that goes wrong here ends the
  /// command.
  std::optional<Trail> trail_of(const FoundMutant& found, const Invocation& invocation) const {
    if (patch_ || no_follow_ || !found.is_decided || !is_worth_following(found.mutant())) {
      return std::nullopt;
    }
    try {
      Session session = invocation.session(0);
      return follow(session, found.mutant().mutant.id, found.result.suites);
    } catch (const Error& error) {
      if (error.code() == ExitCode::interrupted) {
        throw;
      }
      invocation.console().warn(fmt::format("the difference cannot be followed: {}", error.what()));
      return std::nullopt;
    }
  }

  std::string id_;
  bool patch_ = false;
  bool no_follow_ = false;
};

} // namespace

const CommandMaker make_show_command = make_command<ShowCommand>;

} // namespace assay
