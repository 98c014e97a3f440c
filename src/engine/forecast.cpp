#include "engine/forecast.h"

#include <algorithm>

namespace assay {
namespace {

constexpr double share_of_kills = 2.0 / 3;
constexpr double seconds_around_a_run = 0.003;

double seconds_by_switch(const PointExposure& exposure, const Probe& probe,
                         double runs_of_a_killer) {
  if (exposure.infected.empty()) {
    return 0;
  }
  double all = 0;
  for (const std::uint32_t group : probe.deciding(exposure)) {
    all += probe.batches[group].needs.seconds + seconds_around_a_run;
  }
  double shortest = all;
  for (const std::uint32_t batch : exposure.infected) {
    shortest = std::min(shortest, probe.batches[batch].needs.seconds + seconds_around_a_run);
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
  const double runs_of_a_killer = mutants.size() < 200 ? 6 : 3;
  // The checks of the verdicts take about three builds of a file, and as many runs of the suite.
  double seconds = 3 * seconds_by_build(exposures.plan.mutants[mutants[0]].mutant, exposures, pace);
  for (const std::size_t index : mutants) {
    const PointExposure* exposure = pace.builds_each ? nullptr : exposures.of_switch(index);
    seconds += exposure != nullptr
                   ? seconds_by_switch(*exposure, exposures.probe, runs_of_a_killer) / pace.jobs
                   : seconds_by_build(exposures.plan.mutants[index].mutant, exposures, pace);
  }
  return seconds;
}

} // namespace assay
