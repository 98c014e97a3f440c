#include "trace/archive.h"

#include "support/error.h"
#include "support/text.h"

#include <zip.h>

namespace assay::trace {

Archive::Archive(std::string name, const std::string& bytes) : name_(std::move(name)) {
  zip_error_t error;
  zip_error_init(&error);
  zip_source_t* source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, &error);
  zip_t* opened = source != nullptr ? zip_open_from_source(source, ZIP_RDONLY, &error) : nullptr;
  const std::string cause = zip_error_strerror(&error);
  zip_error_fini(&error);
  if (opened == nullptr) {
    zip_source_free(source);
    throw bad_input("{}: at byte {}: this zip file is cut short or damaged ({}).", name_,
                    bytes.size(), cause);
  }
  zip_.reset(opened, zip_discard);
}

std::vector<std::string> Archive::entries() const {
  std::vector<std::string> names;
  for (zip_int64_t index = 0; index < zip_get_num_entries(zip_.get(), 0); ++index) {
    const char* name = zip_get_name(zip_.get(), static_cast<zip_uint64_t>(index), 0);
    names.emplace_back(name != nullptr ? name : "");
  }
  return names;
}

std::string Archive::read(const std::string& entry) {
  constexpr std::size_t most_unpacked = 1 << 30;
  const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(
      zip_fopen(zip_.get(), entry.c_str(), 0), zip_fclose);
  zip_stat_t facts;
  if (!file || zip_stat(zip_.get(), entry.c_str(), 0, &facts) != 0) {
    throw bad_input("{}: cannot read {}: {}.", name_, printable(entry), zip_strerror(zip_.get()));
  }
  if (facts.size > most_unpacked - unpacked_) {
    throw bad_input("{} unpacks to more than 1 GB, which is the limit.", name_);
  }
  unpacked_ += facts.size;
  std::string bytes(facts.size, '\0');
  char beyond = 0;
  // The checksum is compared by the read that meets the end.
  if (zip_fread(file.get(), bytes.data(), bytes.size()) != static_cast<zip_int64_t>(bytes.size()) ||
      zip_fread(file.get(), &beyond, 1) != 0) {
    throw bad_input("{}: {} is damaged: {}.", name_, printable(entry),
                    zip_file_strerror(file.get()));
  }
  return bytes;
}

} // namespace assay::trace
