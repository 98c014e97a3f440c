#include "cli/catalog.h"
#include "project/git.h"
#include "reports/json.h"
#include "support/glob.h"
#include "support/interrupt.h"
#include "support/progress.h"
#include "support/text.h"

#include <algorithm>
#include <cctype>

namespace assay {

namespace {

/// More is a rewrite, and its reversal is no single defect.
constexpr std::size_t most_edits = 6;

bool sounds_like_a_fix(const Commit& commit) {
  static const std::vector<std::string> fixes{
      "fix",        "fixes",    "fixed",     "fixing",    "bugfix*",    "hotfix*",
      "bug",        "bugs",     "crash*",    "overflow*", "underflow*", "leak*",
      "cve",        "regress*", "segfault*", "deadlock*", "race",       "wrong*",
      "incorrect*", "corrupt*", "prevent*",  "overrun*",  "overread*",  "derefer*"};
  static const std::vector<std::string> chores{
      "typo*",         "spelling", "warning*",   "comment*", "doc",    "docs",
      "documentation", "readme",   "whitespace", "indent*",  "style",  "lint*",
      "build",         "compil*",  "cmake",      "msvc",     "format", "formatting"};
  std::string subject = to_lower(commit.subject);
  std::ranges::replace_if(
      subject, [](unsigned char c) { return std::isalnum(c) == 0 && c != '_'; }, ' ');
  const auto has_word_of = [&](const std::vector<std::string>& globs) {
    return std::ranges::any_of(
        split(subject, ' '), [&](std::string_view word) { return any_name_matches(globs, word); });
  };
  return has_word_of(fixes) && !has_word_of(chores);
}

class CatalogMineCommand : public CliCommand {
public:
  std::string name() const override { return "catalog mine"; }
  std::string summary() const override {
    return "Propose entries from the fixes in git history that still apply and build";
  }
  std::string example() const override { return "assay catalog mine --limit 10"; }

  std::vector<Option> options() override {
    return {{"--limit", "N", "Stop at N proposals (default: 20)", &limit_},
            {"--commits", "N", "Look at the last N commits (default: 1000)", &commits_},
            {"--add", "", "Add the proposals to the catalog", &add_},
            jobs_option(jobs_)};
  }

  ExitCode execute(Invocation& invocation) override {
    const Git git(invocation.project().root);
    std::vector<Commit> fixes = git.history(commits_);
    std::erase_if(fixes, [](const Commit& commit) { return !sounds_like_a_fix(commit); });
    CatalogBench bench(invocation, jobs_);
    Progress progress(invocation.console(),
                      fmt::format("Trying the commits that sound like fixes: {}", fixes.size()),
                      fixes.size());
    for (const Commit& commit : fixes) {
      throw_if_interrupted();
      if (proposals_.size() < limit_) {
        consider(commit, git, bench);
      }
      progress.advance();
    }
    if (add_ && !proposals_.empty()) {
      append_to_catalog(bench.session.project.root, proposals_);
    }
    deliver(invocation);
    return ExitCode::done;
  }

private:
  void consider(const Commit& commit, const Git& git, CatalogBench& bench) {
    const auto pass_over = [&](const char* reason, const std::string& detail = "") {
      ++reasons_[reason];
      passed_over_.push_back({{"commit", commit.hash},
                              {"subject", commit.subject},
                              {"reason", reason},
                              {"detail", detail}});
    };
    const UndoneFix undone = undo_fix(bench.campaign, bench.code, git.changes_of(commit), {});
    Defect defect = defect_of_fix(commit.subject, "commit " + commit.hash.substr(0, 12));
    defect.edits = undone.edits;
    defect.id = id_from(commit.subject, [&](const std::string& id) {
      return bench.is_taken(id) || std::ranges::count(proposals_, id, &Defect::id) > 0;
    });
    if (defect.edits.empty()) {
      pass_over(undone.changes_code ? "no longer applies" : "changes no code under test",
                undone.obstacle);
    } else if (defect.edits.size() > most_edits) {
      pass_over("too large");
    } else if (const Resolution matched = resolve(defect, bench.code);
               !matched.problem && bench.twin_of(matched.mutant) != nullptr) {
      pass_over("in the catalog");
    } else if (const auto problem = check_entry(bench.campaign, bench.code, defect).problem) {
      pass_over(problem->kind == "invalid" ? "does not build" : "no longer applies",
                problem->message);
    } else {
      proposals_.push_back(std::move(defect));
    }
  }

  /// The text is TOML, ready to be pasted into the catalog.
  void deliver(const Invocation& invocation) const {
    OrderedJson json{{"schema", json_schema_version},
                     {"added", add_},
                     {"defects", OrderedJson::array()},
                     {"passed_over", passed_over_}};
    std::string text;
    for (const Defect& defect : proposals_) {
      json["defects"].push_back(json_of(defect));
      text += printable(text_of(defect)) + "\n";
    }
    text += fmt::format("# {} {}.\n", count_of(proposals_.size(), "known defect"),
                        add_ ? std::string("added to ") + catalog_file_name
                             : "proposed; --add adds them");
    for (const auto& [reason, count] : reasons_) {
      text += fmt::format("# Passed over, {}: {}\n", reason, count_of(count, "commit"));
    }
    invocation.deliver(text, json);
  }

  std::uint64_t limit_ = 20;
  std::uint64_t commits_ = 1000;
  bool add_ = false;
  std::uint64_t jobs_ = 0;
  std::vector<Defect> proposals_;
  OrderedJson passed_over_ = OrderedJson::array();
  std::map<std::string, std::size_t> reasons_;
};

} // namespace

std::unique_ptr<CliCommand> make_catalog_mine_command() {
  return std::make_unique<CatalogMineCommand>();
}

} // namespace assay
