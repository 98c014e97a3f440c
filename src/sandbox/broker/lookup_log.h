// Notes the paths that commands look up, so that assay knows what a result depends on.
#pragma once

#include "process/lookups.h"
#include "sandbox/broker/call.h"
#include "sandbox/broker/file_calls.h"
#include "sandbox/broker/view.h"

#include <array>
#include <atomic>
#include <unordered_set>

namespace assay {

/// In memory that the broker, which writes it, shares with the supervisor.
class LookupLog {
public:
  void append(std::string_view record);
  /// Empties it. Nothing if there was not room for all.
  std::optional<std::string> take();

private:
  std::atomic<std::size_t> size_ = 0;
  std::array<char, 64 << 20> bytes_; ///< Costs only the pages that are written.
};

class LookupNotes {
public:
  LookupNotes(LookupLog& log, const View& view, Noting noting)
      : log_(log), view_(view), noting_(noting) {}

  /// Each lookup is noted once for each `command`.
  void note(const FileCall& kind, const Call& call, unsigned command);

private:
  std::optional<std::string> path_in(const PathArgument& argument, const Call& call) const;
  void add(Use use, const std::string& path, pid_t thread);

  LookupLog& log_;
  const View& view_;
  Noting noting_;
  unsigned command_ = 0;
  std::unordered_set<std::string> known_;
};

} // namespace assay
