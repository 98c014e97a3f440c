// A place to run a program in the user's own folders, under `Layers`.
#pragma once

#include "process/executor.h"
#include "sandbox/layers.h"

namespace assay {

class Overlay {
public:
  /// `home` is the folder in which the program is most likely to write. The layers are kept in
  /// `folder`.
  Overlay(const Sandbox& sandbox, const fs::path& home, const fs::path& folder);

  Executor& executor() { return executor_; }
  /// A folder in which assay and the program see the same files.
  const fs::path& io() const { return io_; }

  ProcessResult run(const Request& request);
  /// Takes away all that programs have written, in `io` too.
  void clean();

private:
  bool has_broker_;
  fs::path io_;
  Layers layers_;
  Executor executor_;
  bool is_clean_ = true;
};

} // namespace assay
