#pragma once

#include "support/console.h"
#include "support/stopwatch.h"

#include <mutex>
#include <string>

namespace assay {

/// One stretch of work: a bar with the time left on a terminal, and a plain line now and then
/// elsewhere. Safe to use from several threads.
class Progress {
public:
  /// With a `total` of 0, only the time spent is shown.
  Progress(Console& console, std::string label, std::size_t total);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() { console_.show_status(""); }

  void advance(std::size_t count = 1);
  void advance_to(std::size_t done);

private:
  void draw();

  Console& console_;
  std::string label_;
  std::size_t total_;
  std::size_t done_ = 0;
  Stopwatch clock_;
  double last_drawn_ = 0;
  std::mutex mutex_;
};

/// "[#####---------------] 25/100, 30 s left"
std::string progress_bar(std::size_t done, std::size_t total, double seconds);

} // namespace assay
