// Every command. A new one is a file with its `make_…` function, and a line in registry.cpp.
#pragma once

#include "cli/command.h"

namespace assay {

using Commands = std::vector<std::unique_ptr<CliCommand>>;

/// In the order of `--help`.
Commands all_commands();

/// Of the first word of commands such as "catalog add".
std::string summary_of_family(const std::string& family);

/// The flags that every command has.
struct CommonFlags {
  std::string directory = ".";
  std::string json_target;

  std::vector<Option> options();
};

std::unique_ptr<CliCommand> make_run_command();
std::unique_ptr<CliCommand> make_list_command();
std::unique_ptr<CliCommand> make_show_command();
std::unique_ptr<CliCommand> make_coverage_command();
std::unique_ptr<CliCommand> make_report_command();
std::unique_ptr<CliCommand> make_verify_command();
std::unique_ptr<CliCommand> make_inspect_command();
std::unique_ptr<CliCommand> make_compare_command();
std::unique_ptr<CliCommand> make_fuzz_command();
std::unique_ptr<CliCommand> make_witness_command();
std::unique_ptr<CliCommand> make_catalog_add_command();
std::unique_ptr<CliCommand> make_catalog_check_command();
std::unique_ptr<CliCommand> make_catalog_list_command();
std::unique_ptr<CliCommand> make_catalog_mine_command();
std::unique_ptr<CliCommand> make_scenario_validate_command();
std::unique_ptr<CliCommand> make_scenario_plan_command();
std::unique_ptr<CliCommand> make_scenario_candidates_command();
std::unique_ptr<CliCommand> make_scenario_run_command();
std::unique_ptr<CliCommand> make_scenario_report_command();
std::unique_ptr<CliCommand> make_scenario_replay_command();
std::unique_ptr<CliCommand> make_trace_learn_command();
std::unique_ptr<CliCommand> make_trace_check_command();
std::unique_ptr<CliCommand> make_trace_strength_command();
std::unique_ptr<CliCommand> make_trace_judge_command();
std::unique_ptr<CliCommand> make_judge_command();
std::unique_ptr<CliCommand> make_triage_command();
std::unique_ptr<CliCommand> make_merge_command();
std::unique_ptr<CliCommand> make_work_command();
std::unique_ptr<CliCommand> make_init_command();
std::unique_ptr<CliCommand> make_doctor_command();
std::unique_ptr<CliCommand> make_manual_command();
std::unique_ptr<CliCommand> make_complete_command();

} // namespace assay
