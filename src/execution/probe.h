// Learns, without any mutant, what each test reaches and where a mutant would change a value.
#pragma once

#include "execution/baseline.h"

namespace assay {

/// Positions in `Probe::batches`, in rising order.
struct PointExposure {
  std::vector<std::uint32_t> reached;
  std::vector<std::uint32_t> infected; ///< A subset of those.
};

struct Probe {
  /// First the groups of the test set; then each test by itself, for the groups that have several
  /// and can be split.
  std::vector<TestBatch> batches;
  std::vector<std::uint32_t> group_of; ///< For each batch.
  std::vector<bool> is_split;          ///< For each group.
  std::vector<PointExposure> points;
  /// For each program, the points that make a difference before `main`, where no fork can help.
  std::vector<std::set<std::uint32_t>> before_main;
  /// No switch can decide a mutant: some process could not report, or a test would see the switch.
  bool needs_builds = false;
  /// The mutated files that a test may compile for itself, in which case it can miss a switch.
  std::set<std::string> sources_compiled;
  /// For each group, where it is known: what it takes with every hook off.
  std::vector<double> unprobed_seconds;

  bool is_group(std::uint32_t batch) const { return batch < is_split.size(); }
  /// True for a single test of a group that is split, and for a whole group that is not.
  bool is_smallest(std::uint32_t batch) const {
    return is_group(batch) != is_split[group_of[batch]];
  }
  std::vector<const TestBatch*> batches_at(const std::vector<std::uint32_t>& positions) const;
  /// The groups that a mutant must pass to survive. Any of their cases may notice what it has done
  /// in an earlier one.
  std::vector<std::uint32_t> deciding(const PointExposure& exposure) const;
  /// For each group that the point infects: those of its single tests that it infects.
  std::map<std::uint32_t, std::vector<std::uint32_t>> infected_by_group(std::uint32_t point) const;
  /// The tests in these batches; of a group that is split, only those that are there by themselves.
  std::vector<TestIndex> tests_in(const std::vector<std::uint32_t>& some) const;
};

struct ProbeOptions {
  std::vector<std::string> allow_skipped;
  LimitConfig limits;
  std::uint32_t point_count = 0;
  std::set<std::string> slow_tests; ///< As far as they are known. They are started first.
  /// Saves time when few mutants follow. A slow program then runs whole only once, so the runs of
  /// its single cases are the only chance to see it flake.
  bool is_brief = false;
  bool build_runs_code = false; ///< Then the tests may well check only what it has made.
};

/// Runs the baseline, repeats it to expose flaky tests, and then runs each test in a fresh process
/// image. Refuses unless all pass. `set` learns what each group needs, and how its program can run.
Probe run_probe(TestSet& set, const Workers& workers, const ProbeOptions& options, RunLog& log);

/// For the `ProbeOptions` of the next run.
std::set<std::string> slow_tests(const TestSet& set, const Probe& probe);

} // namespace assay
