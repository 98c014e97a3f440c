#include "store/database.h"

#include <sqlite3.h>

namespace assay {

Database::Database(const fs::path& file, Mode mode)
    : file_(file), connection_(nullptr, sqlite3_close) {
  constexpr int patience_milliseconds = 10'000;
  const int flags =
      mode == Mode::read ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE;
  sqlite3* opened = nullptr;
  const int status = sqlite3_open_v2(file.c_str(), &opened, flags, nullptr);
  connection_.reset(opened);
  check(status);
  sqlite3_busy_timeout(opened, patience_milliseconds);
}

void Database::check(int status) const {
  if (status == SQLITE_OK || status == SQLITE_ROW || status == SQLITE_DONE) {
    return;
  }
  const std::string cause = sqlite3_errmsg(connection_.get());
  if (status == SQLITE_CORRUPT || status == SQLITE_NOTADB) {
    throw DamagedDatabase(cause);
  }
  const bool may_be_full = status == SQLITE_FULL || status == SQLITE_IOERR;
  throw failure("cannot use the store {}: {}{}", file_.string(), cause,
                may_be_full ? "\nIf the disk is full, free some space; the next run resumes." : "");
}

std::vector<Database::Row> Database::query(std::string_view sql,
                                           std::initializer_list<Parameter> parameters) {
  sqlite3_stmt* prepared = nullptr;
  check(sqlite3_prepare_v2(connection_.get(), sql.data(), static_cast<int>(sql.size()), &prepared,
                           nullptr));
  const std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> statement(prepared, sqlite3_finalize);
  int position = 0;
  for (const Parameter& parameter : parameters) {
    if (const auto* blob = std::get_if<Blob>(&parameter)) {
      check(sqlite3_bind_blob64(prepared, ++position, blob->bytes.data(), blob->bytes.size(),
                                nullptr));
    } else {
      const auto text = std::get<std::string_view>(parameter);
      check(sqlite3_bind_text64(prepared, ++position, text.data(), text.size(), nullptr,
                                SQLITE_UTF8));
    }
  }
  std::vector<Row> rows;
  int status = sqlite3_step(prepared);
  for (; status == SQLITE_ROW; status = sqlite3_step(prepared)) {
    Row& row = rows.emplace_back();
    for (int column = 0; column < sqlite3_column_count(prepared); ++column) {
      const auto* bytes = static_cast<const char*>(sqlite3_column_blob(prepared, column));
      row.emplace_back(bytes, bytes + sqlite3_column_bytes(prepared, column));
    }
  }
  check(status);
  return rows;
}

std::string Database::value(std::string_view sql, std::initializer_list<Parameter> parameters) {
  std::vector<Row> rows = query(sql, parameters);
  return rows.empty() ? "" : std::move(rows[0].at(0));
}

void Database::run_script(const std::string& sql) {
  check(sqlite3_exec(connection_.get(), sql.c_str(), nullptr, nullptr, nullptr));
}

} // namespace assay
