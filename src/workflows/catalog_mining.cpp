#include "workflows/catalog_mining.h"

#include "support/glob.h"
#include "support/interrupt.h"
#include "support/progress.h"
#include "support/text.h"

#include <algorithm>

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

void consider(const Commit& commit, const Git& git, CatalogEditor& editor, Mined& mined) {
  const auto pass_over = [&](const char* reason, const std::string& detail = "") {
    mined.passed_over.push_back({commit, reason, detail});
  };
  const UndoneFix undone = editor.undo_fix(git.changes_of(commit), {});
  Defect defect = defect_of_fix(commit.subject, "commit " + commit.hash.substr(0, 12));
  defect.edits = undone.edits;
  defect.id = id_from(commit.subject, [&](const std::string& id) {
    return editor.is_taken(id) || std::ranges::count(mined.proposals, id, &Defect::id) > 0;
  });
  if (defect.edits.empty()) {
    pass_over(undone.changes_code ? "no longer applies" : "changes no code under test",
              undone.obstacle);
  } else if (defect.edits.size() > most_edits) {
    pass_over("too large");
  } else if (const Resolution matched = resolve(defect, editor.code());
             !matched.problem && editor.twin_of(matched.mutant) != nullptr) {
    pass_over("in the catalog");
  } else if (const auto problem = editor.check(defect).problem) {
    pass_over(problem->kind == "invalid" ? "does not build" : "no longer applies",
              problem->message);
  } else {
    mined.proposals.push_back(std::move(defect));
  }
}

} // namespace

std::vector<Commit> likely_fixes(const Git& git, std::size_t count) {
  std::vector<Commit> fixes = git.history(count);
  std::erase_if(fixes, [](const Commit& commit) { return !sounds_like_a_fix(commit); });
  return fixes;
}

Mined mine_catalog(Session& session, const Git& git, const std::vector<Commit>& fixes,
                   std::size_t most_proposals) {
  CatalogEditor editor(session);
  Mined mined;
  Progress progress(session.log.console,
                    fmt::format("Trying the commits that sound like fixes: {}", fixes.size()),
                    fixes.size());
  for (const Commit& commit : fixes) {
    throw_if_interrupted();
    if (mined.proposals.size() < most_proposals) {
      consider(commit, git, editor, mined);
    }
    progress.advance();
  }
  return mined;
}

} // namespace assay
