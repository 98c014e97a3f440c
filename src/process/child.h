// The one place that starts processes.
#pragma once

#include "process/command.h"
#include "support/descriptor.h"

#include <sys/types.h>

namespace assay {

/// Two connected descriptors, of which `far` is for a child.
struct Link {
  Descriptor near;
  Descriptor far;
};

/// Reading from `near` never blocks.
Link make_output_pipe();
Link make_socket_pair();

/// The descriptor under which a child finds `Streams::channel`.
constexpr int channel_descriptor = 3;

/// -1 means nothing for the channel, and /dev/null for the others.
struct Streams {
  int output = -1;
  int errors = -1;
  int channel = -1;
  int input = -1;
};

/// Starts the command in a process group of its own, with default signal handling and no
/// descriptors but `streams`. Throws if it cannot start.
pid_t spawn(const Command& command, const Streams& streams);

struct Captured {
  bool succeeded = false;
  std::string output;
  std::string errors;
};

/// Runs a brief, trusted tool such as git to its end, with no limit and no supervisor.
Captured capture(const Command& command);

/// Fills in `ending` and `code` from a status of `waitpid`.
void record_status(int status, ProcessResult& result);

} // namespace assay
