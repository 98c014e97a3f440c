// Changes to this process's surroundings that last for one test.
#pragma once

#include "support/files.h"

#include <csignal>
#include <cstdlib>
#include <optional>
#include <string>
#include <utility>

namespace assay {

class ScopedVariable {
public:
  /// Unsets the variable if there is no value.
  ScopedVariable(std::string name, const std::optional<std::string>& value)
      : name_(std::move(name)) {
    if (const char* old = std::getenv(name_.c_str())) {
      old_ = old;
    }
    set(value);
  }
  ScopedVariable(const ScopedVariable&) = delete;
  ScopedVariable& operator=(const ScopedVariable&) = delete;
  ~ScopedVariable() { set(old_); }

private:
  void set(const std::optional<std::string>& value) const {
    if (value) {
      setenv(name_.c_str(), value->c_str(), 1);
    } else {
      unsetenv(name_.c_str());
    }
  }

  std::string name_;
  std::optional<std::string> old_;
};

/// A request to end, which waits for `throw_if_interrupted` to find it.
class PendingInterrupt {
public:
  PendingInterrupt() {
    sigemptyset(&signals_);
    sigaddset(&signals_, SIGTERM);
    pthread_sigmask(SIG_BLOCK, &signals_, &old_mask_);
    std::raise(SIGTERM);
  }
  PendingInterrupt(const PendingInterrupt&) = delete;
  PendingInterrupt& operator=(const PendingInterrupt&) = delete;
  ~PendingInterrupt() {
    int taken = 0;
    sigwait(&signals_, &taken);
    pthread_sigmask(SIG_SETMASK, &old_mask_, nullptr);
  }

private:
  sigset_t signals_{};
  sigset_t old_mask_{};
};

inline void write_script(const fs::path& path, const std::string& body) {
  write_file(path, "#!/bin/sh\n" + body + "\n");
  fs::permissions(path, fs::perms::owner_all);
}

} // namespace assay
