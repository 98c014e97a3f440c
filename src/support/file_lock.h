#pragma once

#include "support/descriptor.h"
#include "support/files.h"

#include <functional>

namespace assay {

/// An exclusive lock that the kernel releases when its holder dies, however it dies.
class FileLock {
public:
  /// Waits for the lock. If it is taken, `on_wait` is told the holder's process id, once.
  FileLock(const fs::path& path, const std::function<void(const std::string&)>& on_wait);

private:
  Descriptor file_;
};

} // namespace assay
