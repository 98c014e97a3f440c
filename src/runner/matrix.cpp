#include "runner/matrix.h"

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
  if (trial.judgement.failed_a_check) {
    return false;
  }
  const bool aborted_by_assert = contains(output, "Assertion `") || contains(output, "Assertion '");
  return trial.judgement.outcome == Outcome::ran_away || contains(output, "Sanitizer: ") ||
         (trial.process.ending == Ending::signalled && !aborted_by_assert);
}

bool can_join(const Piece& first, const Piece& next, const TestSet& set) {
  return first.program == next.program && first.tests.size() == 1 && next.tests.size() == 1 &&
         set.programs[first.program].framework != nullptr;
}

class KillerSearch {
public:
  explicit KillerSearch(const PieceRunner& run) : run_(run) {}

  /// False if none of them fails.
  bool try_batch(const std::vector<const Piece*>& batch) {
    if (batch.size() > 1 && run_(merge_pieces(batch), true).passed()) {
      return false;
    }
    bool has_failure = false;
    for (const Piece* piece : batch) {
      const Trial trial = run_(*piece, false);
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
    if (killers_.empty()) { // It takes the tests before it, in the suite's order, to fail one.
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
    for (const Remark& failure : trial.judgement.failures) {
      if (trial.judgement.outcome == Outcome::not_started) {
        error_ = failure.name + " " + failure.what;
      } else if (!contains(failure.what, "did not run")) {
        killers_.insert(failure.name);
        if (is_crash(trial, failure)) {
          crashed_.insert(failure.name);
        }
      }
    }
  }

  const PieceRunner& run_;
  std::set<std::string> killers_;
  std::set<std::string> crashed_;
  std::string error_;
};

} // namespace

Piece merge_pieces(const std::vector<const Piece*>& pieces) {
  Piece merged{.program = pieces[0]->program};
  for (const Piece* piece : pieces) {
    merged.tests.push_back(piece->tests[0]);
    merged.steps += piece->steps;
    add_needs(merged.needs, piece->needs);
  }
  return merged;
}

void add_every_killer(Verdict& verdict, const std::vector<const Piece*>& pieces, const TestSet& set,
                      const PieceRunner& run) {
  constexpr std::size_t largest_batch = 64;
  KillerSearch search(run);
  // Neighbours tend to agree, so batches grow while they pass.
  std::size_t size = 1;
  for (std::size_t next = 0; next < pieces.size();) {
    std::vector batch{pieces[next++]};
    while (batch.size() < size && next < pieces.size() && can_join(*batch[0], *pieces[next], set)) {
      batch.push_back(pieces[next++]);
    }
    size = search.try_batch(batch) ? 1 : std::min(2 * size, largest_batch);
  }
  search.write_to(verdict);
}

} // namespace assay
