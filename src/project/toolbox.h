#pragma once

#include "support/files.h"

namespace assay {

/// The helper programs and the runtime's sources, written out from inside assay's own binary.
class Toolbox {
public:
  explicit Toolbox(fs::path folder);

  const fs::path& folder() const { return folder_; }
  fs::path helper() const { return folder_ / "assay-helper"; }
  fs::path python_modules() const { return folder_ / "python"; }
  static std::string preload_name() { return "libassay-intercept.so"; }
  /// Differs if programs that were built with an earlier runtime must be built again.
  const std::string& runtime_version() const { return runtime_version_; }

private:
  fs::path folder_;
  std::string runtime_version_;
};

} // namespace assay
