// How a command declares itself. CLI11 stays behind this, in one file, as it is slow to compile.
#pragma once

#include "cli/invocation.h"
#include "execution/test_listing.h"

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
  CliCommand(std::string name, std::string summary, std::string example)
      : name(std::move(name)), summary(std::move(summary)), example(std::move(example)) {}
  virtual ~CliCommand() = default;

  const std::string name; ///< Two words for one of a family, such as "catalog add".
  const std::string summary;
  const std::string example;

  /// Apart from `-C` and `--json`, which every command has.
  virtual std::vector<Option> options() { return {}; }
  /// Where the words after `--` go, for a command that runs one of the user's.
  virtual std::vector<std::string>* trailing_command() { return nullptr; }
  virtual ExitCode execute(Invocation& invocation) = 0;
};

using CommandMaker = std::unique_ptr<CliCommand> (*)();
template <typename Concrete>
std::unique_ptr<CliCommand> make_command() {
  return std::make_unique<Concrete>();
}

/// Every command. A new one is a file that defines its maker, named here, in registry.cpp and in
/// CMakeLists.txt.
extern const CommandMaker make_run_command, make_list_command, make_show_command,
    make_coverage_command, make_report_command, make_verify_command, make_inspect_command,
    make_compare_command, make_fuzz_command, make_witness_command, make_catalog_add_command,
    make_catalog_check_command, make_catalog_list_command, make_catalog_mine_command,
    make_scenario_validate_command, make_scenario_plan_command, make_scenario_candidates_command,
    make_scenario_run_command, make_scenario_report_command, make_scenario_replay_command,
    make_trace_learn_command, make_trace_check_command, make_trace_strength_command,
    make_trace_judge_command, make_judge_command, make_triage_command, make_merge_command,
    make_work_command, make_init_command, make_doctor_command, make_manual_command,
    make_complete_command;

Option jobs_option(std::uint64_t& jobs);

/// The flags of the commands that build and run the tests.
struct TestFlags {
  TestChoice tests;
  bool is_fresh = false;
  std::uint64_t jobs = 0;

  /// With `own` in front.
  std::vector<Option> options(std::vector<Option> own);
  Session session(const Invocation& invocation) const;
};

} // namespace assay
