#include "cli/command.h"
#include "equivalence/judgments.h"
#include "project/git.h"
#include "reports/mutation/json.h"
#include "reports/mutation/terminal.h"
#include "support/text.h"

#include <algorithm>

namespace assay {

namespace {

class JudgeCommand : public CliCommand {
public:
  JudgeCommand()
      : CliCommand(
            "judge", "Record whether a surviving mutant is equivalent, and why",
            "assay judge b41c09e2 --equivalent --reason 'Only the size of a cache changes.'") {}

  std::vector<Option> options() override {
    return {{"ID", "", "The mutant's id, or the start of it", &id_},
            {"--equivalent", "", "No test could tell it from the original", &equivalent_},
            {"--killable", "", "A test could detect it, and should", &killable_},
            {"--reason", "TEXT", "Why that is so", &reason_},
            {"--author", "NAME", "Who says so (default: git's user.name)", &author_},
            {"--withdraw", "", "Remove the judgment of this mutant", &withdraw_}};
  }

  ExitCode execute(Invocation& invocation) override {
    if (std::ranges::count(std::initializer_list{equivalent_, killable_, withdraw_}, true) != 1) {
      throw bad_input("give one of --equivalent, --killable and --withdraw.");
    }
    if (!withdraw_ && trim(reason_).empty()) {
      throw bad_input("a judgment needs --reason, so that the next reader can check it.");
    }
    withdraw_ ? withdraw(invocation) : judge(invocation);
    return ExitCode::done;
  }

private:
  void judge(const Invocation& invocation) const {
    const FoundMutant found = invocation.look_up(id_, /*must_be_current=*/true);
    const MutantResult& one = found.mutant();
    if (one.mutant.is_ignored()) {
      throw bad_input("mutant {} is ignored ({}), so it needs no judgment.", one.mutant.id,
                      one.mutant.ignored_because);
    }
    if (equivalent_ && found.is_decided && is_detected(one.verdict.status)) {
      throw bad_input("mutant {} is not equivalent: {} detected it in the last run.", one.mutant.id,
                      join(one.verdict.killed_by, ", "));
    }
    const fs::path root = invocation.project().root;
    const Judgment judgment = judgment_of(one.mutant, equivalent_, trim(reason_),
                                          trim(author_).empty() ? current_author(root) : author_);
    save_judgment(root, one.mutant.id, judgment);
    OrderedJson json{{"schema", json_schema_version}, {"id", one.mutant.id}};
    json.update(json_of(judgment));
    invocation.deliver(fmt::format("{}\nJudged {}, in {}.\n",
                                   render_heading(one.mutant, Invocation::style()),
                                   judgment.verdict(), judgments_file_name),
                       json);
  }

  /// From the file alone, since the mutant may be gone.
  void withdraw(const Invocation& invocation) const {
    const fs::path root = invocation.project().root;
    const Judgments judgments = read_judgments(root);
    std::vector<std::string> ids;
    for (const auto& [id, judgment] : judgments) {
      if (judgments.contains(id_) ? id == id_ : !id_.empty() && id.starts_with(id_)) {
        ids.push_back(id);
      }
    }
    if (ids.size() != 1) {
      throw bad_input("{} has {} of '{}'. Give the whole id, as it stands there.",
                      judgments_file_name, count_of(ids.size(), "judgment"), id_);
    }
    save_judgment(root, ids[0], std::nullopt);
    invocation.deliver(fmt::format("The judgment of {} is withdrawn.\n", printable(ids[0])),
                       {{"schema", json_schema_version}, {"id", ids[0]}, {"verdict", nullptr}});
  }

  std::string id_;
  bool equivalent_ = false;
  bool killable_ = false;
  bool withdraw_ = false;
  std::string reason_;
  std::string author_;
};

} // namespace

const CommandMaker make_judge_command = make_command<JudgeCommand>;

} // namespace assay
