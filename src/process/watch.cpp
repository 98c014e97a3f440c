#include "process/watch.h"

#include "process/process_tree.h"
#include "support/stopwatch.h"

#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <array>

namespace assay {
namespace {

constexpr std::size_t kept_at_each_end = 8 << 20;

/// Reads one buffer's worth at most, so that a flood cannot keep the limits from being checked.
bool read_some(int output, ProcessResult& result) {
  std::array<char, 65536> buffer;
  const ssize_t count = ::read(output, buffer.data(), buffer.size());
  if (count <= 0) {
    return false;
  }
  result.used.output += static_cast<std::uint64_t>(count);
  result.output.append(buffer.data(), static_cast<std::size_t>(count));
  if (result.output.size() > 3 * kept_at_each_end) {
    result.output.replace(kept_at_each_end, kept_at_each_end, "\n[output left out]\n");
  }
  return true;
}

/// Bounded, since a descendant that outlives the command may go on writing.
void read_rest(int output, ProcessResult& result) {
  constexpr int largest_pipe_in_buffers = 16;
  for (int i = 0; i < largest_pipe_in_buffers && read_some(output, result); ++i) {
  }
}

void sample(const Watch& watched, Limits& used) {
  const Limits now = measure_descendants(watched.spared);
  used.memory = std::max(used.memory, now.memory);
  used.disk = std::max(used.disk, now.disk);
  used.processes = std::max(used.processes, now.processes);
}

std::optional<Ending> exceeded(const Limits& limits, const Limits& used) {
  const auto over = [](auto amount, auto limit) { return limit > 0 && amount > limit; };
  if (over(used.processes, limits.processes)) {
    return Ending::process_limit;
  }
  if (over(used.memory, limits.memory)) {
    return Ending::memory_limit;
  }
  if (over(used.output, limits.output)) {
    return Ending::output_limit;
  }
  if (over(used.disk, limits.disk)) {
    return Ending::disk_limit;
  }
  if (over(used.seconds, limits.seconds)) {
    return Ending::time_limit;
  }
  return std::nullopt;
}

class EarlyStop {
public:
  EarlyStop(std::string_view sign, double grace_seconds)
      : sign_(sign), grace_seconds_(grace_seconds) {}

  bool is_due(const ProcessResult& result) {
    if (!seen_at_ && !sign_.empty()) {
      if (result.output.find(sign_, searched_) != std::string::npos) {
        seen_at_ = result.used.seconds;
      }
      searched_ = result.output.size() - std::min(result.output.size(), sign_.size());
    }
    return seen_at_ && result.used.seconds >= *seen_at_ + grace_seconds_;
  }

private:
  std::string_view sign_;
  double grace_seconds_;
  std::size_t searched_ = 0;
  std::optional<double> seen_at_;
};

} // namespace

std::optional<Ending> watch(const Watch& watched, ProcessResult& result) {
  constexpr int sample_milliseconds = 20;
  const bool is_limited = watched.limits.seconds > 0;
  const Stopwatch clock;
  const auto excused = [&] { return watched.excused_seconds ? watched.excused_seconds() : 0; };
  const double excused_before = excused();
  double sampled_at = 0;
  EarlyStop stop(watched.stop_at, watched.grace_seconds);
  std::array events{pollfd{watched.output, POLLIN}, pollfd{watched.done, POLLIN},
                    pollfd{watched.owner, POLLIN}};
  auto& [output, done, owner] = events;
  for (;;) {
    ::poll(events.data(), events.size(), is_limited ? sample_milliseconds : -1);
    result.used.seconds = std::max(0.0, clock.seconds() - (excused() - excused_before));
    if (owner.revents != 0) {
      throw OwnerGone();
    }
    if (done.revents != 0) {
      read_rest(watched.output, result);
      return std::nullopt;
    }
    if (output.revents != 0 && !read_some(output.fd, result) && (output.revents & POLLHUP) != 0) {
      output.fd = -1;
    }
    if (is_limited && (clock.seconds() - sampled_at) * 1000 >= sample_milliseconds) {
      sample(watched, result.used);
      sampled_at = clock.seconds();
    }
    if (stop.is_due(result)) {
      return Ending::stopped;
    }
    if (const auto limit = exceeded(watched.limits, result.used)) {
      return limit;
    }
  }
}

} // namespace assay
