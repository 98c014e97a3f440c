// What assay keeps between runs. Each write is its own transaction, so that a run which is killed
// loses nothing that it had stored.
#pragma once

#include "model/fingerprint.h"
#include "model/result.h"
#include "store/database.h"
#include "support/console.h"
#include "support/json.h"

#include <mutex>
#include <optional>

namespace assay {

constexpr const char* store_file_name = "store.sqlite";

/// Safe to use from several threads.
class Store {
public:
  /// Migrates an older store. A damaged one is set aside with a warning; one from a newer assay
  /// is left untouched, and this throws.
  Store(const fs::path& file, Console& console);

  /// The verdicts that were saved under this cache key, by mutant id. Later ones are saved under
  /// it.
  std::map<std::string, StoredVerdict> resume(const std::string& key, bool fresh);
  void save_verdict(const std::string& key, const std::string& mutant, const Verdict& verdict,
                    const DependencyFingerprint& fingerprint = {});

  void save_result(const RunResult& result);
  /// Until the next result, `last_result` throws this refusal in place of giving older figures.
  void save_refusal(const std::string& message);
  std::optional<RunResult> last_result();
  /// Nothing, where `last_result` would throw.
  std::optional<RunResult> last_result_unless_refused();

  /// Until the next result, whose tests may be others, `last_result` holds it.
  void save_trail(const std::string& mutant, const Trail& trail);

  /// Beside those of other mutants. They outlast runs.
  void save_witnesses(const std::map<std::string, Witness>& witnesses);
  /// Gives each undetected mutant its witness, unless its function has changed since the search.
  void attach_witnesses(RunResult& result);

  /// For `Cache`. A value is found only under the key that it was saved with.
  void save_cached(const std::string& name, const std::string& key, Json value);
  std::optional<Json> cached(const std::string& name, const std::string& key);

private:
  void open(const fs::path& file);
  void save_document(const std::string& name, const Json& value);
  Json document(const std::string& name);

  std::unique_ptr<Database> database_;
  std::mutex mutex_;
};

} // namespace assay
