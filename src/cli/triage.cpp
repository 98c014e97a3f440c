#include "analysis/findings.h"
#include "cli/command.h"
#include "equivalence/judgments.h"
#include "project/git.h"
#include "reports/mutation/json.h"
#include "reports/mutation/terminal.h"
#include "support/keyboard.h"
#include "support/text.h"

#include <algorithm>

namespace assay {

namespace {

/// The dialogue goes to stderr, which leaves stdout for the result.
void say(std::string_view text) {
  write_all(STDERR_FILENO, text);
}

class TriageCommand : public CliCommand {
public:
  TriageCommand()
      : CliCommand("triage", "Walk through the survivors of the last run, and judge them",
                   "assay triage") {}

  std::vector<Option> options() override {
    return {{"--author", "NAME", "Who judges (default: git's user.name)", &author_}};
  }

  ExitCode execute(Invocation& invocation) override {
    const RunResult result = require_last_result(invocation.directory(), invocation.console());
    root_ = invocation.project().root;
    author_ = trim(author_).empty() ? current_author(root_) : author_;
    std::vector<const MutantResult*> open = ranked_survivors(findings_of(result));
    std::erase_if(open, [](const MutantResult* one) {
      return one->judgment ? one->standing == Standing::holds : one->status() != Status::survived;
    });
    std::ranges::stable_partition(
        open, [](const MutantResult* one) { return one->judgment.has_value(); });
    for (std::optional<std::size_t> at = 0; at && *at < open.size();) {
      const MutantResult& one = *open[*at];
      say(fmt::format("\n{}\n{}",
                      style_.bold(fmt::format("Survivor {} of {}", *at + 1, open.size())),
                      render_shown(result, one, true, style_)));
      at = ask(one, *at);
    }
    OrderedJson json{{"schema", json_schema_version},
                     {"judged", judged_},
                     {"left", open.size() - judged_.size()}};
    invocation.deliver(open.empty() ? "No survivor is waiting for a judgment.\n"
                                    : fmt::format("Judged {} of {}.\n", judged_.size(),
                                                  count_of(open.size(), "survivor")),
                       json);
    return ExitCode::done;
  }

private:
  /// Where to go next; nothing to stop.
  std::optional<std::size_t> ask(const MutantResult& one, std::size_t at) {
    for (;;) {
      say("\n" + style_.bold("[e]quivalent  [k]illable  [s]kip  [b]ack  [q]uit") + " ");
      const char key = read_key().value_or('q');
      say(printable({&key, key == '\n' ? 0U : 1U}) + "\n");
      if (key == 'q') {
        return std::nullopt;
      }
      if (key == 'b') {
        return at - std::min<std::size_t>(at, 1);
      }
      if (key == 'k') {
        record(one, false, "A test should detect this.");
      }
      if (key == 'k' || key == 's' || key == ' ' || key == '\n' ||
          (key == 'e' && judge_equivalent(one))) {
        return at + 1;
      }
    }
  }

  bool judge_equivalent(const MutantResult& one) {
    const std::string usual =
        one.judgment && one.judgment->equivalent ? one.judgment->reason : last_reason_;
    say(usual.empty() ? "Why? " : fmt::format("Why? (Enter for \"{}\") ", printable(usual)));
    const std::optional<std::string> answer = read_line();
    const std::string reason =
        answer && trim(*answer).empty() ? usual : std::string(trim(answer.value_or("")));
    if (reason.empty()) {
      say("Nothing is recorded without a reason.\n");
      return false;
    }
    record(one, true, reason);
    last_reason_ = reason;
    return true;
  }

  /// At once, so that leaving in any way loses nothing.
  void record(const MutantResult& one, bool equivalent, const std::string& reason) {
    const Judgment judgment = judgment_of(one.mutant, equivalent, reason, author_);
    save_judgment(root_, one.mutant.id, judgment);
    judged_[one.mutant.id] = judgment.verdict();
  }

  Style style_ = Style::for_descriptor(STDERR_FILENO);
  fs::path root_;
  std::string author_;
  std::string last_reason_;
  std::map<std::string, std::string> judged_;
};

} // namespace

const CommandMaker make_triage_command = make_command<TriageCommand>;

} // namespace assay
