// Files of JSON Lines that grow while a command runs, so that a crash costs at most their last
// line.
#pragma once

#include "support/descriptor.h"
#include "support/files.h"
#include "support/json.h"

#include <functional>
#include <mutex>

namespace assay {

struct JsonLinesFormat {
  std::string noun;   ///< The first line has the key `assay_NOUN`, which gives the version.
  int version = 1;    ///< The newest that can be read.
  std::string remedy; ///< What to do about a damaged line.
};

/// Calls `read` with the value and the text of each line, from the head on. The value of a line
/// that is not JSON is null. Blank lines are left out, and so is a last one that was cut off.
/// Throws if the head is not the format's, or if `read` throws; the error names the line.
void read_json_lines(std::string_view text, const fs::path& file, const JsonLinesFormat& format,
                     const std::function<void(const Json&, std::string_view)>& read);

/// Safe to use from several threads.
class JsonLinesWriter {
public:
  /// Replaces the file with one that holds `lines`.
  JsonLinesWriter(fs::path file, std::string_view lines);

  void append(std::string_view line);

private:
  fs::path path_;
  Descriptor file_;
  std::mutex mutex_;
};

} // namespace assay
