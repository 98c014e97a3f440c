#include "support/file_lock.h"

#include "support/error.h"
#include "support/interrupt.h"

#include <fcntl.h>
#include <sys/file.h>

#include <chrono>
#include <thread>

namespace assay {

FileLock::FileLock(const fs::path& path, const std::function<void(const std::string&)>& on_wait)
    : file_(::open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666)) {
  if (!file_) {
    throw system_failure("open " + path.string());
  }
  for (bool told = false; ::flock(file_.get(), LOCK_EX | LOCK_NB) != 0; told = true) {
    if (errno != EWOULDBLOCK) {
      throw system_failure("lock " + path.string());
    }
    if (!told) {
      on_wait(try_read_file(path).value_or(""));
    }
    throw_if_interrupted();
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
  }
  // The id only improves a message, so a full disk is no reason to stop here.
  if (::ftruncate(file_.get(), 0) == 0) {
    write_all(file_.get(), std::to_string(::getpid()));
  }
}

} // namespace assay
