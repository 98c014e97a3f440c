#include "engine/failure_signs.h"

#include "execution/confirmation.h"
#include "support/hash.h"

#include <algorithm>
#include <fmt/format.h>
#include <utility>

namespace assay {

bool FailureSigns::Evidence::trusts(const std::string& form) const {
  constexpr unsigned fewest_exits = 20;
  const auto is_other_cause = [&](const std::string& other) {
    return other != form && firsts.contains(other);
  };
  return exits >= fewest_exits && !harmless.contains(form) &&
         std::ranges::any_of(runs, [&](const auto& run) {
           return run.first == form && std::ranges::none_of(run.second, is_other_cause);
         });
}

std::vector<std::uint64_t> FailureSigns::signs_of(std::size_t program) {
  const std::scoped_lock lock(mutex_);
  std::vector<std::uint64_t> signs;
  for (const auto& [form, lines] : programs_[program].lines) {
    if (may_stop_ && programs_[program].trusts(form)) {
      signs.insert(signs.end(), lines.begin(), lines.end());
    }
  }
  std::ranges::sort(signs);
  return signs;
}

void FailureSigns::learn(Evidence& evidence, const Trial& trial,
                         const std::vector<FailureLine>& lines, const MutantTrial& wanted) {
  const std::scoped_lock lock(mutex_);
  Forms forms;
  for (const FailureLine& line : lines) {
    forms.insert(line.form);
    if (trial.process.ending == Ending::stopped &&
        std::ranges::binary_search(wanted.stop_lines, short_hash_of(line.text))) {
      evidence.stopped_points[line.form].insert(wanted.arming.point);
    }
  }
  const FailureLine& first = lines.front();
  if (trial.passed() || trial.outcome.is_unheeded) {
    evidence.harmless.merge(forms);
  } else if (trial.process.ending != Ending::stopped) {
    evidence.firsts.insert(first.form);
    evidence.lines[first.form].insert(short_hash_of(first.text));
    if (trial.process.ending == Ending::exited) {
      ++evidence.exits;
    }
    // A harness may put up with a few failures.
    if (trial.process.ending == Ending::exited &&
        std::ranges::count(lines, first.form, &FailureLine::form) == 1) {
      evidence.runs.emplace(first.form, std::move(forms));
    }
  }
}

Trial FailureSigns::run(const TrialRunner& runner, const TestBatch& batch, MutantTrial wanted) {
  const std::optional<Forms>& usual = set_.programs[batch.program].usual_forms;
  if (!usual || !wanted.group || !is_long(batch) || wanted.is_control) {
    return runner(batch, wanted);
  }
  wanted.stop_lines = signs_of(batch.program);
  Trial trial = runner(batch, wanted);
  std::vector<FailureLine> lines = failure_lines_in(trial.process.output);
  std::erase_if(lines, [&](const FailureLine& line) { return usual->contains(line.form); });
  if (lines.empty()) {
    return trial;
  }
  learn(programs_[batch.program], trial, lines, wanted);
  TestOutcome& outcome = trial.outcome;
  if ((outcome.status == TestStatus::failed && !outcome.is_unheeded) ||
      (is_out_of_steps(trial) && trial.header.had_threads == 0)) {
    outcome.status = TestStatus::failed;
    outcome.failures.resize(1);
    outcome.failures[0].what =
        fmt::format("failed after it printed '{}'", quote_line(lines.front().text, set_.own_paths));
  }
  return trial;
}

std::set<std::uint32_t> FailureSigns::take_doubted_points() {
  const std::scoped_lock lock(mutex_);
  std::set<std::uint32_t> doubted;
  for (Evidence& evidence : programs_) {
    for (auto& [form, points] : evidence.stopped_points) {
      if (!evidence.trusts(form)) {
        evidence.harmless.insert(form);
        doubted.merge(std::exchange(points, {}));
      }
    }
  }
  return doubted;
}

} // namespace assay
