#include "frameworks/case_log.h"

#include "support/text.h"

#include <algorithm>
#include <map>
#include <set>

namespace assay {
namespace {

struct Entry {
  std::string_view event;
  std::string name;
  std::string message;
};

std::vector<Entry> entries_in(std::string_view log) {
  const std::vector<std::string_view> words = split(log, '\0');
  std::vector<Entry> entries;
  for (std::size_t at = 0; at + 3 <= words.size(); at += 3) {
    entries.push_back({words[at], std::string(words[at + 1]), std::string(words[at + 2])});
  }
  return entries;
}

std::string as_words(const std::vector<std::string>& words) {
  return join(words, std::string_view("\0", 1)) + '\0';
}

} // namespace

std::string choice_to_list(const fs::path& log) {
  return as_words({"list", log});
}

std::string choice_to_run(const std::vector<std::string>& cases, const fs::path& log) {
  return cases.empty() ? as_words({"all", log}) : as_words({"some", log}) + as_words(cases);
}

std::optional<std::vector<ListedCase>>
read_logged_list(const Arguments& /*kept*/, std::string_view /*output*/, std::string_view log) {
  std::vector<ListedCase> cases;
  for (Entry& entry : entries_in(log)) {
    if (entry.event == "listed" || entry.event == "disabled") {
      cases.push_back({std::move(entry.name), entry.event == "disabled"});
    }
  }
  return cases.empty() ? std::nullopt : std::optional(cases);
}

CaseReport read_logged_report(std::string_view /*output*/, std::string_view log) {
  static const std::map<std::string_view, CaseOutcome> outcomes{{"passed", CaseOutcome::passed},
                                                                {"failed", CaseOutcome::failed},
                                                                {"skipped", CaseOutcome::skipped}};
  CaseReport report;
  for (Entry& entry : entries_in(log)) {
    report.complete = entry.event == "ended";
    report.unfinished = entry.event == "began" ? entry.name : "";
    if (outcomes.contains(entry.event)) {
      report.cases.push_back(
          {std::move(entry.name), outcomes.at(entry.event), std::move(entry.message)});
    }
  }
  return report;
}

std::optional<std::vector<ListedCase>> list_of_rehearsal(const CaseReport& rehearsal,
                                                         std::string_view log) {
  std::set<std::string> emptied;
  for (Entry& entry : entries_in(log)) {
    emptied.insert(std::move(entry.name));
  }
  std::vector<ListedCase> cases;
  for (const CaseResult& one : rehearsal.cases) {
    if (!emptied.contains(one.name)) {
      return std::nullopt;
    }
    cases.push_back({one.name});
  }
  return rehearsal.complete && !cases.empty() ? std::optional(cases) : std::nullopt;
}

} // namespace assay
