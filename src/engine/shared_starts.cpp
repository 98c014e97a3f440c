#include "engine/shared_starts.h"

#include "execution/timeouts.h"

#include <algorithm>

namespace assay {

void SharedStarts::expect(const SwitchRun& run) {
  tasks_ = run;
  ready_.clear();
  detected_.clear();
}

/// An engine tries the group that killed a neighbour first, so neighbours mostly need the same.
bool SharedStarts::is_likely_to_need(std::uint32_t point, std::uint32_t group) const {
  const Probe& probe = setting_.probe;
  return std::ranges::binary_search(probe.points[point].infected, group) &&
         !detected_.contains(point) && !ready_.contains({point, group}) &&
         !probe.before_main[probe.batches[group].program].contains(point);
}

/// With the mutant itself.
std::vector<std::uint32_t> SharedStarts::companions_of(std::uint32_t point,
                                                       std::uint32_t group) const {
  std::vector<std::uint32_t> points;
  const auto own = std::ranges::find(tasks_, point, &SwitchTask::point);
  for (auto task = own; task != tasks_.end() && own->body; ++task) {
    if (task->body == own->body && !task->known && is_likely_to_need(task->point, group)) {
      points.push_back(task->point);
    }
  }
  std::ranges::sort(points);
  return points;
}

/// The first trial, and the repeats that `Confirmer` will ask for.
std::vector<Trial> SharedStarts::trials_at_stop(const TrialRunner& fork, const TestBatch& batch,
                                                MutantTrial wanted) {
  std::vector<Trial> trials{signs_.run(fork, batch, wanted)};
  const bool is_looping = is_out_of_steps(trials[0]);
  // No fork can move a stack that is in use.
  const bool is_repeated = is_looping || (trials[0].outcome.status == TestStatus::failed &&
                                          layouts_of(batch, setting_.effort.layouts) == 0);
  if (is_looping) {
    wanted.arming = to_repeat_loop(wanted.arming, batch);
  }
  while (is_repeated && !trials.back().passed() && trials.size() <= record_.repeats_for(batch)) {
    trials.push_back(signs_.run(fork, batch, wanted));
  }
  for (Trial& trial : trials) {
    trial.process.output = std::string();
  }
  return trials;
}

void SharedStarts::prepare(const TestBatch& batch, const MutantTrial& wanted, std::uint32_t group) {
  constexpr std::size_t fewest = 4; // The leader itself costs one run.
  const std::vector<std::uint32_t> points = companions_of(wanted.arming.point, group);
  if (points.size() < fewest) {
    return;
  }
  TrialsByPoint made = lead(worker_, setting_.set, batch, setting_.limits, points,
                            [&](std::uint32_t point, const TrialRunner& fork) {
                              MutantTrial own = wanted;
                              own.arming.point = point;
                              return trials_at_stop(fork, batch, std::move(own));
                            });
  balance_[group] += made.empty() ? -4 : 1;
  if (!made.empty()) {
    record_.note_pass(batch);
  }
  for (const std::uint32_t point : points) {
    std::vector<Trial>& trials = made[point];
    if (!trials.empty() && !trials.back().passed()) {
      detected_.insert(point);
    }
    std::ranges::move(trials, std::back_inserter(ready_[{point, group}]));
  }
}

Trial SharedStarts::run(const TestBatch& batch, const MutantTrial& wanted) {
  if (wanted.group && wanted.fork && wanted.fail_fast && !wanted.is_control &&
      wanted.arming.layout == 0) {
    const std::uint32_t group = *wanted.group;
    const Key key{wanted.arming.point, group};
    // Where there are cases, most mutants never need the whole.
    if (!ready_.contains(key) && is_long(batch) && !setting_.probe.is_split[group] &&
        can_be_led(setting_.set, batch) && balance_[group] >= 0) {
      prepare(batch, wanted, group);
    }
    if (std::deque<Trial>& trials = ready_[key]; !trials.empty()) {
      Trial trial = std::move(trials.front());
      trials.pop_front();
      return trial;
    }
  }
  return signs_.run(runner_on(worker_, setting_.set, setting_.limits), batch, wanted);
}

} // namespace assay
