// Learns, without any mutant, what each test reaches and where a mutant would change a value.
#pragma once

#include "runner/baseline.h"

namespace assay {

/// Positions in `Probe::pieces`, in rising order.
struct PointExposure {
  std::vector<std::uint32_t> reached;
  std::vector<std::uint32_t> infected; ///< A subset of those.
};

struct Probe {
  /// First the groups of the test set; then each test by itself, for the groups that have several
  /// and can be split.
  std::vector<Piece> pieces;
  std::vector<std::uint32_t> group_of; ///< For each piece.
  std::vector<bool> is_split;          ///< For each group.
  std::vector<PointExposure> points;
  /// For each program, the points that make a difference before `main`, where no fork can help.
  std::vector<std::set<std::uint32_t>> before_main;

  bool is_group(std::uint32_t piece) const { return piece < is_split.size(); }
  /// Whether its tests cannot be run in smaller pieces, and can be run in this one.
  bool is_smallest(std::uint32_t piece) const {
    return is_group(piece) != is_split[group_of[piece]];
  }
  std::vector<const Piece*> pieces_at(const std::vector<std::uint32_t>& positions) const;
  /// The pieces whose outcomes together decide a mutant: each infected case by itself, unless state
  /// passes between the cases or only their whole group is infected.
  std::vector<std::uint32_t> deciding(const PointExposure& exposure, bool shares_state) const;
  /// The tests in these pieces; of a group that is split, only those that are there by themselves.
  std::vector<TestIndex> tests_in(const std::vector<std::uint32_t>& some) const;
};

struct ProbeInput {
  std::vector<Trial> baseline;        ///< Of `run_baseline`.
  std::map<TestIndex, Trial> singles; ///< Of tests that have passed by themselves already.
  std::uint32_t point_count = 0;
  /// For a slow program, take the runs of its single cases as the baseline's only repetition.
  bool is_brief = false;
};

/// Repeats the baseline to expose flaky tests, for which it refuses, and then runs each test in a
/// fresh process image.
Probe run_probe(Session& session, Workers& workers, TestSet& set, const ProbeInput& input);

} // namespace assay
