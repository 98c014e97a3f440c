// How assay talks to its own code inside a test program whose framework cannot choose cases. Every
// word in both files ends in a zero byte.
//
// The choice is "list", "all" or "some", then the path of the log, then the names of some cases.
// Each entry of the log is an event, a name and a message. A listing has the events "listed" and
// "disabled". A run has "began", "passed", "failed" and "skipped", and at last "ended".
#pragma once

#include "frameworks/framework.h"

namespace assay {

std::string choice_to_list(const fs::path& log);
/// No cases means all of them.
std::string choice_to_run(const std::vector<std::string>& cases, const fs::path& log);

/// Nothing if the log names no case.
std::optional<std::vector<ListedCase>>
read_logged_list(const Arguments& kept, std::string_view output, std::string_view log);
CaseReport read_logged_report(std::string_view output, std::string_view log);

/// For a framework that lists its cases by running empty ones. Nothing unless the log shows that
/// they were.
std::optional<std::vector<ListedCase>> list_of_rehearsal(const CaseReport& rehearsal,
                                                         std::string_view log);

} // namespace assay
