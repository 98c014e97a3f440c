// From a command as assay.toml gives it to the words and the folder that it runs with.
#pragma once

#include "model/test_command.h"
#include "project/config.h"
#include "project/work_copy.h"

namespace assay {

/// In a suite's `command` and `directory`, these stand for the folders of the work copy.
constexpr const char* source_placeholder = "@source@";
constexpr const char* build_placeholder = "@build@";

/// What those two stand for.
struct Folders {
  fs::path source;
  fs::path build;
};

/// The build folder is the root if there is none.
Folders folders_of(const WorkCopy& copy);

/// A command's paths may be meant from the build folder or from the project's root.
fs::path directory_for(const std::string& command, const WorkCopy& copy);

TestCommand command_of(const SuiteConfig& suite, const WorkCopy& copy);

/// The words that run a campaign's command in that folder. A shell gets the input as `$1`, so that
/// no input is ever read as a part of its script.
std::vector<std::string> fuzz_argv(const FuzzSettings& settings, const fs::path& directory,
                                   const Folders& folders);

/// The script that runs its oracle: in that folder too, unless it names a file that is only in one
/// of the others. Empty if it has none.
std::string fuzz_oracle_script(const FuzzSettings& settings, const fs::path& directory,
                               const Folders& folders);

} // namespace assay
