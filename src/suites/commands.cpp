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

std::string with_folders(std::string_view text, const Folders& folders, bool is_script = false) {
  const auto spelled = [&](const fs::path& folder) {
    return is_script ? shell_quote(folder.native()) : folder.native();
  };
  return replace_all(replace_all(text, source_placeholder, spelled(folders.source)),
                     build_placeholder, spelled(folders.build));
}

std::vector<std::string> argv_of(const std::string& command, const fs::path& directory,
                                 const Folders& folders) {
  if (needs_shell(command)) {
    return {"/bin/sh", "-c", with_folders(command, folders, /*is_script=*/true)};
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
  std::string script = is_marked ? settings.command : settings.command + " @@";
  for (const char* mark : {"'@@'", "\"@@\"", "@@"}) {
    script = replace_all(script, mark, "\"$1\"");
  }
  return {"/bin/sh", "-c", with_folders(script, folders, /*is_script=*/true), "sh",
          input_placeholder};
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
                     with_folders(settings.oracle, folders, /*is_script=*/true));
}

} // namespace assay
