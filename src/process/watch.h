#pragma once

#include "process/command.h"

#include <sys/types.h>

#include <functional>
#include <optional>
#include <set>

namespace assay {

/// What to keep an eye on while a command runs.
struct Watch {
  int output = -1; ///< Is drained, so that the command never blocks on it.
  int done = -1;   ///< Becomes readable when the command ends.
  int owner = -1;  ///< Becomes readable when nobody wants the result any more.
  Limits limits;
  std::string stop_at; ///< See `Request`.
  std::vector<std::uint64_t> stop_lines;
  double grace_seconds = 0;
  std::set<pid_t> spared; ///< Descendants that are not part of the command.
  /// If set, a clock of the time that the sandbox takes, which is not charged to the command.
  std::function<double()> excused_seconds;
};

/// Thrown when `Watch::owner` has gone.
struct OwnerGone : std::exception {};

/// Waits for the command to end, filling in `result.output` and `result.used`. If it goes over a
/// limit first, returns which; the caller then ends it.
std::optional<Ending> watch(const Watch& watched, ProcessResult& result);

} // namespace assay
