#include "workflows/catalog_mining.h"

#include "project/file_roles.h"
#include "support/glob.h"
#include "support/interrupt.h"
#include "support/mapped.h"
#include "support/progress.h"
#include "support/regex.h"
#include "support/text.h"
#include "workflows/fix_reduction.h"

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

bool names_a_cve(const Commit& commit) {
  static const Regex cve = search_for(R"(CVE-\d{4}-\d+)");
  return cve.matches(commit.subject + "\n" + commit.body);
}

/// What the commit itself shows.
std::vector<std::string> evidence_in(const Commit& commit) {
  std::vector<std::string> evidence;
  if (sounds_like_a_fix(commit)) {
    evidence.emplace_back("its subject tells of a fault");
  }
  if (names_a_cve(commit)) {
    evidence.emplace_back("it names a CVE");
  }
  // A bare number in brackets is mostly that of the pull request.
  static const Regex issue = search_for(
      R"((?i)\b(fix(e[sd])?|close[sd]?|resolve[sd]?|issue|bug)\b:? *(#|\S+/issues/)?\d)");
  if (issue.matches(commit.subject + "\n" + commit.body)) {
    evidence.emplace_back("it names an issue");
  }
  if (std::ranges::any_of(commit.files, [](const std::string& file) {
        return role_of(file, "", {}) == FileRole::test;
      })) {
    evidence.emplace_back("it changes a test");
  }
  return evidence;
}

/// A new feature changes a test too, and may close an issue.
bool may_be_a_fix(const Commit& commit) {
  static const Regex fixes_issue = search_for(R"((?i)\bfix(e[sd])?\b:? *(#|\S+/issues/)\d)");
  return sounds_like_a_fix(commit) || names_a_cve(commit) || fixes_issue.matches(commit.body);
}

std::string source_of(const Commit& commit) {
  return "commit " + commit.hash.substr(0, 12);
}

void consider(const Commit& commit, const Git& git, CatalogEditor& editor, Mined& mined) {
  const auto pass_over = [&](const char* reason, const std::string& detail = "") {
    mined.passed_over.push_back({commit, reason, detail});
  };
  const UndoneFix undone = editor.undo_fix(git.changes_of(commit), {});
  const ReducedFix fix = reduce_fix(undone, editor);
  Defect defect = defect_of_fix(commit.subject, source_of(commit));
  defect.edits = fix.edits;
  defect.id = id_from(commit.subject, [&](const std::string& id) {
    return editor.is_taken(id) || std::ranges::any_of(mined.proposals, [&](const Proposal& other) {
             return other.defect.id == id;
           });
  });
  if (undone.edits.empty() && undone.obstacles.empty()) {
    pass_over("changes no code under test", fix.obstacle);
  } else if (defect.edits.empty()) {
    pass_over(fix.does_not_build ? "does not build" : "no longer applies", fix.obstacle);
  } else if (defect.edits.size() > most_edits) {
    pass_over("too large");
  } else if (const Resolution matched = resolve(defect, editor.code()); matched.problem) {
    pass_over("no longer applies", matched.problem->message);
  } else if (editor.twin_of(matched.mutant) != nullptr) {
    pass_over("in the catalog");
  } else {
    Proposal& proposal = mined.proposals.emplace_back(
        Proposal{std::move(defect), evidence_in(commit), !fix.caught_by.empty()});
    if (proposal.is_caught) {
      proposal.evidence.push_back(fmt::format("{} fails when it is undone", fix.caught_by));
    }
  }
}

} // namespace

std::vector<Commit> likely_fixes(const Git& git, std::size_t count) {
  std::multimap<std::size_t, Commit, std::greater<>> by_evidence;
  for (Commit& commit : git.history(count)) {
    if (may_be_a_fix(commit)) {
      by_evidence.emplace(evidence_in(commit).size(), commit);
    }
  }
  return mapped(by_evidence, [](const auto& entry) { return entry.second; });
}

Mined mine_catalog(Session& session, const Git& git, const std::vector<Commit>& fixes,
                   std::size_t most_proposals) {
  CatalogEditor editor(session);
  Mined mined;
  Progress progress(session.log.console,
                    fmt::format("Trying the commits that may be fixes: {}", fixes.size()),
                    fixes.size());
  for (const Commit& commit : fixes) {
    throw_if_interrupted();
    if (std::ranges::count(session.catalog.defects, source_of(commit), &Defect::source) > 0) {
      mined.passed_over.push_back({commit, "in the catalog"});
    } else if (mined.proposals.size() < most_proposals) {
      consider(commit, git, editor, mined);
    }
    progress.advance();
  }
  std::ranges::stable_sort(mined.proposals, std::greater(),
                           [](const Proposal& one) { return one.evidence.size(); });
  mined.has_run_tests = !mined.proposals.empty() && editor.has_passing_tests();
  return mined;
}

} // namespace assay
