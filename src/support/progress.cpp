#include "support/progress.h"

#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace assay {
namespace {

std::string count_and_time_left(std::size_t done, std::size_t total, double seconds) {
  if (total == 0) {
    return format_duration(seconds);
  }
  std::string text = fmt::format("{}/{}", with_commas(done), with_commas(total));
  if (done > 0 && done < total) {
    const double left = seconds * static_cast<double>(total - done) / static_cast<double>(done);
    text += fmt::format(", {} left", format_duration(left));
  } else if (done == 0 && seconds >= 1) {
    text += fmt::format(", {} so far", format_duration(seconds));
  }
  return text;
}

} // namespace

std::string progress_bar(std::size_t done, std::size_t total, double seconds) {
  constexpr std::size_t width = 20;
  if (total == 0) {
    return format_duration(seconds);
  }
  done = std::min(done, total);
  const std::size_t filled = width * done / total;
  return fmt::format("[{}{}] {}", std::string(filled, '#'), std::string(width - filled, '-'),
                     count_and_time_left(done, total, seconds));
}

Progress::Progress(Console& console, std::string label, std::size_t total)
    : console_(console), label_(std::move(label)), total_(total) {
  show_label();
  drawer_ = std::thread([this] { keep_drawing(); });
}

Progress::~Progress() {
  {
    const std::scoped_lock lock(mutex_);
    has_ended_ = true;
  }
  ended_.notify_one();
  drawer_.join();
  console_.show_status("");
}

void Progress::show_label() {
  if (console_.is_interactive()) {
    console_.show_status(label_);
  } else {
    console_.note(label_);
  }
}

void Progress::relabel(std::string label) {
  const std::scoped_lock lock(mutex_);
  label_ = std::move(label);
  show_label();
}

void Progress::advance(std::size_t count) {
  const std::scoped_lock lock(mutex_);
  done_ += count;
}

void Progress::keep_drawing() {
  const std::chrono::milliseconds interval(console_.is_interactive() ? 100 : 15'000);
  std::unique_lock lock(mutex_);
  while (!ended_.wait_for(lock, interval, [&] { return has_ended_; })) {
    const double now = clock_.seconds();
    if (console_.is_interactive()) {
      console_.show_status(label_ + "  " + progress_bar(done_, total_, now));
    } else {
      console_.note("  " + count_and_time_left(std::min(done_, total_), total_, now));
    }
  }
}

} // namespace assay
