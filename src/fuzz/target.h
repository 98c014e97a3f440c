#pragma once

#include "fuzz/contract.h"
#include "sandbox/overlay.h"
#include "support/files.h"

#include <functional>

namespace assay {

/// Where a campaign runs.
struct FuzzPlace {
  fs::path directory; ///< Of the command.
  fs::path project;   ///< What the paths in the settings are relative to.
  Sandbox sandbox;
  fs::path scratch; ///< A folder for the campaign's own files.
  fs::path sources; ///< The root of the code that was built: the project, or its work copy.
  /// The folder of which each run gets a view of its own. By default, `directory`.
  fs::path home;
  std::string oracle; ///< The script that runs the oracle here. By default, that of the settings.
};

/// The settings with `input` decided. Throws if the command cannot take its input that way.
FuzzSettings with_input_decided(FuzzSettings settings);

/// The caps of one run.
inline Limits fuzz_limits(double seconds) {
  return {.seconds = seconds,
          .memory = 2048ULL << 20,
          .output = 256 << 20,
          .disk = 512 << 20,
          .processes = 256};
}

/// Runs the program on one input at a time. Each thread needs its own.
class Target {
public:
  using RunObserver = std::function<void(const ProcessResult&)>;

  /// `after_run` is told of each run of the program or its oracle.
  Target(const FuzzSettings& settings, const FuzzPlace& place, std::size_t number,
         RunObserver after_run = {});

  /// A failure is tried a second time. Throws if it turns out to be the machine's.
  Response respond_to(const std::string& input);
  /// Without the second run.
  Response respond_once(const std::string& input, double seconds);

  /// Takes away what earlier runs wrote, and gives a folder that the next one can write in.
  const fs::path& begin_run();
  /// In the target's folder and environment.
  ProcessResult run(std::vector<std::string> argv, const Limits& limits,
                    const std::string& input_file = "");

private:
  std::optional<bool> is_valid(const std::string& input);
  ProcessResult run_on(const std::string& input, const std::vector<std::string>& argv,
                       const Limits& limits, bool as_stdin);
  void check_depends_on_input(const std::string& input, const Response& failure);

  const FuzzSettings& settings_;
  const FuzzPlace& place_;
  RunObserver after_run_;
  Contract contract_;
  std::optional<Regex> valid_;
  Overlay overlay_;
  fs::path file_;
  Environment environment_;
  std::set<std::string> checked_causes_;
};

} // namespace assay
