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
  if (console_.is_interactive()) {
    console_.show_status(label_);
  } else {
    console_.note(label_);
  }
}

void Progress::advance(std::size_t count) {
  const std::scoped_lock lock(mutex_);
  done_ += count;
  draw();
}

void Progress::advance_to(std::size_t done) {
  const std::scoped_lock lock(mutex_);
  done_ = done;
  draw();
}

void Progress::draw() {
  const double now = clock_.seconds();
  const double interval = console_.is_interactive() ? 0.1 : 15;
  if (now - last_drawn_ < interval) {
    return;
  }
  last_drawn_ = now;
  if (console_.is_interactive()) {
    console_.show_status(label_ + "  " + progress_bar(done_, total_, now));
  } else {
    console_.note("  " + count_and_time_left(std::min(done_, total_), total_, now));
  }
}

} // namespace assay
