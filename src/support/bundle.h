// Finds the files that the relocatable archive keeps beside the program: see packaging/bundle.sh.
#pragma once

#include <filesystem>
#include <optional>

namespace assay {

/// Nothing in any other installation, which takes its libraries and headers from the system.
inline std::optional<std::filesystem::path> bundle_folder() {
  std::error_code ignored;
  const std::filesystem::path folder =
      std::filesystem::read_symlink("/proc/self/exe", ignored).parent_path();
  return std::filesystem::exists(folder / "lib/libassay_arc4random.so", ignored)
             ? std::optional(folder)
             : std::nullopt;
}

} // namespace assay
