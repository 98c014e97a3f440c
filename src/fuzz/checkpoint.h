// What each run of a campaign has given. After an interruption the campaign takes the same steps
// from its start, and finds here the results of those that it has done. So it ends as it would
// have.
#pragma once

#include "fuzz/contract.h"
#include "fuzz/ledger.h"
#include "support/console.h"
#include "support/json_lines.h"

#include <set>

namespace assay {

/// What the steps of a campaign depend on.
struct CampaignStart {
  std::string fingerprint; ///< Of the settings, the inputs, and the files that the command names.
  std::string environment; ///< A hash, since it may hold secrets.
  std::vector<LedgerEntry> ledger;
};

/// Safe to use from several threads, once it has been begun or resumed. Before that it keeps
/// nothing.
class FuzzCheckpoint {
public:
  FuzzCheckpoint() = default;
  FuzzCheckpoint(fs::path file, fs::path project)
      : file_(std::move(file)), project_(std::move(project)) {}

  /// Takes up an interrupted campaign, if the file holds one that nothing has made stale. Returns
  /// the entries that the ledger had when that began.
  std::optional<std::vector<LedgerEntry>> resume(const CampaignStart& now, Console& console);
  /// Replaces the file.
  void begin(const CampaignStart& start);

  /// How many steps of a series were done before the interruption, and whether this one was.
  std::size_t count_done(const std::string& series) const;
  bool is_done(const std::string& series, std::size_t index) const {
    return find(series, index) != nullptr;
  }
  /// The result of a step. `run` is called only if it is not done.
  Json step(const std::string& series, std::size_t index, const std::function<Json()>& run);

  /// For a failure that is about to go into the ledger, so that it does not count as an edit.
  void note_entry(const LedgerEntry& entry);
  /// For what a step has consulted, before it ends. A change to any of it makes the record stale.
  void note_reads(const std::vector<std::string>& reads);

private:
  using Step = std::pair<std::size_t, Json>;

  const Json* find(const std::string& series, std::size_t index) const;

  fs::path file_;
  fs::path project_;
  std::map<std::string, std::vector<Step>> done_; ///< Each in the order of its indices.
  std::optional<JsonLinesWriter> writer_;
  std::set<std::string> reads_;
  std::mutex reads_mutex_;
};

/// A response as the result of a step, and back. Of one that is no failure, only the answer is
/// kept.
Json stored_response(const Response& response);
Response restored_response(const Json& stored);

} // namespace assay
