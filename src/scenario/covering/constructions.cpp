#include "scenario/covering/constructions.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>

namespace assay::scenario {
namespace {

using Sizes = std::vector<std::uint32_t>;

/// The finite field with `order` elements, whose digits are the coefficients of polynomials.
class Field {
public:
  /// Nothing unless the order is a power of a prime.
  static std::optional<Field> of_order(std::uint32_t order) {
    Field field{order};
    while (order % field.prime_ != 0) {
      ++field.prime_;
    }
    // If x generates every element but 0, the polynomial that it is reduced by makes a field.
    for (std::uint32_t top = 1; field.is_power_of_prime() && top < order; ++top) {
      if (field.generate(top)) {
        return field;
      }
    }
    return std::nullopt;
  }

  std::uint32_t add(std::uint32_t left, std::uint32_t right) const {
    std::uint32_t sum = 0;
    for (std::uint32_t place = 1; place < order_; place *= prime_) {
      sum += ((left / place) + (right / place)) % prime_ * place;
    }
    return sum;
  }

  std::uint32_t multiply(std::uint32_t left, std::uint32_t right) const {
    return left == 0 || right == 0
               ? 0
               : powers_[(logarithms_[left] + logarithms_[right]) % (order_ - 1)];
  }

private:
  explicit Field(std::uint32_t order) : order_(order) {}

  bool is_power_of_prime() const {
    std::uint32_t rest = order_;
    while (rest % prime_ == 0) {
      rest /= prime_;
    }
    return rest == 1;
  }

  /// `top` is what the first power of x that does not fit is to equal.
  bool generate(std::uint32_t top) {
    powers_.clear();
    logarithms_.assign(order_, unset);
    std::uint32_t power = 1;
    while (power != 0 && logarithms_[power] == unset) {
      logarithms_[power] = static_cast<std::uint32_t>(powers_.size());
      powers_.push_back(power);
      const std::uint32_t overflow = power * prime_ / order_;
      power = power * prime_ % order_;
      for (std::uint32_t times = 0; times < overflow; ++times) {
        power = add(power, top);
      }
    }
    return power == 1 && powers_.size() == order_ - 1;
  }

  std::uint32_t order_;
  std::uint32_t prime_ = 2;
  Sizes powers_;
  Sizes logarithms_;
};

/// False after the last.
bool count_on(Row& digits, const Sizes& bases) {
  for (std::size_t place = 0; place < digits.size(); ++place) {
    if (++digits[place] < bases[place]) {
      return true;
    }
    digits[place] = 0;
  }
  return false;
}

/// Bush's orthogonal array: a row is a polynomial, and a variable is a point at which it is taken.
/// Past the field's own points come its leading coefficient and, where that is sound, the next.
std::vector<Row> polynomials(const Field& field, std::uint32_t order, std::size_t variables,
                             std::size_t strength) {
  std::vector<Row> rows;
  Row coefficients(strength);
  do {
    Row& row = rows.emplace_back(variables);
    for (std::uint32_t point = 0; point < variables; ++point) {
      for (const std::uint32_t coefficient : coefficients) {
        row[point] = point < order ? field.add(field.multiply(row[point], point), coefficient)
                                   : coefficients[point - order];
      }
    }
  } while (count_on(coefficients, Sizes(strength, order)));
  return rows;
}

std::vector<Row> orthogonal_array(const Sizes& sizes, std::size_t strength, std::size_t to_beat) {
  for (std::uint32_t order = std::max(std::ranges::max(sizes), 2U);
       std::pow(order, strength) < static_cast<double>(to_beat); ++order) {
    const std::size_t most_variables = order + (strength == 3 && order % 2 == 0 ? 2 : 1);
    if (const auto field = Field::of_order(order); field && sizes.size() <= most_variables) {
      return polynomials(*field, order, sizes.size(), strength);
    }
  }
  return {};
}

/// For one variable more than the strength: all rows of the others, and their sum.
std::vector<Row> with_sum(Sizes sizes) {
  const auto smallest = std::ranges::min_element(sizes);
  const std::uint32_t modulus = std::exchange(*smallest, 1);
  const auto summed = static_cast<std::size_t>(smallest - sizes.begin());
  std::vector<Row> rows;
  Row row(sizes.size());
  do {
    rows.push_back(row);
    rows.back()[summed] = std::accumulate(row.begin(), row.end(), 0U) % modulus;
  } while (count_on(row, sizes));
  return rows;
}

/// Kleitman and Spencer's, which has the fewest rows for pairs of two-valued variables: after a
/// row of zeros, each variable has ones in a different half of the rows.
std::vector<Row> halves(std::size_t variables) {
  for (std::size_t count = 4;; ++count) {
    Row column(count - 1);
    std::fill_n(column.begin(), (count + 1) / 2, 1);
    std::vector<Row> rows(count, Row(variables));
    std::size_t variable = 0;
    do {
      for (std::size_t row = 1; row < count; ++row) {
        rows[row][variable] = column[row - 1];
      }
    } while (++variable < variables && std::ranges::prev_permutation(column).found);
    if (variable == variables) {
      return rows;
    }
  }
}

} // namespace

std::vector<Row> construct(const Sizes& sizes, std::size_t strength, std::size_t to_beat,
                           Random& random) {
  std::vector<Row> best;
  const auto offer = [&](std::vector<Row> rows) {
    if (!rows.empty() && rows.size() < to_beat) {
      best = std::move(rows);
      to_beat = best.size();
    }
  };
  const std::uint32_t largest = std::ranges::max(sizes);
  if (sizes.size() == strength + 1) {
    offer(with_sum(sizes));
  } else if (strength == 2 && largest == 2) {
    offer(halves(sizes.size()));
  } else if (strength >= 2) {
    offer(orthogonal_array(sizes, strength, to_beat));
  }
  if (strength == 2 && std::ranges::min(sizes) == largest) {
    offer(from_starter(static_cast<std::uint32_t>(sizes.size()), largest, to_beat, random));
  }
  // A value that a variable does not have covers nothing, so any other will do.
  for (Row& row : best) {
    for (std::size_t variable = 0; variable < row.size(); ++variable) {
      if (row[variable] >= sizes[variable]) {
        row[variable] = static_cast<std::uint32_t>(random.below(sizes[variable]));
      }
    }
  }
  return best;
}

} // namespace assay::scenario
