// The list of all commands, and the flags that they share.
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

} // namespace assay
