// What one run of a harness is given, and what it gives back.
#pragma once

#include "witness/harness/endings.h"
#include "witness/script.h"

#include <functional>

namespace assay::witness {

using RunEnding = assay_harness::Ending;
using Points = std::vector<std::uint32_t>;

/// An input that takes the original more steps than this would make a slow test.
constexpr std::uint64_t original_budget = 50'000;

struct Job {
  const Script* script = nullptr;
  std::uint32_t point = 0; ///< Of the mutant to switch on, or 0.
  std::uint64_t budget = original_budget;
};

struct Batch {
  std::string program; ///< The harness of a mutant that has no switch. Empty for the shared one.
  /// With 0, the jobs share a process. With 1 or 2, each has its own, and is repeated with other
  /// clocks and other bytes in unset memory.
  unsigned care = 0;
  Points watched;   ///< Reported for every job.
  Points uncovered; ///< Reported for the first job that passes them.
  std::vector<Job> jobs;
};

struct Outcome {
  RunEnding ending = RunEnding::unusable;
  std::uint64_t steps = 0; ///< For `blocked`, the position of the callable that blocked.
  /// For each step that returned, a list: its result if it has one, then each written argument.
  /// For one that was passed over, since an object that it needs is null, a number.
  std::vector<Datum> results;
  std::string thrown; ///< The type of the exception with which the next step ended, if it did.
  std::string message;
  Points infected;
  Points reached; ///< Those that were reached but not infected.

  bool is_finished() const { return ending == RunEnding::finished; }
  /// A test that expects an infinity or a NaN tells its reader little.
  bool is_ordinary() const { return is_finite(Datum::list(results)); }
  bool is_fatal() const { return ending == RunEnding::crashed || ending == RunEnding::hung; }
};

/// Writes `care`, the two lists of points as raw bytes, and each job's point, budget and script.
std::string encoded(const Batch& batch);
/// One for each job. Those that the harness did not get to are unusable.
std::vector<Outcome> outcomes_in(std::string_view bytes, std::size_t count);

/// Whether two runs that finished differ in a result, a written argument or an exception.
bool differ(const Outcome& one, const Outcome& other);

/// Runs batches. Each thread of `threads` may run one at a time.
struct HarnessRunner {
  std::function<std::vector<Outcome>(const Batch&, std::size_t thread)> run;
  std::size_t threads = 1;

  /// In parts whose bounds do not depend on the number of threads.
  std::vector<Outcome> run_in_parallel(const Batch& batch) const;
};

} // namespace assay::witness
