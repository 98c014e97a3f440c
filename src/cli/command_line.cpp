#include "cli/command.h"
#include "support/text.h"

#include <CLI/CLI.hpp>

#include <algorithm>
#include <array>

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

void declare(CLI::App& app, const Option& option) {
  CLI::Option* added =
      std::visit([&](auto* target) { return add_option(app, option, target); }, option.target);
  added->required(!option.names.starts_with('-'));
  if (!option.choices.empty()) {
    added->check([choices = option.choices](const std::string& value) -> std::string {
      return std::ranges::find(choices, value) != choices.end()
                 ? ""
                 : fmt::format("'{}' is not one of: {}.{}", value, join(choices, ", "),
                               suggestion(value, choices));
    });
  }
}

[[noreturn]] void reject(const CLI::App& app, const CLI::ParseError& error) {
  const std::vector<CLI::App*> chosen = app.get_subcommands();
  const std::vector<std::string> extra = app.remaining(true);
  std::vector<std::string> known;
  for (const CLI::App* command : app.get_subcommands(nullptr)) {
    known.push_back(command->get_name());
  }
  if (chosen.empty() && (extra.empty() || !extra[0].starts_with('-'))) {
    const std::string cause = extra.empty() ? "no command was given."
                                            : fmt::format("there is no command '{}'.{}", extra[0],
                                                          suggestion(extra[0], known));
    throw bad_input("{}\nThe commands are: {}. 'assay --help' describes them.", cause,
                    join(known, ", "));
  }
  for (const CLI::Option* option :
       chosen.empty() ? app.get_options() : std::as_const(*chosen[0]).get_options()) {
    known.push_back(option->get_name());
  }
  throw bad_input("{}{}\nSee 'assay {}--help'.", error.what(),
                  extra.empty() ? "" : suggestion(extra[0], known),
                  chosen.empty() ? "" : chosen[0]->get_name() + " ");
}

} // namespace

Option jobs_option(std::uint64_t& jobs) {
  return {"-j,--jobs", "N", "Work on N things at once (default: one for each processor)", &jobs};
}

std::vector<Option> CampaignFlags::options(std::vector<Option> own) {
  own.insert(
      own.end(),
      {{"--suite", "NAME", "Use only this [[suite]] of assay.toml", &campaign.suites},
       {"--allow-skipped", "GLOB", "Admit that tests of this name skip themselves",
        &campaign.allow_skipped},
       jobs_option(jobs),
       {"--fresh", "", "Reuse no stored verdict and no stored list of mutants", &campaign.fresh}});
  return own;
}

ExitCode run_command_line(int argc, char** argv, Console& console) {
  const std::array commands{make_run_command(),      make_list_command(),   make_show_command(),
                            make_coverage_command(), make_report_command(), make_verify_command(),
                            make_init_command(),     make_doctor_command()};
  std::string directory = ".";
  std::string json_target;
  const std::array common{Option{"-C", "DIR", "Work in the project in DIR", &directory},
                          Option{"--json", "FILE",
                                 "Also write the result as JSON; with -, in place of the text",
                                 &json_target}};

  CLI::App app("Mutation testing for C and C++: if this code were wrong, would the tests notice?",
               "assay");
  app.set_version_flag("--version", "assay " ASSAY_VERSION);
  app.require_subcommand(1, 1);
  std::ranges::for_each(common, [&](const Option& option) { declare(app, option); });
  for (const auto& command : commands) {
    CLI::App& own = *app.add_subcommand(command->name(), command->summary())
                         ->footer("Example: " + command->example());
    std::ranges::for_each(command->options(), [&](const Option& option) { declare(own, option); });
    std::ranges::for_each(common, [&](const Option& option) { declare(own, option); });
  }
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    app.exit(request);
    return ExitCode::done;
  } catch (const CLI::ParseError& error) {
    reject(app, error);
  }
  Invocation invocation(directory, json_target, console);
  const std::string chosen = app.get_subcommands().at(0)->get_name();
  return (*std::ranges::find(commands, chosen, &CliCommand::name))->execute(invocation);
}

} // namespace assay
