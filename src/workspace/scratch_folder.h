#pragma once

#include "project/project.h"

namespace assay {

/// A folder in `.assay` with the helper in it, for a command that needs no work copy. It is removed
/// at the end.
class ScratchFolder {
public:
  ScratchFolder(const Project& project, std::string_view purpose);
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  const fs::path& path() const { return path_; }
  const fs::path& helper() const { return helper_; }

private:
  fs::path path_;
  fs::path helper_;
};

} // namespace assay
