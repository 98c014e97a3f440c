#pragma once

#include "cli/outputs.h"
#include "runner/campaign.h"

namespace assay {

struct FoundMutant {
  RunResult result;
  std::size_t position = 0;
  bool is_decided = false;

  const MutantResult& mutant() const { return result.mutants[position]; }
};

/// What every command is given: the project's folder, and where its result goes.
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

  /// Stores what `run` gives as the last run, or its refusal. Returns it with the judgments.
  static RunResult store_result(Session& session, const std::function<RunResult()>& run);
  /// Gives the result what is kept apart from it, and says its warnings.
  static void complete(RunResult& result, Session& session);

  /// The last run, with the judgments as they are now. It warns of files that have changed since,
  /// and takes no lock.
  RunResult require_last_result() const;
  /// In the last run, or else among the mutants of the code as it is now.
  FoundMutant look_up(const std::string& id, bool must_be_current) const;

  bool wants_json() const { return !json_target_.empty(); }
  const std::string& json_target() const { return json_target_; }
  /// Writes the JSON if it was asked for, and the text unless the JSON took its place on stdout.
  void deliver(std::string_view text, const OrderedJson& json) const;

private:
  std::optional<RunResult> last_result() const;
  bool has_changed(const std::string& file, const RunResult& result) const;

  fs::path directory_;
  std::string json_target_;
  Console& console_;
};

/// The one mutant whose id is `id` or begins with it. Null if there is none.
const MutantResult* find_mutant(const RunResult& result, const std::string& id);
const MutantResult& require_mutant(const RunResult& result, const std::string& id);

} // namespace assay
