#include "cli/registry.h"

#include <map>

namespace assay {

Commands all_commands() {
  Commands commands;
  for (const auto make : {make_run_command,
                          make_list_command,
                          make_show_command,
                          make_coverage_command,
                          make_report_command,
                          make_verify_command,
                          make_inspect_command,
                          make_compare_command,
                          make_witness_command,
                          make_fuzz_command,
                          make_scenario_validate_command,
                          make_scenario_plan_command,
                          make_scenario_candidates_command,
                          make_scenario_run_command,
                          make_scenario_report_command,
                          make_scenario_replay_command,
                          make_trace_learn_command,
                          make_trace_check_command,
                          make_trace_strength_command,
                          make_trace_judge_command,
                          make_catalog_add_command,
                          make_catalog_check_command,
                          make_catalog_list_command,
                          make_catalog_mine_command,
                          make_judge_command,
                          make_triage_command,
                          make_merge_command,
                          make_work_command,
                          make_init_command,
                          make_doctor_command,
                          make_manual_command,
                          make_complete_command}) {
    commands.push_back(make());
  }
  return commands;
}

std::string summary_of_family(const std::string& family) {
  const std::map<std::string, std::string> summaries{
      {"catalog", "Keep known defects as mutants"},
      {"scenario", "Model combinations and histories, and run their cases"},
      {"trace", "Judge runs by the states that they must pass through"}};
  return summaries.at(family);
}

std::vector<Option> CommonFlags::options() {
  return {{"-C", "DIR", "Work in the project in DIR", &directory},
          {"--json", "FILE", "Also write the result as JSON; with -, in place of the text",
           &json_target}};
}

} // namespace assay
