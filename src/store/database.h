// SQLite, with errors as exceptions and values as bound parameters.
#pragma once

#include "support/error.h"
#include "support/files.h"

#include <memory>
#include <variant>
#include <vector>

struct sqlite3;

namespace assay {

/// The file is not a sound database.
class DamagedDatabase : public Error {
public:
  explicit DamagedDatabase(const std::string& message) : Error(ExitCode::failed, message) {}
};

struct Blob {
  std::string_view bytes;
};

class Database {
public:
  enum class Mode { read, write };
  using Parameter = std::variant<std::string_view, Blob>;
  /// Every column as its bytes, or its text for a number.
  using Row = std::vector<std::string>;

  Database(const fs::path& file, Mode mode);

  std::vector<Row> query(std::string_view sql, std::initializer_list<Parameter> parameters = {});
  /// The first column of the first row; empty if there is none.
  std::string value(std::string_view sql, std::initializer_list<Parameter> parameters = {});
  void run_script(const std::string& sql);

private:
  void check(int status) const;

  fs::path file_;
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_;
};

} // namespace assay
