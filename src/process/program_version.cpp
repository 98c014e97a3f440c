#include "process/program_version.h"

#include "process/command.h"
#include "support/hash.h"
#include "support/text.h"

namespace assay {

std::string version_of_program(const std::vector<std::string>& argv, const fs::path& directory) {
  std::vector<std::string> contents;
  for (const std::string& word : argv) {
    const bool is_searched = contents.empty() && !contains(word, "/");
    const fs::path file =
        is_searched ? find_on_path(word, value_in(current_environment(), "PATH")).value_or(word)
                    : directory / word;
    std::error_code ignored;
    contents.push_back(fs::is_regular_file(file, ignored) ? try_read_file(file).value_or("")
                                                          : word);
  }
  return hash_of_parts(contents);
}

} // namespace assay
