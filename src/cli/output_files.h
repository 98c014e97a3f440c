// Writes the files that the user names, and replaces only those that assay wrote.
#pragma once

#include "support/files.h"

namespace assay {

/// Throws if `file` cannot be written. An empty name and `-` pass.
void check_writable(const fs::path& file);

class Outputs {
public:
  explicit Outputs(fs::path project) : project_(std::move(project)) {}

  /// Fails now, rather than after an hour's work, if `write` is going to.
  void check(const fs::path& file) const;
  /// Throws, and leaves the file alone, if it holds anything but an output of assay's.
  void write(const fs::path& file, std::string_view content) const;

private:
  fs::path record_of(const fs::path& file) const;
  bool is_own(const fs::path& file) const;

  fs::path project_;
};

} // namespace assay
