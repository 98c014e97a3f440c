#include "store/store.h"

#include "support/packed_list.h"
#include "support/secrets.h"
#include "support/text.h"

#include <fmt/format.h>

namespace assay {

namespace embedded {
std::string_view schema_1();
} // namespace embedded

namespace {

/// The script at position N takes a store from version N to version N + 1.
std::vector<std::string_view> migrations() {
  return {embedded::schema_1()};
}

std::size_t version_of(Database& database) {
  return static_cast<std::size_t>(parse_integer(database.value("PRAGMA user_version")).value_or(0));
}

/// Through a connection that cannot write, so that a store which is refused stays as it is.
void inspect(const fs::path& file) {
  Database database(file, Database::Mode::read);
  const std::size_t version = version_of(database);
  if (version > migrations().size()) {
    throw bad_input(
        "{} was written by a newer assay: its format is version {}, and this assay reads up "
        "to {}.\nIt has been left untouched. Upgrade assay, or move the .assay folder away.",
        file.string(), version, migrations().size());
  }
  if (const std::string verdict = database.value("PRAGMA quick_check(1)"); verdict != "ok") {
    throw DamagedDatabase(verdict.substr(verdict.rfind('\n') + 1));
  }
  const bool has_tables = !database.value("SELECT name FROM sqlite_master").empty();
  const bool has_ours = database.value("SELECT count(*) FROM sqlite_master WHERE name IN "
                                       "('document', 'basis', 'verdict')") == "3";
  if (version == 0 ? has_tables : !has_ours) {
    throw DamagedDatabase("its tables are not those of a store");
  }
}

fs::path set_aside(const fs::path& file) {
  fs::path target;
  for (int number = 1; target.empty() || fs::exists(target); ++number) {
    target = fmt::format("{}.damaged-{}", file.string(), number);
  }
  for (const char* suffix : {"", "-wal", "-shm"}) {
    std::error_code ignored;
    fs::rename(file.string() + suffix, target.string() + suffix, ignored);
  }
  return target;
}

} // namespace

Store::Store(const fs::path& file, Console& console) {
  try {
    if (fs::exists(file)) {
      inspect(file);
    }
  } catch (const DamagedDatabase& damage) {
    console.warn(
        fmt::format("the store is damaged ({}). It has been set aside as {}, and a new one begins.",
                    damage.what(), set_aside(file).string()));
  }
  open(file);
}

void Store::open(const fs::path& file) {
  database_ = std::make_unique<Database>(file, Database::Mode::write);
  // With a write-ahead log a commit needs no sync, and a report can be read during a run.
  database_->run_script(
      "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON");
  for (std::size_t version = version_of(*database_); version < migrations().size(); ++version) {
    database_->run_script(fmt::format("BEGIN IMMEDIATE; {}; PRAGMA user_version = {}; COMMIT",
                                      migrations()[version], version + 1));
  }
}

std::map<std::string, StoredVerdict> Store::resume(const std::string& key, bool fresh) {
  const std::scoped_lock lock(mutex_);
  if (fresh) {
    database_->query("DELETE FROM basis WHERE hash = ?", {key});
  }
  database_->query("INSERT INTO basis (hash, last_used) VALUES (?, (SELECT 1 + "
                   "ifnull(max(last_used), 0) FROM basis)) "
                   "ON CONFLICT (hash) DO UPDATE SET last_used = excluded.last_used",
                   {key});
  // Enough for both engines on a few suites or branches.
  database_->query(
      "DELETE FROM basis WHERE id NOT IN (SELECT id FROM basis ORDER BY last_used DESC LIMIT 16)");
  std::map<std::string, StoredVerdict> verdicts;
  for (const Database::Row& row : database_->query(
           "SELECT mutant, body FROM verdict JOIN basis ON basis = id WHERE hash = ?", {key})) {
    if (const Json body = unpack(row[1]); body.is_object()) {
      verdicts[row[0]] = {body.get<Verdict>(), body.value("footing", DependencyFingerprint())};
    }
  }
  return verdicts;
}

void Store::save_verdict(const std::string& key, const std::string& mutant, const Verdict& verdict,
                         const DependencyFingerprint& fingerprint) {
  Json body = verdict;
  // The format names a dependency fingerprint "footing", and the table of cache keys "basis".
  body["footing"] = fingerprint;
  const std::scoped_lock lock(mutex_);
  database_->query("INSERT OR REPLACE INTO verdict SELECT id, ?, ?, ? FROM basis WHERE hash = ?",
                   {mutant, name_of(verdict.status), Blob{pack(body)}, key});
}

void Store::save_document(const std::string& name, const Json& value) {
  const std::scoped_lock lock(mutex_);
  database_->query("INSERT OR REPLACE INTO document VALUES (?, ?)",
                   {name, Blob{pack_with_lists(value)}});
}

Json Store::document(const std::string& name) {
  const std::scoped_lock lock(mutex_);
  return unpack(database_->value("SELECT body FROM document WHERE name = ?", {name}));
}

void Store::save_result(const RunResult& result) {
  RunResult rest = result;
  rest.mutants = std::vector<MutantResult>();
  Json stored = rest;
  stored["mutants"] = packed_list(result.mutants);
  save_document("trails", nullptr);
  save_document("result", stored);
  save_document("refusal", nullptr);
}

void Store::save_refusal(const std::string& message) {
  save_document("refusal", hide_secrets(message));
}

std::optional<RunResult> Store::last_result() {
  if (const Json refused = document("refusal"); refused.is_string()) {
    throw refusal("the last run gave no result: {}", refused.get<std::string>());
  }
  const Json stored = document("result");
  if (!stored.is_object()) {
    return std::nullopt;
  }
  auto result = stored.get<RunResult>();
  attach_witnesses(result);
  if (const Json trails = document("trails"); trails.is_object()) {
    trails.get_to(result.trails);
  }
  return result;
}

void Store::save_trail(const std::string& mutant, const Trail& trail) {
  Json all = document("trails");
  all = all.is_object() ? all : Json::object();
  all[mutant] = trail;
  save_document("trails", all);
}

std::optional<RunResult> Store::last_result_unless_refused() {
  return document("refusal").is_string() ? std::nullopt : last_result();
}

void Store::save_witnesses(const std::map<std::string, Witness>& witnesses) {
  Json all = document("witnesses");
  all = all.is_object() ? all : Json::object();
  for (const auto& [id, witness] : witnesses) {
    // A search that was less lucky does not undo a proof.
    const auto before = all.value(id, Witness());
    if (witness.search == Search::found || before.search != Search::found ||
        before.code_hash != witness.code_hash) {
      all[id] = witness;
    }
  }
  save_document("witnesses", all);
}

void Store::attach_witnesses(RunResult& result) {
  const Json all = document("witnesses");
  for (MutantResult& one : result.mutants) {
    if (all.contains(one.mutant.id) && is_undetected(one.verdict.status)) {
      const auto witness = all.at(one.mutant.id).get<Witness>();
      one.witness =
          witness.code_hash == one.mutant.code_hash ? std::optional(witness) : std::nullopt;
    }
  }
}

void Store::save_cached(const std::string& name, const std::string& key, Json value) {
  Json entry{{"key", key}};
  entry["value"] = std::move(value);
  save_document("cache/" + name, entry);
}

std::optional<Json> Store::cached(const std::string& name, const std::string& key) {
  Json entry = document("cache/" + name);
  if (!entry.is_object() || entry["key"] != key) {
    return std::nullopt;
  }
  return std::optional<Json>(std::in_place, std::move(entry["value"]));
}

} // namespace assay
