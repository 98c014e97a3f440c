#include "engine/forecast.h"

#include "engine/joint_runs.h"

#include <algorithm>

namespace assay {
namespace {

constexpr double share_of_kills = 0.8; ///< Among the mutants that infect a test.
constexpr double seconds_around_a_run = 0.003;

/// Probing makes a test that computes much several times as slow as it is with a mutant.
double seconds_of(std::uint32_t batch, const Probe& probe) {
  const double probed = probe.batches[batch].needs.seconds;
  return batch < probe.unprobed_seconds.size()
             ? std::min(probed, probe.unprobed_seconds[batch] + seconds_around_a_run)
             : probed;
}

/// Of a program that is split, it runs its infected cases, and shares the whole with many others.
double seconds_to_survive(const PointExposure& exposure, const Probe& probe, bool shares_state) {
  constexpr double company = most_in_a_joint_run / 2.0;
  double seconds = 0;
  for (const std::uint32_t group : probe.deciding(exposure)) {
    const double whole = seconds_of(group, probe);
    seconds +=
        seconds_around_a_run + (probe.is_split[group] && !shares_state ? whole / company : whole);
  }
  for (const std::uint32_t batch : exposure.infected) {
    if (!probe.is_group(batch) && !shares_state) {
      // Its own time is mostly that of starting the program, which the cases of one run share.
      const std::uint32_t group = probe.group_of[batch];
      seconds +=
          std::min(seconds_of(batch, probe),
                   seconds_of(group, probe) * static_cast<double>(probe.batches[batch].steps) /
                       static_cast<double>(probe.batches[group].steps + 1));
    }
  }
  return seconds;
}

double seconds_by_switch(const PointExposure& exposure, const Probe& probe, bool shares_state,
                         double runs_of_a_killer) {
  if (exposure.infected.empty()) {
    return 0;
  }
  const double all = seconds_to_survive(exposure, probe, shares_state);
  double shortest = all;
  for (const std::uint32_t batch : exposure.infected) {
    shortest = std::min(shortest, seconds_of(batch, probe) + seconds_around_a_run);
  }
  return (share_of_kills * runs_of_a_killer * shortest) + ((1 - share_of_kills) * all);
}

double seconds_by_build(const Mutant& mutant, const Exposures& exposures, const Pace& pace) {
  const auto readers = exposures.plan.read_by.find(mutant.file);
  const std::size_t units = readers != exposures.plan.read_by.end() ? readers->second.size() : 1;
  double seconds = pace.build_seconds * static_cast<double>(units) /
                   static_cast<double>(std::max(pace.units, units));
  for (std::uint32_t group = 0; exposures.probe.is_group(group); ++group) {
    seconds += exposures.probe.batches[group].needs.seconds;
  }
  return seconds;
}

} // namespace

double seconds_to_decide(const std::vector<std::size_t>& mutants, const Exposures& exposures,
                         const Pace& pace) {
  if (mutants.empty()) {
    return 0;
  }
  // A kill is repeated less often once its test has passed many times.
  const double runs_of_a_killer = mutants.size() < 200 ? 4 : 2;
  // The checks of the verdicts take about three builds of a file, and as many runs of the suite.
  double seconds = 3 * seconds_by_build(exposures.plan.mutants[mutants[0]].mutant, exposures, pace);
  for (const std::size_t index : mutants) {
    const PointExposure* exposure = pace.builds_each ? nullptr : exposures.of_switch(index);
    seconds +=
        exposure != nullptr
            ? seconds_by_switch(*exposure, exposures.probe,
                                exposures.plan.mutants[index].shares_state, runs_of_a_killer) /
                  pace.jobs
            : seconds_by_build(exposures.plan.mutants[index].mutant, exposures, pace);
  }
  return seconds;
}

} // namespace assay
