// A tabu search. Each step covers one uncovered tuple, in the row where that loses the least. A
// tuple grows more urgent each time that it is in need, which drives the search on from a dead end.
#include "scenario/covering/local_search.h"

#include "support/interrupt.h"

#include <algorithm>
#include <optional>

namespace assay::scenario {
namespace {

using Cells = std::vector<std::pair<std::uint32_t, std::uint32_t>>;

/// For so many steps, a cell that has changed stays as it is.
constexpr std::uint64_t tabu_steps = 2;

class Search {
public:
  Search(const CoverTask& task, Tuples& tuples, std::vector<Row>& rows, Random& random)
      : task_(task), tuples_(tuples), rows_(rows), random_(random),
        changed_at_(rows.size(), std::vector<std::uint64_t>(task.diagram.sizes().size())) {
    // About two seconds' worth at the most. A small array has no use for that much.
    const double work = std::min(9e8, 4e5 * static_cast<double>(tuples.allowed_count()));
    last_work_ = tuples.work() + static_cast<std::uint64_t>(work * task.effort);
  }

  void run(std::size_t fewest) {
    while (rows_.size() > fewest && has_time()) {
      const std::vector<Row> best = rows_;
      drop_least_needed();
      tuples_.forget_urgencies();
      while (!tuples_.uncovered().empty() && has_time()) {
        step();
      }
      if (!tuples_.uncovered().empty()) {
        std::ranges::for_each(best, [&](const Row& row) { tuples_.add(row); });
        std::ranges::for_each(rows_, [&](const Row& row) { tuples_.remove(row); });
        rows_ = best;
      }
    }
  }

private:
  struct Move {
    std::size_t row = 0;
    std::int64_t gain = INT64_MIN;
    std::uint64_t changed_at = 0;
  };

  bool has_time() const { return tuples_.work() + own_work_ < last_work_; }

  void drop_least_needed() {
    std::vector<std::size_t> needs(rows_.size(), SIZE_MAX);
    for (std::size_t row = task_.seeds.size(); row < rows_.size(); ++row) {
      needs[row] = tuples_.held_only_by(rows_[row]);
    }
    const auto least = rows_.begin() + (std::ranges::min_element(needs) - needs.begin());
    tuples_.remove(*least);
    std::swap(*least, rows_.back());
    rows_.pop_back();
    own_work_ += rows_.size() * changed_at_[0].size();
  }

  void step() {
    constexpr std::uint64_t steps_between_checks = 4096;
    if (++steps_ % steps_between_checks == 0) {
      throw_if_interrupted();
    }
    const std::uint32_t tuple = random_.choose(tuples_.uncovered());
    const Cells cells = tuples_.cells_of(tuple);
    Move best;
    for (std::size_t row = 0; row < rows_.size(); ++row) {
      consider(row, cells, best);
    }
    own_work_ += 100 + (rows_.size() * 3);
    if (best.gain <= 0) {
      tuples_.raise_urgency(tuple);
    }
    const std::size_t row = best.gain != INT64_MIN ? best.row : random_.below(rows_.size());
    if (const std::optional<Row> changed = holding(row, cells)) {
      for (std::uint32_t variable = 0; variable < changed->size(); ++variable) {
        changed_at_[row][variable] =
            (*changed)[variable] != rows_[row][variable] ? steps_ : changed_at_[row][variable];
      }
      become(row, *changed);
    }
  }

  /// Weighs a move in this row, if the row lacks exactly one cell of the tuple.
  void consider(std::size_t row, const Cells& cells, Move& best) {
    const Row& values = rows_[row];
    std::size_t lacking = 0;
    const Cells::value_type* cell = nullptr;
    for (const auto& one : cells) {
      const bool differs = values[one.first] != one.second;
      lacking += differs ? 1 : 0;
      cell = differs ? &one : cell;
    }
    if (lacking != 1 || is_seeded(task_, row, cell->first)) {
      return;
    }
    const std::uint64_t changed_at = changed_at_[row][cell->first];
    if (changed_at + tabu_steps >= steps_) {
      return;
    }
    const std::int64_t gain = task_.allowed == always
                                  ? tuples_.gain_of(values, cell->first, cell->second)
                                  : gain_within_rules(row, cells, *cell);
    if (gain > best.gain || (gain == best.gain && changed_at < best.changed_at)) {
      best = {row, gain, changed_at};
    }
  }

  /// The rules may make other cells change too.
  std::int64_t gain_within_rules(std::size_t row, const Cells& cells, Cells::value_type cell) {
    Row& values = rows_[row];
    own_work_ += 20 + (3 * values.size());
    std::swap(values[cell.first], cell.second);
    const bool is_allowed = task_.diagram.allows(task_.allowed, values);
    std::swap(values[cell.first], cell.second);
    if (is_allowed) {
      return tuples_.gain_of(values, cell.first, cell.second);
    }
    const std::optional<Row> changed = holding(row, cells);
    if (!changed) {
      return INT64_MIN;
    }
    const Row before = values;
    const std::int64_t gain = become(row, *changed);
    become(row, before);
    return gain;
  }

  /// The row with these cells, and with whatever else the rules then demand.
  std::optional<Row> holding(std::size_t row, const Cells& cells) {
    Row partial = row < task_.seeds.size() ? task_.seeds[row] : Row(rows_[row].size(), unset);
    own_work_ += 100 + (6 * partial.size());
    for (const auto& [variable, value] : cells) {
      if (partial[variable] != unset && partial[variable] != value) {
        return std::nullopt;
      }
      partial[variable] = value;
    }
    if (row < task_.seeds.size() && !task_.diagram.allows(task_.allowed, partial)) {
      return std::nullopt;
    }
    return task_.diagram.completion(task_.allowed, partial, rows_[row]);
  }

  std::int64_t become(std::size_t row, const Row& values) {
    std::int64_t gain = 0;
    for (std::uint32_t variable = 0; variable < values.size(); ++variable) {
      if (rows_[row][variable] != values[variable]) {
        gain += tuples_.change(rows_[row], variable, values[variable]);
      }
    }
    return gain;
  }

  const CoverTask& task_;
  Tuples& tuples_;
  std::vector<Row>& rows_;
  Random& random_;
  std::vector<std::vector<std::uint64_t>> changed_at_; ///< The step, for each cell.
  std::uint64_t steps_ = 100;
  std::uint64_t own_work_ = 0; ///< Beside that of `tuples_`, in about the same unit.
  std::uint64_t last_work_ = 0;
};

} // namespace

void drop_rows(const CoverTask& task, Tuples& tuples, std::vector<Row>& rows, std::size_t fewest,
               Random& random) {
  Search(task, tuples, rows, random).run(fewest);
}

} // namespace assay::scenario
