#include "fuzz/program_files.h"

#include "sandbox/reads.h"
#include "support/hash.h"

namespace assay {

std::vector<std::string> files_used_by(const ProcessResult& run, const fs::path& scratch) {
  std::vector<std::string> files;
  for (auto& [use, path] : lookups_in(run.lookups.value_or(""))) {
    if ((use == Use::opened || use == Use::executed) && !is_within(path, scratch.native())) {
      files.push_back(std::move(path));
    }
  }
  return files;
}

std::string version_of_file(const std::string& path) {
  constexpr std::uintmax_t most_hashed = 256 << 20;
  std::error_code ignored;
  if (!fs::is_regular_file(path, ignored)) {
    return "";
  }
  // By content where that is cheap, since a build may write the same program again.
  return fs::file_size(path, ignored) > most_hashed ? state_of_read(path)
                                                    : hash_of(try_read_file(path).value_or(""));
}

} // namespace assay
