#pragma once

#include "runner/campaign.h"

namespace assay {

/// What every command is given: the project's folder, and where its result goes.
class Invocation {
public:
  Invocation(fs::path directory, std::string json_target, Console& console);

  const fs::path& directory() const { return directory_; }
  Console& console() const { return console_; }
  /// For stdout.
  static Style style();

  Project project() const;
  /// With 0 jobs, one for each processor.
  Session session(std::uint64_t jobs) const;

  /// The last run of the project, if there was one. Takes no lock.
  std::optional<RunResult> last_result() const;

  /// Writes the JSON if it was asked for, and the text unless the JSON took its place on stdout.
  void deliver(std::string_view text, const OrderedJson& json) const;

private:
  fs::path directory_;
  std::string json_target_;
  Console& console_;
};

/// Fails now, rather than after an hour's work, if `file` cannot be written.
void check_writable(const std::string& file);

/// The one mutant whose id is `id` or begins with it. Null if there is none.
const MutantResult* find_mutant(const RunResult& result, const std::string& id);

} // namespace assay
