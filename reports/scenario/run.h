// What came of a scenario's cases.
#pragma once

#include "reports/table.h"
#include "scenario/findings.h"

namespace assay {

std::string render_scenario_run(const scenario::Findings& findings, const Style& style);
OrderedJson json_of_scenario_run(const scenario::Findings& findings);
std::string render_scenario_html(const scenario::Findings& findings);

/// One row for each case, with its verdict, its values and its metrics.
Table table_of_cases(const std::vector<const scenario::CaseRun*>& runs,
                     const scenario::RunSettings& settings);

// The parts that the text and the page share.
std::string conclusion_of(const scenario::Record& record);
std::string tally_of(const scenario::Record& record);
std::string heading_of(const scenario::Group& group);
std::string replay_command(const scenario::Case& one, const scenario::RunSettings& settings);
/// "PASS, DOMAIN_FAIL, PASS"
std::string verdicts_of(const scenario::CaseRun& run);
Table table_of_leads(const scenario::Group& group, const scenario::Record& record);
Table table_of_front(const scenario::Findings& findings);

} // namespace assay
