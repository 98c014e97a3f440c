#pragma once

#include "support/console.h"
#include "support/stopwatch.h"

#include <condition_variable>
#include <mutex>
#include <string>
#include <thread>

namespace assay {

/// One stretch of work: a bar with the time left on a terminal, and a plain line now and then
/// elsewhere. It goes on showing the time while nothing advances. Safe to use from several threads.
class Progress {
public:
  /// With a `total` of 0, only the time spent is shown.
  Progress(Console& console, std::string label, std::size_t total);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  void advance(std::size_t count = 1);
  /// For work that turns to something else.
  void relabel(std::string label);

private:
  void show_label();
  void keep_drawing();

  Console& console_;
  std::string label_;
  std::size_t total_;
  std::size_t done_ = 0;
  Stopwatch clock_;
  bool has_ended_ = false;
  std::mutex mutex_;
  std::condition_variable ended_;
  std::thread drawer_;
};

/// "[#####---------------] 25/100, 30 s left"
std::string progress_bar(std::size_t done, std::size_t total, double seconds);

} // namespace assay
