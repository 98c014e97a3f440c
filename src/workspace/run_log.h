// What a command tells the user as it goes, and keeps for its result.
#pragma once

#include "model/result.h"
#include "support/console.h"
#include "support/stopwatch.h"

namespace assay {

class RunLog {
public:
  explicit RunLog(Console& console) : console(console) {}

  /// Prints it, unless it has been printed before.
  void warn(const std::string& text);

  const std::vector<std::string>& warnings() const { return warnings_; }
  const std::vector<PhaseTime>& times() const { return times_; }

  Console& console;

private:
  friend class Phase;
  std::vector<std::string> warnings_;
  std::vector<PhaseTime> times_;
};

/// Adds the time until it is destroyed to the log's account of that phase.
class Phase {
public:
  Phase(RunLog& log, std::string name) : log_(log), name_(std::move(name)) {}
  Phase(const Phase&) = delete;
  Phase& operator=(const Phase&) = delete;
  ~Phase();

private:
  RunLog& log_;
  std::string name_;
  Stopwatch clock_;
  double cpu_at_start_ = cpu_seconds_so_far();
};

} // namespace assay
