#include "support/user_files.h"

#include "support/descriptor.h"
#include "support/error.h"
#include "support/output_file.h"
#include "support/placeholder.h"
#include "support/text.h"

#include <fcntl.h>

#include <array>

namespace assay {

std::optional<std::string> read_user_file(const fs::path& path, std::size_t most_megabytes) {
  if (!stamp_of(path)) {
    return std::nullopt;
  }
  return read_named_bytes(path, most_megabytes);
}

std::string read_named_file(const fs::path& path) {
  constexpr std::size_t most_megabytes = 2048;
  return read_named_text(path, most_megabytes).text;
}

std::string read_named_bytes(const fs::path& path, std::size_t most_megabytes) {
  const fs::path source = path == "-" ? "/dev/stdin" : content_path(path);
  const Descriptor file(::open(source.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file && errno == ENOENT) {
    throw bad_input("there is no file {}. Check its name.", path.string());
  }
  const std::size_t most_bytes = most_megabytes << 20;
  std::string bytes;
  std::array<char, 65536> buffer;
  const bool is_too_large = stamp_of(path).value_or(FileStamp()).size > most_bytes;
  for (ssize_t count = 1; count > 0 && !is_too_large && bytes.size() <= most_bytes;) {
    count = file ? ::read(file.get(), buffer.data(), buffer.size()) : -1;
    if (count < 0) {
      throw bad_input("{}. Check that it is a file that you may read.",
                      system_failure("read " + path.string()).what());
    }
    bytes.append(buffer.data(), static_cast<std::size_t>(count));
  }
  if (is_too_large || bytes.size() > most_bytes) {
    throw bad_input("{} is larger than {} MB, which is the limit for such a file.", path.string(),
                    most_megabytes);
  }
  return bytes;
}

NamedText read_named_text(const fs::path& path, std::size_t most_megabytes) {
  return {path, decode_text(read_named_bytes(path, most_megabytes))};
}

std::string text_for_editing(const fs::path& path) {
  std::string text = replace_all(decode_text(read_user_file(path).value_or("")), "\r\n", "\n");
  return text.empty() || text.ends_with('\n') ? text : text + "\n";
}

void save_edited(const fs::path& path, const std::string& text) {
  const bool had_crlf = contains(decode_text(read_user_file(path).value_or("")), "\r\n");
  write_output(path, had_crlf ? replace_all(text, "\n", "\r\n") : text);
}

} // namespace assay
