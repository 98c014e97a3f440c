// The inputs that have shown a fault. It is JSON Lines and only ever grows, so a crash can cost at
// most the line that was being written. docs/fuzz.md describes the format.
#pragma once

#include "model/fuzz_settings.h"
#include "support/files.h"
#include "support/json.h"

#include <map>
#include <mutex>

namespace assay {

struct LedgerEntry {
  std::string input;
  std::optional<std::string> shrunk;
  std::string cause;
  std::string error;
  std::uint64_t seed = 0;
  std::string target; ///< The version of the fuzzed program.
};

/// For a ledger, which is checked in: the secrets in its commands give way to their names.
FuzzSettings without_secrets(FuzzSettings settings);
/// Puts them back from the environment. Throws if one is not set.
FuzzSettings with_secrets(FuzzSettings settings);

/// Safe to use from several threads.
class Ledger {
public:
  /// Reads the file, if there is one. Throws if it is no ledger, or is from a newer assay.
  explicit Ledger(fs::path file);

  const fs::path& file() const { return file_; }
  /// In the order in which they were found. Not while others add to it.
  const std::vector<LedgerEntry>& entries() const { return entries_; }
  /// Those of the campaign that last added to it.
  const std::optional<FuzzSettings>& settings() const { return settings_; }

  /// To be written before the next entry.
  void begin(const FuzzSettings& settings);
  /// Writes those settings now if they judge inputs otherwise than the last did, so that a replay
  /// does not go by a contract that has been corrected.
  void renew_contract();
  /// It is on the disk when this returns. One that is there already is added only to give it its
  /// shrunk form.
  void add(const LedgerEntry& entry);

private:
  void read_line(const Json& line);
  /// False if there is nothing new in it.
  bool remember(const LedgerEntry& entry);
  void append(const std::string& lines);

  fs::path file_;
  std::vector<LedgerEntry> entries_;
  std::map<std::pair<std::string, std::string>, std::size_t> positions_; ///< By cause and input.
  std::optional<FuzzSettings> settings_;
  std::string unwritten_;
  bool is_contract_new_ = false;
  std::size_t size_as_read_ = 0;
  /// What the file must hold before more can be added to it, if it does not.
  std::optional<std::string> repaired_;
  std::mutex mutex_;
};

} // namespace assay
