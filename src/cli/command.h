// How a command declares itself. CLI11 stays behind this, in one file, as it is slow to compile.
#pragma once

#include "cli/invocation.h"

#include <functional>
#include <memory>
#include <variant>

namespace assay {

struct Option {
  using Target =
      std::variant<bool*, std::string*, std::vector<std::string>*, std::optional<double>*,
                   std::optional<std::string>*, std::uint64_t*, std::optional<std::uint64_t>*>;

  /// "-o,--output"; or a word without dashes, for an argument, in brackets if it is optional.
  std::string names;
  std::string value_name;
  std::string help;
  Target target;
  std::vector<std::string> choices; ///< If any, the only values allowed.
};

class CliCommand {
public:
  virtual ~CliCommand() = default;

  /// Two words for one of a family, such as "catalog add".
  virtual std::string name() const = 0;
  virtual std::string summary() const = 0;
  virtual std::string example() const = 0;
  /// Apart from `-C` and `--json`, which every command has.
  virtual std::vector<Option> options() = 0;
  /// Where the words after `--` go, for a command that runs one of the user's.
  virtual std::vector<std::string>* trailing_command() { return nullptr; }
  virtual ExitCode execute(Invocation& invocation) = 0;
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

/// Parses the arguments and executes the command that they name.
ExitCode run_command_line(int argc, char** argv, Console& console);

Option jobs_option(std::uint64_t& jobs);

/// The flags of the commands that build and run the tests.
struct CampaignFlags {
  CampaignOptions campaign;
  std::uint64_t jobs = 0;

  /// With `own` in front.
  std::vector<Option> options(std::vector<Option> own);
};

} // namespace assay
