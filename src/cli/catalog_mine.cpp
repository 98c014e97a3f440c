#include "cli/catalog.h"
#include "reports/mutation/json.h"
#include "support/mapped.h"
#include "support/text.h"
#include "workflows/catalog_mining.h"

#include <algorithm>

namespace assay {

namespace {

class CatalogMineCommand : public CliCommand {
public:
  CatalogMineCommand()
      : CliCommand("catalog mine",
                   "Propose entries from the fixes in git history that still apply and build",
                   "assay catalog mine --limit 10") {}

  std::vector<Option> options() override {
    return {{"--limit", "N", "Stop at N proposals (default: 20)", &limit_},
            {"--commits", "N", "Look at the last N commits (default: 1000)", &commits_},
            {"--add", "", "Add the proposals to the catalog", &add_},
            jobs_option(jobs_)};
  }

  ExitCode execute(Invocation& invocation) override {
    const Git git(invocation.project().root);
    const std::vector<Commit> fixes = likely_fixes(git, commits_);
    Session session = invocation.session(jobs_);
    const Mined mined = mine_catalog(session, git, fixes, limit_);
    if (add_ && !mined.proposals.empty()) {
      append_to_catalog(session.project.root, mapped(mined.proposals, &Proposal::defect));
    }
    deliver(mined, invocation);
    return ExitCode::done;
  }

private:
  /// The text is TOML, ready to be pasted into the catalog.
  void deliver(const Mined& mined, const Invocation& invocation) const {
    OrderedJson json{{"schema", json_schema_version},
                     {"added", add_},
                     {"defects", OrderedJson::array()},
                     {"passed_over", OrderedJson::array()}};
    std::map<std::string, std::size_t> reasons;
    for (const auto& [commit, reason, detail] : mined.passed_over) {
      ++reasons[reason];
      json["passed_over"].push_back({{"commit", commit.hash},
                                     {"subject", commit.subject},
                                     {"reason", reason},
                                     {"detail", detail}});
    }
    std::string text;
    for (const auto& [defect, evidence, is_caught] : mined.proposals) {
      json["defects"].push_back(json_of(defect));
      json["defects"].back()["proposed_because"] = evidence;
      text += on_one_line("# Proposed because " + join(evidence, "; ")) + ".\n" +
              printable(text_of(defect)) + "\n";
    }
    text += fmt::format("# {} {}.\n", count_of(mined.proposals.size(), "known defect"),
                        add_ ? std::string("added to ") + catalog_file_name
                             : "proposed; --add adds them");
    for (const auto& [reason, count] : reasons) {
      text += fmt::format("# Passed over, {}: {}\n", reason, count_of(count, "commit"));
    }
    json["unnoticed"] = nullptr;
    if (mined.has_run_tests) {
      const auto unnoticed = std::ranges::count(mined.proposals, false, &Proposal::is_caught);
      json["unnoticed"] = unnoticed;
      text += fmt::format("# {} of {} could come back unnoticed.\n", unnoticed,
                          count_of(mined.proposals.size(), "past bug"));
    }
    invocation.deliver(text, json);
  }

  std::uint64_t limit_ = 20;
  std::uint64_t commits_ = 1000;
  bool add_ = false;
  std::uint64_t jobs_ = 0;
};

} // namespace

const CommandMaker make_catalog_mine_command = make_command<CatalogMineCommand>;

} // namespace assay
