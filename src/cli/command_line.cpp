#include "cli/command_line.h"

#include "cli/registry.h"
#include "support/mapped.h"
#include "support/text.h"
#include "support/version.h"

#include <CLI/CLI.hpp>

#include <algorithm>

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

void declare_command(CLI::App& app, CliCommand& command, const std::vector<Option>& common) {
  const auto add = [&](CLI::App& parent, const std::string& name, const std::string& summary,
                       std::size_t subcommands) {
    return parent.add_subcommand(name, summary)
        ->footer("Example: " + command.example)
        ->require_subcommand(subcommands, subcommands);
  };
  const std::string name = command.name;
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
  CLI::App& own = *add(*parent, name.substr(space + 1), command.summary, 0);
  declare_all(own, command.options());
  declare_all(own, common);
}

/// CLI11 would mix what follows `--` with a command's own arguments.
void take_trailing_command(std::vector<std::string>& words, const Commands& commands) {
  const auto dashes = std::ranges::find(words, "--");
  auto end = words.end();
  for (const auto& command : commands) {
    const std::string name = command->name;
    auto found = words.begin();
    for (const std::string_view word : split(name, ' ')) {
      found = std::find(found, dashes, word);
    }
    if (command->trailing_command() != nullptr && found != dashes && dashes != words.end()) {
      command->trailing_command()->assign(dashes + 1, words.end());
      end = dashes;
    }
  }
  words.erase(end, words.end());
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
  std::vector<std::string> known =
      mapped(chosen->get_subcommands(nullptr),
             [&](const CLI::App* command) { return command->get_name(); });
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

ExitCode run_command_line(std::vector<std::string> words, Console& console) {
  const Commands commands = all_commands();
  CommonFlags flags;
  const std::vector<Option> common = flags.options();
  if (!words.empty() && words[0] == "help") {
    words.erase(words.begin());
    words.emplace_back("--help");
  }

  CLI::App app("Mutation testing for C and C++: if this code were wrong, would the tests notice?",
               "assay");
  app.set_version_flag("--version", std::string("assay ") + assay_version());
  app.footer("Example: assay run --min-score 80");
  app.require_subcommand(1, 1);
  declare_all(app, common);
  for (const auto& command : commands) {
    declare_command(app, *command, common);
  }
  take_trailing_command(words, commands);
  std::ranges::reverse(words); // As CLI11 takes them.
  try {
    app.parse(words);
  } catch (const CLI::Success& request) {
    app.exit(request);
    return ExitCode::done;
  } catch (const CLI::ParseError& error) {
    reject(app, error);
  }
  Invocation invocation(flags.directory, flags.json_target, console);
  const std::string chosen = chosen_in(app).second;
  return (*std::ranges::find(commands, chosen, &CliCommand::name))->execute(invocation);
}

} // namespace assay
