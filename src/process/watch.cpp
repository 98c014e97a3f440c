#include "process/watch.h"

#include "process/process_tree.h"
#include "support/stopwatch.h"

#include <poll.h>
#include <unistd.h>

#include "support/hash.h"

#include <algorithm>
#include <array>
#include <utility>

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
  used.cpu_seconds = now.cpu_seconds;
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
  if (over(used.cpu_seconds, limits.cpu_seconds)) {
    return Ending::cpu_limit;
  }
  if (over(used.seconds, limits.seconds)) {
    return Ending::time_limit;
  }
  return std::nullopt;
}

class EarlyStop {
public:
  /// `result` may hold output already, which has been looked at before.
  EarlyStop(const Watch& watched, const ProcessResult& result)
      : watched_(watched), line_(result.output.rfind('\n') + 1) {}

  bool is_due(const ProcessResult& result) {
    if (!seen_at_ && (has_sign(result.output) || has_line(result.output))) {
      seen_at_ = result.used.seconds;
    }
    return seen_at_ && result.used.seconds >= *seen_at_ + watched_.grace_seconds;
  }

private:
  bool has_sign(std::string_view output) {
    const std::string& sign = watched_.stop_at;
    const std::size_t from =
        std::exchange(searched_, output.size() - std::min(output.size(), sign.size()));
    return !sign.empty() && output.find(sign, from) != std::string_view::npos;
  }

  bool has_line(std::string_view output) {
    for (std::size_t end = 0;
         !watched_.stop_lines.empty() && (end = output.find('\n', line_)) != std::string_view::npos;
         line_ = end + 1) {
      if (std::ranges::binary_search(watched_.stop_lines,
                                     short_hash_of(output.substr(line_, end - line_)))) {
        return true;
      }
    }
    return false;
  }

  const Watch& watched_;
  std::size_t searched_ = 0;
  std::size_t line_; ///< Where the first one begins that has not been looked at.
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
  EarlyStop stop(watched, result);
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
