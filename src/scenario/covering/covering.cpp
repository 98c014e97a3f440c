#include "scenario/covering/covering.h"

#include "scenario/covering/constructions.h"
#include "scenario/covering/local_search.h"
#include "support/interrupt.h"

#include <algorithm>
#include <numeric>
#include <set>

namespace assay::scenario {
namespace {

class Coverer {
public:
  explicit Coverer(const CoverTask& task)
      : task_(task), sizes_(task.diagram.sizes()), random_(task.seed, 0),
        tuples_(task.diagram, task.allowed, task.interactions) {}

  std::vector<Row> run() {
    for (const Row& row : task_.present) {
      tuples_.add(row);
    }
    const std::size_t fewest = std::max(tuples_.fewest_rows_needed(), task_.seeds.size());
    for (const Row& seed : task_.seeds) {
      add(filled(seed));
    }
    while (!tuples_.uncovered().empty()) {
      throw_if_interrupted();
      Row row(sizes_.size(), unset);
      for (const auto& [variable, value] : tuples_.cells_of(random_.choose(tuples_.uncovered()))) {
        row[variable] = value;
      }
      add(filled(std::move(row)));
    }
    if (rows_.size() > fewest) {
      try_constructions();
    }
    drop_rows(task_, tuples_, rows_, fewest, random_);
    apply_weights();
    // In order, a table is easier to read.
    std::sort(rows_.begin() + static_cast<std::ptrdiff_t>(task_.seeds.size()), rows_.end());
    return std::move(rows_);
  }

private:
  void add(Row row) {
    tuples_.add(row);
    rows_.push_back(std::move(row));
  }

  /// Greedily: each variable in turn takes the value that covers the most.
  Row filled(Row row) {
    std::vector<std::uint32_t> order(row.size());
    std::iota(order.begin(), order.end(), 0);
    random_.shuffle(order);
    for (const std::uint32_t variable : order) {
      if (row[variable] == unset) {
        choose_value(row, variable);
      }
    }
    return row;
  }

  void choose_value(Row& row, std::uint32_t variable) {
    constexpr std::size_t most_tried = 64;
    const std::size_t first = random_.below(sizes_[variable]);
    std::uint32_t best = unset;
    std::size_t most = 0;
    for (std::size_t tried = 0; tried < sizes_[variable] && (tried < most_tried || best == unset);
         ++tried) {
      const auto value = static_cast<std::uint32_t>((first + tried) % sizes_[variable]);
      const std::size_t completed = tuples_.completed_by(row, variable, value);
      row[variable] = value;
      if ((best == unset || completed > most) && task_.diagram.allows(task_.allowed, row)) {
        best = value;
        most = completed;
      }
    }
    row[variable] = best;
  }

  /// Algebraic constructions apply only without constraints or seeds, and at one strength for all.
  void try_constructions() {
    const std::size_t strength =
        std::ranges::max(task_.interactions, {}, &Interaction::size).size();
    if (task_.allowed != always || !task_.seeds.empty() || !task_.present.empty() ||
        static_cast<double>(tuples_.allowed_count()) != count_tuples(sizes_, strength)) {
      return;
    }
    std::vector<Row> built = construct(sizes_, strength, rows_.size(), random_);
    if (!built.empty()) {
      std::ranges::for_each(built, [&](const Row& row) { tuples_.add(row); });
      std::ranges::for_each(rows_, [&](const Row& row) { tuples_.remove(row); });
      rows_ = std::move(built);
    }
  }

  std::uint32_t weighted_value(const std::vector<std::uint32_t>& weights) {
    std::uint64_t draw =
        random_.below(std::accumulate(weights.begin(), weights.end(), std::uint64_t{0}));
    std::uint32_t value = 0;
    for (; draw >= weights[value]; ++value) {
      draw -= weights[value];
    }
    return value;
  }

  void apply_weights() {
    for (std::uint32_t variable = 0; variable < task_.weights.size(); ++variable) {
      for (std::size_t index = 0; index < rows_.size() && !task_.weights[variable].empty();
           ++index) {
        Row changed = rows_[index];
        changed[variable] = weighted_value(task_.weights[variable]);
        if (!is_seeded(task_, index, variable) && !tuples_.depends_on(rows_[index], variable) &&
            task_.diagram.allows(task_.allowed, changed)) {
          tuples_.change(rows_[index], variable, changed[variable]);
        }
      }
    }
  }

  const CoverTask& task_;
  const std::vector<std::uint32_t>& sizes_;
  Random random_;
  Tuples tuples_;
  std::vector<Row> rows_;
};

} // namespace

std::vector<Row> cover(const CoverTask& task) {
  return Coverer(task).run();
}

} // namespace assay::scenario
