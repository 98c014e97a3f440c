#include "fuzz/program_files.h"

#include "sandbox/reads.h"
#include "support/hash.h"
#include "support/text.h"

#include <algorithm>

namespace assay {
namespace {

/// By content where that is cheap, since a build may write the same program again.
std::string version_of_file(const std::string& path) {
  constexpr std::uintmax_t most_hashed = 256 << 20;
  std::error_code ignored;
  if (!fs::is_regular_file(path, ignored)) {
    return "";
  }
  return fs::file_size(path, ignored) > most_hashed ? state_of_read(path)
                                                    : hash_of(try_read_file(path).value_or(""));
}

std::vector<std::vector<std::string>> commands_on_empty_input(const FuzzSettings& settings) {
  std::vector<std::vector<std::string>> commands{settings.argv};
  for (std::string& word : commands[0]) {
    word = replace_all(word, input_placeholder, settings.input == "file" ? "/dev/null" : "");
  }
  if (!settings.oracle.empty()) {
    commands.push_back({"/bin/sh", "-c", settings.oracle});
  }
  return commands;
}

} // namespace

FileVersions program_files(const FuzzSettings& settings, const FuzzPlace& place) {
  if (!place.sandbox.has_broker()) {
    return {};
  }
  FuzzPlace noting = place;
  noting.sandbox = place.sandbox.noting(Noting::lookups);
  noting.scratch /= "noting";
  Target target(settings, noting, 0);
  const std::array<std::string, 4> passing{"/proc", "/sys", "/dev", place.scratch};
  FileVersions files;
  for (const std::vector<std::string>& argv : commands_on_empty_input(settings)) {
    target.begin_run();
    const ProcessResult result = target.run(argv, fuzz_limits(settings.timeout));
    for (const auto& [use, path] : lookups_in(result.lookups.value_or(""))) {
      const auto holds_it = [&](const std::string& folder) { return is_within(path, folder); };
      if ((use == Use::opened || use == Use::executed) && std::ranges::none_of(passing, holds_it) &&
          !files.contains(path)) {
        files[path] = version_of_file(path);
      }
    }
  }
  return files;
}

bool are_unchanged(const FileVersions& files) {
  return std::ranges::all_of(
      files, [](const auto& file) { return version_of_file(file.first) == file.second; });
}

} // namespace assay
