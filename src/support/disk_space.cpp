#include "support/disk_space.h"

#include "support/error.h"
#include "support/text.h"

namespace assay {
namespace {

constexpr std::uint64_t spare = 8 << 20;

} // namespace

bool has_space(const fs::path& folder, std::uint64_t bytes) {
  std::error_code is_unknown;
  const fs::space_info space = fs::space(folder, is_unknown);
  // Some file systems report no size at all.
  return is_unknown || space.capacity == 0 || space.available >= bytes + spare;
}

void require_space(const fs::path& folder, std::uint64_t bytes, std::string_view purpose) {
  if (!has_space(folder, bytes)) {
    throw failure("the disk has too little room for {}: it takes {} MB in {}, and {} MB are free.\n"
                  "Free some disk space; the next run resumes.",
                  purpose, with_commas((bytes + spare) >> 20), folder.string(),
                  with_commas(fs::space(folder).available >> 20));
  }
}

std::uint64_t size_of_tree(const fs::path& folder) {
  std::uint64_t size = 0;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied,
                                              error);
       !error && entry != fs::recursive_directory_iterator(); entry.increment(error)) {
    size += stamp_of(entry->path()).value_or(FileStamp()).size;
  }
  return size;
}

} // namespace assay
