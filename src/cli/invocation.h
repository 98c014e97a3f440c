// What every command is given: the project's folder, and where its result goes.
#pragma once

#include "cli/output_files.h"
#include "workflows/stored_run.h"

namespace assay {

class Invocation {
public:
  Invocation(fs::path directory, std::string json_target, Console& console);

  const fs::path& directory() const { return directory_; }
  Console& console() const { return console_; }
  Outputs outputs() const { return Outputs(directory_); }
  /// For stdout.
  static Style style();

  Project project() const;
  /// For 0, one for each processor.
  static unsigned jobs(std::uint64_t wanted);
  Session session(std::uint64_t wanted_jobs) const;

  /// In the last run, or else among the mutants of the code as it is now.
  FoundMutant look_up(const std::string& id, bool must_be_current) const;

  bool wants_json() const { return !json_target_.empty(); }
  const std::string& json_target() const { return json_target_; }
  /// Writes the JSON if it was asked for, and the text unless the JSON took its place on stdout.
  void deliver(std::string_view text, const OrderedJson& json) const;

private:
  fs::path directory_;
  std::string json_target_;
  Console& console_;
};

} // namespace assay
