#include "helper/records.h"

#include "support/descriptor.h"
#include "support/error.h"
#include "support/text.h"

#include <fcntl.h>

namespace assay {

void append_record(const fs::path& log, const Json& record) {
  const std::string bytes = pack(record);
  const Descriptor file(::open(log.c_str(), O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0666));
  if (!file || !write_all(file.get(), fmt::format("{}\n{}", bytes.size(), bytes))) {
    throw system_failure("write " + log.string());
  }
}

std::vector<Json> read_records(const fs::path& log) {
  const std::string bytes = try_read_file(log).value_or("");
  std::vector<Json> records;
  for (std::string_view rest = bytes; contains(rest, "\n");) {
    const std::size_t start = rest.find('\n') + 1;
    const auto size =
        static_cast<std::size_t>(parse_integer(rest.substr(0, start - 1)).value_or(0));
    Json record = unpack(rest.substr(start, size));
    if (!record.is_object()) {
      break;
    }
    records.push_back(std::move(record));
    rest.remove_prefix(start + size);
  }
  return records;
}

} // namespace assay
