#include "support/error.h"

#include <cerrno>
#include <system_error>

namespace assay {

Error system_failure(const std::string& action) {
  const int cause = errno;
  const bool disk_is_full = cause == ENOSPC || cause == EDQUOT;
  return failure("cannot {}: {}{}", action, std::generic_category().message(cause),
                 disk_is_full ? "\nFree some disk space; the next run resumes." : "");
}

} // namespace assay
