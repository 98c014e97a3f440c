// One row, the starter, is shifted along the variables in every way, and its values are turned in
// a cycle that leaves a few of them fixed. That covers every pair if, at each distance between two
// variables, the starter shows every difference of turning values, and each fixed value beside a
// turning one. The search is then for one row, not for a whole array.
#include "scenario/covering/constructions.h"

#include <algorithm>

namespace assay::scenario {
namespace {

/// Against keeping a change, for each pair of differences that it loses.
constexpr std::size_t odds = 12;

class Starter {
public:
  Starter(std::uint32_t variables, std::uint32_t size, std::uint32_t fixed)
      : turning_(size - fixed), fixed_(fixed), kinds_(turning_ + (2 * fixed)),
        row_(variables, unset), seen_(std::size_t{variables} * kinds_),
        missing_(std::size_t{variables - 1} * kinds_) {}

  /// By simulated annealing at one temperature.
  bool search(Random& random) {
    constexpr std::size_t most_work = 60'000'000;
    const auto any_value = [&] {
      return static_cast<std::uint32_t>(random.below(turning_ + fixed_));
    };
    for (std::size_t place = 0; place < row_.size(); ++place) {
      set(place, any_value());
    }
    for (std::size_t work = 0; work < most_work && missing_ > 0; work += 4 * row_.size()) {
      const std::size_t before = missing_;
      const std::size_t place = random.below(row_.size());
      const std::uint32_t old = row_[place];
      set(place, any_value());
      bool stays = true;
      for (std::size_t worse = before; worse < missing_ && stays; worse += 2) {
        stays = random.one_in(odds);
      }
      if (!stays) {
        set(place, old);
      }
    }
    return missing_ == 0;
  }

  std::vector<Row> rows() const {
    std::vector<Row> rows;
    Row row = row_;
    for (std::size_t shift = 0; shift < row.size(); ++shift) {
      std::ranges::rotate(row, row.begin() + 1);
      for (std::uint32_t turn = 0; turn < turning_; ++turn) {
        for (std::uint32_t& value : row) {
          value = value < turning_ ? (value + 1) % turning_ : value;
        }
        rows.push_back(row);
      }
    }
    return rows;
  }

private:
  void note(std::size_t distance, std::uint32_t first, std::uint32_t second, int change) {
    std::uint32_t kind = second >= first ? second - first : second + turning_ - first;
    if (first >= turning_ || second >= turning_) {
      kind = first >= turning_ ? first : second + fixed_;
    }
    int& count = seen_[(distance * kinds_) + kind];
    missing_ -= count == 0 ? 1 : 0;
    count += change;
    missing_ += count == 0 ? 1 : 0;
  }

  void note_all(std::size_t place, int change) {
    const std::uint32_t value = row_[place];
    for (std::size_t other = 0; other < row_.size() && value != unset; ++other) {
      if (other != place && row_[other] != unset && std::min(value, row_[other]) < turning_) {
        const std::size_t distance = other > place ? other - place : other + row_.size() - place;
        note(distance, value, row_[other], change);
        note(row_.size() - distance, row_[other], value, change);
      }
    }
  }

  void set(std::size_t place, std::uint32_t value) {
    note_all(place, -1);
    row_[place] = value;
    note_all(place, 1);
  }

  std::uint32_t turning_;
  std::uint32_t fixed_;
  std::uint32_t kinds_; ///< Of pairs that no turn makes alike.
  Row row_;
  std::vector<int> seen_; ///< For each distance and kind.
  std::size_t missing_;
};

/// The rows for the pairs of fixed values.
std::vector<Row> among_fixed(std::uint32_t variables, std::uint32_t size, std::uint32_t fixed,
                             Random& random) {
  std::vector<Row> rows = fixed == 1 ? std::vector<Row>(1, Row(variables))
                                     : construct(Row(variables, fixed), 2, SIZE_MAX, random);
  for (Row& row : rows) {
    std::ranges::for_each(row, [&](std::uint32_t& value) { value += size - fixed; });
  }
  return rows;
}

} // namespace

std::vector<Row> from_starter(std::uint32_t variables, std::uint32_t size, std::size_t to_beat,
                              Random& random) {
  for (std::uint32_t fixed = 2; fixed >= 1 && size >= 4; --fixed) {
    std::vector<Row> rows = among_fixed(variables, size, fixed, random);
    Starter starter(variables, size, fixed);
    if (variables >= size + fixed &&
        rows.size() + (std::size_t{variables} * (size - fixed)) < to_beat &&
        starter.search(random)) {
      std::ranges::move(starter.rows(), std::back_inserter(rows));
      return rows;
    }
  }
  return {};
}

} // namespace assay::scenario
