#include "project/user_files.h"

#include "support/error.h"
#include "support/text.h"

namespace assay {

std::optional<std::string> read_user_file(const fs::path& path) {
  if (!stamp_of(path)) {
    return std::nullopt;
  }
  auto bytes = try_read_file(path);
  if (!bytes) {
    throw bad_input("{}. Check that it is a file that you may read.",
                    system_failure("read " + path.string()).what());
  }
  return bytes;
}

std::string read_named_file(const fs::path& path) {
  const auto bytes = read_user_file(path == "-" ? "/dev/stdin" : path);
  if (!bytes) {
    throw bad_input("there is no file {}. Check its name.", path.string());
  }
  return decode_text(*bytes);
}

std::string text_for_editing(const fs::path& path) {
  std::string text = replace_all(decode_text(read_user_file(path).value_or("")), "\r\n", "\n");
  return text.empty() || text.ends_with('\n') ? text : text + "\n";
}

void save_edited(const fs::path& path, const std::string& text) {
  const bool had_crlf = contains(decode_text(read_user_file(path).value_or("")), "\r\n");
  write_file(fs::weakly_canonical(path), had_crlf ? replace_all(text, "\n", "\r\n") : text);
}

} // namespace assay
