#pragma once

#include "fuzz/contract.h"
#include "process/executor.h"
#include "support/files.h"

namespace assay {

/// Where a campaign runs.
struct FuzzPlace {
  fs::path directory; ///< Of the command.
  fs::path project;   ///< What the paths in the settings are relative to.
  fs::path helper;
  fs::path scratch; ///< A folder for the campaign's own files.
  fs::path sources; ///< The root of the code that was built: the project, or its work copy.
};

/// The settings with `input` decided. Throws if the command cannot take its input that way.
FuzzSettings with_input_decided(FuzzSettings settings);

/// Runs the program on one input at a time. Each thread needs its own.
class Target {
public:
  Target(const FuzzSettings& settings, const FuzzPlace& place, std::size_t number);

  Response respond_to(const std::string& input);
  /// Without the second, longer run that makes sure of a hang.
  Response respond_once(const std::string& input, double seconds);

  /// In the target's folder and environment.
  ProcessResult run(std::vector<std::string> argv, const Limits& limits,
                    const std::string& input_file = "");

private:
  std::optional<bool> is_valid(const std::string& input);

  const FuzzSettings& settings_;
  const FuzzPlace& place_;
  Contract contract_;
  std::optional<Regex> valid_;
  fs::path file_;
  Environment environment_;
  Executor executor_;
};

} // namespace assay
