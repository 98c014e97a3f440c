#include "cli/command.h"
#include "reports/json.h"
#include "reports/terminal.h"
#include "runner/results.h"

namespace assay {

namespace {

class ShowCommand : public CliCommand {
public:
  std::string name() const override { return "show"; }
  std::string summary() const override {
    return "Show one mutant: its diff, its tests, and how to reproduce it";
  }
  std::string example() const override { return "assay show b41c09e2"; }

  std::vector<Option> options() override {
    return {{"ID", "", "The mutant's id, or the start of it", &id_}};
  }

  ExitCode execute(Invocation& invocation) override {
    if (const auto last = last_result_if_any(invocation); last && show(invocation, *last, true)) {
      return ExitCode::done;
    }
    Session session = invocation.session(0);
    if (!show(invocation, result_of_listing(Campaign(session, {})), false)) {
      throw bad_input("there is no mutant '{}'. 'assay list' shows the ids.", id_);
    }
    return ExitCode::done;
  }

private:
  /// After a refusal there are no verdicts, but the mutant can still be shown.
  static std::optional<RunResult> last_result_if_any(const Invocation& invocation) {
    try {
      return invocation.last_result();
    } catch (const Error& error) {
      if (error.code() != ExitCode::refused) {
        throw;
      }
      return std::nullopt;
    }
  }

  bool show(const Invocation& invocation, const RunResult& result, bool decided) const {
    const MutantResult* mutant = find_mutant(result, id_);
    if (mutant != nullptr) {
      invocation.deliver(render_shown(result, *mutant, decided, Invocation::style()),
                         json_of_shown(result, *mutant, decided));
    }
    return mutant != nullptr;
  }

  std::string id_;
};

} // namespace

std::unique_ptr<CliCommand> make_show_command() {
  return std::make_unique<ShowCommand>();
}

} // namespace assay
