#include "cli/command.h"
#include "support/text.h"
#include "support/version.h"

#include <CLI/CLI.hpp>

#include <algorithm>
#include <map>

namespace assay {
namespace {

/// CLI11 would read "-1" as the largest number.
std::string check_whole_number(const std::string& text) {
  return parse_integer(text).value_or(-1) >= 0 ? ""
                                               : fmt::format("'{}' is not a whole number", text);
}

template <typename Value>
CLI::Option* add_option(CLI::App& app, const Option& option, Value* target) {
  if constexpr (std::is_same_v<Value, bool>) {
    return app.add_flag(option.names, *target, option.help);
  } else if constexpr (std::is_same_v<Value, std::optional<std::string>>) {
    // CLI11 would take an empty text for none.
    const auto set = [target](const std::string& value) { *target = value; };
    return app.add_option_function<std::string>(option.names, set, option.help)
        ->type_name(option.value_name);
  } else {
    CLI::Option* added =
        app.add_option(option.names, *target, option.help)->type_name(option.value_name);
    if constexpr (std::is_same_v<Value, std::uint64_t> ||
                  std::is_same_v<Value, std::optional<std::uint64_t>>) {
      added->check(check_whole_number);
    }
    return added;
  }
}

void declare(CLI::App& app, Option option) {
  const bool is_optional = option.names.starts_with('-') || option.names.starts_with('[');
  std::erase_if(option.names, [](char letter) { return letter == '[' || letter == ']'; });
  CLI::Option* added =
      std::visit([&](auto* target) { return add_option(app, option, target); }, option.target);
  added->required(!is_optional);
  if (!option.choices.empty()) {
    added->check([choices = option.choices](const std::string& value) -> std::string {
      return std::ranges::find(choices, value) != choices.end()
                 ? ""
                 : fmt::format("'{}' is not one of: {}.{}", value, join(choices, ", "),
                               suggestion(value, choices));
    });
  }
}

void declare_all(CLI::App& app, const std::vector<Option>& options) {
  std::ranges::for_each(options, [&](const Option& option) { declare(app, option); });
}

using Commands = std::vector<std::unique_ptr<CliCommand>>;

/// In the order of `--help`.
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
                          make_doctor_command}) {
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

void declare_command(CLI::App& app, CliCommand& command, const std::vector<Option>& common) {
  const auto add = [&](CLI::App& parent, const std::string& name, const std::string& summary,
                       std::size_t subcommands) {
    return parent.add_subcommand(name, summary)
        ->footer("Example: " + command.example())
        ->require_subcommand(subcommands, subcommands);
  };
  const std::string name = command.name();
  const std::size_t space = name.find(' ');
  CLI::App* parent = &app;
  if (space != std::string::npos) {
    const std::string family = name.substr(0, space);
    parent = app.get_subcommands(nullptr).back();
    if (parent->get_name() != family) {
      parent = add(app, family, summary_of_family(family), 1);
      declare_all(*parent, common);
    }
  }
  CLI::App& own = *add(*parent, name.substr(space + 1), command.summary(), 0);
  declare_all(own, command.options());
  declare_all(own, common);
}

/// CLI11 would mix what follows `--` with a command's own arguments. Returns how many words it is
/// to see.
int take_trailing_command(const std::vector<std::string>& words, const Commands& commands) {
  const auto dashes = std::ranges::find(words, "--");
  auto end = words.end();
  for (const auto& command : commands) {
    const std::string name = command->name();
    auto found = words.begin();
    for (const std::string_view word : split(name, ' ')) {
      found = std::find(found, dashes, word);
    }
    if (command->trailing_command() != nullptr && found != dashes && dashes != words.end()) {
      command->trailing_command()->assign(dashes + 1, words.end());
      end = dashes;
    }
  }
  return static_cast<int>(end - words.begin());
}

/// The command that was named, however far the parse came.
std::pair<const CLI::App*, std::string> chosen_in(const CLI::App& app) {
  const CLI::App* chosen = &app;
  std::string words;
  while (!chosen->get_subcommands().empty()) {
    chosen = chosen->get_subcommands().front();
    words += (words.empty() ? "" : " ") + chosen->get_name();
  }
  return {chosen, words};
}

[[noreturn]] void reject(const CLI::App& app, const CLI::ParseError& error) {
  const auto [chosen, words] = chosen_in(app);
  const std::string help = words.empty() ? "assay --help" : "assay " + words + " --help";
  const std::vector<std::string> extra = app.remaining(true);
  std::vector<std::string> known;
  for (const CLI::App* command : chosen->get_subcommands(nullptr)) {
    known.push_back(command->get_name());
  }
  if (!known.empty() && (extra.empty() || !extra[0].starts_with('-'))) {
    const std::string cause = extra.empty() ? "no command was given."
                                            : fmt::format("there is no command '{}'.{}", extra[0],
                                                          suggestion(extra[0], known));
    throw bad_input("{}\nThe commands are: {}. '{}' describes them.", cause, join(known, ", "),
                    help);
  }
  for (const CLI::Option* option : chosen->get_options()) {
    known.push_back(option->get_name());
  }
  throw bad_input("{}{}\nSee '{}'.", error.what(), extra.empty() ? "" : suggestion(extra[0], known),
                  help);
}

} // namespace

Option jobs_option(std::uint64_t& jobs) {
  return {"-j,--jobs", "N", "Work on N things at once (default: one for each processor)", &jobs};
}

std::vector<Option> CampaignFlags::options(std::vector<Option> own) {
  own.insert(
      own.end(),
      {{"--suite", "NAME", "Use only this [[suite]] of assay.toml", &campaign.tests.suites},
       {"--allow-skipped", "GLOB", "Admit that tests of this name skip themselves",
        &campaign.allow_skipped},
       jobs_option(jobs),
       {"--fresh", "", "Reuse no stored verdict and no stored list of mutants", &campaign.fresh}});
  return own;
}

ExitCode run_command_line(int argc, char** argv, Console& console) {
  const Commands commands = all_commands();
  std::string directory = ".";
  std::string json_target;
  const std::vector common{Option{"-C", "DIR", "Work in the project in DIR", &directory},
                           Option{"--json", "FILE",
                                  "Also write the result as JSON; with -, in place of the text",
                                  &json_target}};

  CLI::App app("Mutation testing for C and C++: if this code were wrong, would the tests notice?",
               "assay");
  app.set_version_flag("--version", std::string("assay ") + assay_version());
  app.require_subcommand(1, 1);
  declare_all(app, common);
  for (const auto& command : commands) {
    declare_command(app, *command, common);
  }
  const int own_words = take_trailing_command({argv, argv + argc}, commands);
  try {
    app.parse(own_words, argv);
  } catch (const CLI::Success& request) {
    app.exit(request);
    return ExitCode::done;
  } catch (const CLI::ParseError& error) {
    reject(app, error);
  }
  Invocation invocation(directory, json_target, console);
  const std::string chosen = chosen_in(app).second;
  return (*std::ranges::find(commands, chosen, &CliCommand::name))->execute(invocation);
}

} // namespace assay
