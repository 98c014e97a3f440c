#include "engine/matrix.h"

#include "support/text.h"

#include <algorithm>

namespace assay {
namespace {

/// Whether the test would have failed even without any assertion.
bool is_crash(const Trial& trial, const Remark& failure) {
  const std::string& output = trial.process.output;
  if (contains(failure.what, escaped_exception) ||
      contains(output, " exception with description ") ||
      contains(output, "Unknown C++ exception thrown")) {
    return true;
  }
  if (trial.outcome.failed_a_check) {
    return false;
  }
  const bool aborted_by_assert = contains(output, "Assertion `") || contains(output, "Assertion '");
  return trial.outcome.status == TestStatus::timeout || contains(output, "Sanitizer: ") ||
         (trial.process.ending == Ending::signalled && !aborted_by_assert);
}

bool can_join(const TestBatch& first, const TestBatch& next, const TestSet& set) {
  return first.program == next.program && first.tests.size() == 1 && next.tests.size() == 1 &&
         set.programs[first.program].framework != nullptr;
}

/// A test that fails only for want of a folder which an earlier one makes is no killer.
TestBatch with_shared_folders(TestBatch batch, const TestSet& set) {
  for (const TestBatch& group : set.groups) {
    if (!group.shared_folders.empty() && std::ranges::count(group.tests, batch.tests.at(0)) > 0) {
      batch.given_folders = group.shared_folders;
    }
  }
  return batch;
}

class KillerSearch {
public:
  KillerSearch(const TestSet& set, const BatchRunner& run) : set_(set), run_(run) {}

  /// False if none of them fails.
  bool try_together(const std::vector<const TestBatch*>& together) {
    if (together.size() > 1 &&
        run_(merge_batches(together), /*is_merged=*/true, /*fail_fast=*/true).passed()) {
      return false;
    }
    bool has_failure = false;
    for (const TestBatch* batch : together) {
      const Trial trial = run_(with_shared_folders(*batch, set_), /*is_merged=*/false,
                               /*fail_fast=*/batch->tests.size() == 1);
      has_failure = has_failure || !trial.passed();
      note(trial);
    }
    return has_failure;
  }

  void write_to(Verdict& verdict) const {
    if (!error_.empty()) {
      verdict = {Status::error, verdict.method, {}, error_};
      return;
    }
    if (killers_.empty()) { // A test fails only after the others, so the first killer stands.
      return;
    }
    if (!killers_.contains(verdict.killed_by.at(0))) {
      verdict.killed_by = {*killers_.begin()};
    }
    // The one that the reason speaks of stays first.
    std::ranges::copy_if(
        killers_, std::back_inserter(verdict.killed_by),
        [first = verdict.killed_by.at(0)](const std::string& name) { return name != first; });
    verdict.crashed.assign(crashed_.begin(), crashed_.end());
  }

private:
  void note(const Trial& trial) {
    for (const Remark& failure : trial.outcome.failures) {
      if (trial.outcome.status == TestStatus::not_started) {
        error_ = failure.name + " " + failure.what;
      } else if (!failure.did_not_run) {
        killers_.insert(failure.name);
        if (is_crash(trial, failure)) {
          crashed_.insert(failure.name);
        }
      }
    }
  }

  const TestSet& set_;
  const BatchRunner& run_;
  std::set<std::string> killers_;
  std::set<std::string> crashed_;
  std::string error_;
};

} // namespace

void add_every_killer(Verdict& verdict, const std::vector<const TestBatch*>& batches,
                      const TestSet& set, const BatchRunner& run) {
  constexpr std::size_t most_together = 64;
  KillerSearch search(set, run);
  // Neighbours tend to agree, so more of them run together while they pass.
  std::size_t size = 1;
  for (std::size_t next = 0; next < batches.size();) {
    std::vector together{batches[next++]};
    while (together.size() < size && next < batches.size() &&
           can_join(*together[0], *batches[next], set)) {
      together.push_back(batches[next++]);
    }
    size = search.try_together(together) ? 1 : std::min(2 * size, most_together);
  }
  search.write_to(verdict);
}

} // namespace assay
