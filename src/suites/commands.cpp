#include "suites/commands.h"

#include "project/build_runner.h"
#include "support/mapped.h"
#include "support/regex.h"
#include "support/text.h"

#include <fmt/format.h>

namespace assay {
namespace {

bool needs_shell(const std::string& command) {
  const std::vector<std::string> words = split_words(command);
  return command.find_first_of("|&;<>()$`*?~\n") != std::string::npos || words.empty() ||
         contains(words[0], "=") || words[0] == "cd" || words[0] == "exec";
}

/// Takes each leading `NAME=value` into the environment, if no shell is needed then. So the program
/// shows, and can be run case by case.
std::string without_assignments(const std::string& command, Environment& variables) {
  static const Regex assignment = search_for(R"(^\s*((?!PATH=)\w+=[\w./:,=@+-]*)\s)");
  std::string rest = command;
  Environment taken;
  for (auto found = assignment.find_all(rest); !found.empty(); found = assignment.find_all(rest)) {
    const std::size_t equals = found[0].find('=');
    taken[found[0].substr(0, equals)] = found[0].substr(equals + 1);
    rest.erase(0, rest.find(found[0]) + found[0].size());
  }
  if (needs_shell(rest)) {
    return command;
  }
  variables = std::move(taken);
  return rest;
}

/// Puts a `word` of the shell in the place of each `mark`, which may stand within quotes.
std::string with_word(std::string_view script, std::string_view mark, const std::string& word) {
  std::string result;
  std::vector<std::string> quotes{""}; // The one that is open, for each level of `$(…)`.
  for (std::size_t length = 1; !script.empty(); script.remove_prefix(length)) {
    const std::string quote = quotes.back();
    if (script.starts_with(mark)) {
      result += fmt::format("{0}{1}{0}", quote, word);
      length = mark.size();
      continue;
    }
    const bool is_pair =
        quote != "'" && script.size() > 1 && (script[0] == '\\' || script.starts_with("$("));
    length = is_pair ? 2 : 1;
    const std::string token(script.substr(0, length));
    if (token == "$(") {
      quotes.emplace_back();
    } else if (token == ")" && quote.empty() && quotes.size() > 1) {
      quotes.pop_back();
    } else if (token == quote || (quote.empty() && (token == "'" || token == "\""))) {
      quotes.back() = quote.empty() ? token : "";
    }
    result += token;
  }
  return result;
}

std::string with_folders(std::string_view text, const Folders& folders) {
  return replace_all(replace_all(text, source_placeholder, folders.source.native()),
                     build_placeholder, folders.build.native());
}

std::string script_with_folders(std::string_view script, const Folders& folders) {
  return with_word(with_word(script, source_placeholder, shell_quote(folders.source.native())),
                   build_placeholder, shell_quote(folders.build.native()));
}

std::vector<std::string> argv_of(const std::string& command, const fs::path& directory,
                                 const Folders& folders) {
  if (needs_shell(command)) {
    return {"/bin/sh", "-c", script_with_folders(command, folders)};
  }
  std::vector<std::string> argv = mapped(
      split_words(command), [&](const std::string& word) { return with_folders(word, folders); });
  if (const fs::path local = directory / argv[0]; is_executable_file(local)) {
    argv[0] = local.lexically_normal();
  }
  return argv;
}

/// Of these, the one that holds the first file that the command names; or else the first.
fs::path folder_named_by(const std::string& command, const std::vector<fs::path>& candidates) {
  for (const std::string& word : split_words(command)) {
    std::error_code ignored;
    for (const fs::path& folder : candidates) {
      if (!word.starts_with('/') && fs::is_regular_file(folder / word, ignored)) {
        return folder;
      }
    }
  }
  return candidates.at(0);
}

} // namespace

Folders folders_of(const WorkCopy& copy) {
  return {copy.source(), fs::is_directory(copy.build()) ? copy.build() : copy.source()};
}

fs::path directory_for(const std::string& command, const WorkCopy& copy) {
  return folder_named_by(command, {folders_of(copy).build, copy.source()});
}

TestCommand command_of(const SuiteConfig& suite, const WorkCopy& copy) {
  const Folders folders = folders_of(copy);
  const fs::path directory =
      suite.directory.empty()
          ? directory_for(suite.command, copy)
          : (copy.source() / with_folders(suite.directory, folders)).lexically_normal();
  TestCommand command{
      .name = suite.name, .directory = directory, .environment = neutral_environment()};
  command.reads_results = suite.results != "none";
  if (command.reads_results && !suite.results.empty()) {
    command.results_file = (fs::path(command.directory) / suite.results).lexically_normal();
  }
  Environment variables;
  const std::string line = without_assignments(suite.command, variables);
  for (const auto& [name, value] : variables) {
    command.environment[name] = with_folders(value, folders);
  }
  command.argv = argv_of(line, command.directory, folders);
  return command;
}

std::vector<std::string> fuzz_argv(const FuzzSettings& settings, const fs::path& directory,
                                   const Folders& folders) {
  const bool is_marked = contains(settings.command, input_placeholder);
  if (!needs_shell(settings.command) ||
      (!is_marked && (settings.input.empty() || settings.input == "stdin"))) {
    return argv_of(settings.command, directory, folders);
  }
  const std::string script = with_word(is_marked ? settings.command : settings.command + " @@",
                                       input_placeholder, "\"$1\"");
  return {"/bin/sh", "-c", script_with_folders(script, folders), "sh", input_placeholder};
}

std::string fuzz_oracle_script(const FuzzSettings& settings, const fs::path& directory,
                               const Folders& folders) {
  if (settings.oracle.empty()) {
    return "";
  }
  const fs::path folder =
      folder_named_by(settings.oracle, {directory, folders.build, folders.source});
  // Not with 1, which would say that the input is invalid.
  return fmt::format("cd {} || exit 2\n{}", shell_quote(folder.native()),
                     script_with_folders(settings.oracle, folders));
}

} // namespace assay
