#pragma once

#include "scenario/covering/diagram.h"

namespace assay::scenario {

/// Variables whose values are to be seen together in every way.
using Interaction = std::vector<std::uint32_t>;

constexpr std::size_t most_tuples = 20'000'000;

/// The number of tuples in all the interactions of `strength` variables of these sizes.
double count_tuples(const std::vector<std::uint32_t>& sizes, std::size_t strength);

/// Each way to take `strength` of the variables, or all of them if there are fewer.
std::vector<Interaction> interactions_among(const std::vector<std::uint32_t>& variables,
                                            std::size_t strength);

/// Counts how many rows hold each tuple, and knows the allowed ones that none holds. Each tuple
/// also has an urgency, which a search raises to get out of a local minimum.
class Tuples {
public:
  Tuples(Diagram& diagram, Node allowed, const std::vector<Interaction>& interactions);

  std::size_t allowed_count() const { return allowed_count_; }
  /// The most that one interaction lacks now. No fewer rows can cover them.
  std::size_t fewest_rows_needed() const;
  const std::vector<std::uint32_t>& uncovered() const { return uncovered_; }
  /// Its variables, with their values.
  std::vector<std::pair<std::uint32_t, std::uint32_t>> cells_of(std::uint32_t tuple) const;
  /// The tuples that have been looked at, as a measure of time that is the same everywhere.
  std::uint64_t work() const { return work_; }

  void add(const Row& row);
  void remove(const Row& row);
  /// For a row that has been added. Returns the urgency that it covers, less what it uncovers.
  std::int64_t change(Row& row, std::uint32_t variable, std::uint32_t value);
  /// What `change` would return.
  std::int64_t gain_of(const Row& row, std::uint32_t variable, std::uint32_t value);
  /// For a partial row that has not been added: the uncovered tuples that this value completes.
  std::size_t completed_by(const Row& row, std::uint32_t variable, std::uint32_t value);
  /// The tuples that only this row holds: all of them, or those with this variable.
  std::size_t held_only_by(const Row& row);
  bool depends_on(const Row& row, std::uint32_t variable) const;

  void raise_urgency(std::uint32_t tuple) { ++states_[tuple].urgency; }
  void forget_urgencies();

private:
  struct Term {
    std::uint32_t variable = 0;
    std::uint32_t stride = 0;
  };
  struct State {
    std::uint32_t rows = 0;
    std::uint32_t urgency = 1;
  };

  template <typename Visit>
  void around(const Row& row, std::uint32_t variable, const Visit& visit) const;
  std::uint32_t tuple_in(std::size_t interaction, const Row& row) const;
  void lay_out(const std::vector<Interaction>& interactions);
  void hold(std::uint32_t tuple);
  void release(std::uint32_t tuple);

  std::vector<std::uint32_t> sizes_;
  std::size_t width_ = 0;   ///< Of the widest interaction. Strides of 0 fill up the others.
  std::vector<Term> terms_; ///< `width_` for each interaction.
  std::vector<std::uint32_t> starts_; ///< The first tuple of each, and then the end.
  /// For each variable, `width_` terms for each of its interactions: first that one's start with
  /// the variable's own stride, and then the other variables.
  std::vector<std::vector<Term>> neighbours_;
  std::vector<State> states_;
  std::vector<std::uint32_t> uncovered_;
  std::vector<std::uint32_t> places_; ///< In `uncovered_`.
  std::size_t allowed_count_ = 0;
  std::uint64_t work_ = 0;
};

} // namespace assay::scenario
