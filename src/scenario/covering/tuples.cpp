#include "scenario/covering/tuples.h"

#include <algorithm>
#include <map>
#include <numeric>

namespace assay::scenario {
namespace {

/// A tuple that is not allowed looks as if more rows held it than there can be.
constexpr std::uint32_t forbidden = 1U << 30;

} // namespace

double count_tuples(const std::vector<std::uint32_t>& sizes, std::size_t strength) {
  std::vector<double> of_strength(std::min(strength, sizes.size()) + 1);
  of_strength[0] = 1;
  for (const std::uint32_t size : sizes) {
    for (std::size_t taken = of_strength.size() - 1; taken > 0; --taken) {
      of_strength[taken] += of_strength[taken - 1] * size;
    }
  }
  return of_strength.back();
}

std::vector<Interaction> interactions_among(const std::vector<std::uint32_t>& variables,
                                            std::size_t strength) {
  strength = std::min(strength, variables.size());
  std::vector<Interaction> all;
  Interaction chosen;
  const std::function<void(std::size_t)> extend = [&](std::size_t from) {
    if (chosen.size() == strength) {
      all.push_back(chosen);
      return;
    }
    for (std::size_t next = from; next + strength <= variables.size() + chosen.size(); ++next) {
      chosen.push_back(variables[next]);
      extend(next + 1);
      chosen.pop_back();
    }
  };
  extend(0);
  return all;
}

Tuples::Tuples(Diagram& diagram, Node allowed, const std::vector<Interaction>& interactions)
    : sizes_(diagram.sizes()), neighbours_(sizes_.size()) {
  lay_out(interactions);
  states_.resize(starts_.back());
  places_.resize(starts_.back());
  Row partial(sizes_.size(), unset);
  for (std::size_t index = 0; index < interactions.size(); ++index) {
    for (std::uint32_t tuple = starts_[index]; tuple < starts_[index + 1]; ++tuple) {
      for (std::size_t part = 0; part < interactions[index].size(); ++part) {
        const auto [variable, stride] = terms_[(index * width_) + part];
        partial[variable] = (tuple - starts_[index]) / stride % sizes_[variable];
      }
      states_[tuple].rows = diagram.allows(allowed, partial) ? 1 : forbidden;
      release(tuple);
    }
    for (const std::uint32_t variable : interactions[index]) {
      partial[variable] = unset;
    }
  }
  allowed_count_ = uncovered_.size();
}

void Tuples::lay_out(const std::vector<Interaction>& interactions) {
  for (const Interaction& interaction : interactions) {
    width_ = std::max(width_, interaction.size());
  }
  starts_.push_back(0);
  for (const Interaction& interaction : interactions) {
    std::vector<Term> own(width_, {interaction.at(0), 0});
    std::uint32_t stride = 1;
    for (std::size_t part = 0; part < interaction.size(); ++part) {
      own[part] = {interaction[part], stride};
      stride *= sizes_[interaction[part]];
    }
    for (std::size_t part = 0; part < interaction.size(); ++part) {
      std::vector<Term>& list = neighbours_[interaction[part]];
      list.push_back({starts_.back(), own[part].stride});
      list.insert(list.end(), own.begin(), own.begin() + static_cast<std::ptrdiff_t>(part));
      list.insert(list.end(), own.begin() + static_cast<std::ptrdiff_t>(part) + 1, own.end());
    }
    terms_.insert(terms_.end(), own.begin(), own.end());
    starts_.push_back(starts_.back() + stride);
  }
}

std::size_t Tuples::fewest_rows_needed() const {
  std::ptrdiff_t most = 0;
  for (std::size_t index = 0; index + 1 < starts_.size(); ++index) {
    most = std::max(most, std::count_if(states_.begin() + starts_[index],
                                        states_.begin() + starts_[index + 1],
                                        [](const State& state) { return state.rows == 0; }));
  }
  return static_cast<std::size_t>(most);
}

std::vector<std::pair<std::uint32_t, std::uint32_t>> Tuples::cells_of(std::uint32_t tuple) const {
  const auto index =
      static_cast<std::size_t>(std::ranges::upper_bound(starts_, tuple) - starts_.begin() - 1);
  std::vector<std::pair<std::uint32_t, std::uint32_t>> cells;
  cells.reserve(width_);
  for (std::size_t part = 0; part < width_; ++part) {
    if (const auto [variable, stride] = terms_[(index * width_) + part]; stride != 0) {
      cells.emplace_back(variable, (tuple - starts_[index]) / stride % sizes_[variable]);
    }
  }
  return cells;
}

std::uint32_t Tuples::tuple_in(std::size_t interaction, const Row& row) const {
  std::uint32_t tuple = starts_[interaction];
  for (std::size_t term = interaction * width_; term < (interaction + 1) * width_; ++term) {
    tuple += row[terms_[term].variable] * terms_[term].stride;
  }
  return tuple;
}

void Tuples::hold(std::uint32_t tuple) {
  if (states_[tuple].rows++ == 0) {
    places_[uncovered_.back()] = places_[tuple];
    uncovered_[places_[tuple]] = uncovered_.back();
    uncovered_.pop_back();
  }
}

void Tuples::release(std::uint32_t tuple) {
  if (--states_[tuple].rows == 0) {
    places_[tuple] = static_cast<std::uint32_t>(uncovered_.size());
    uncovered_.push_back(tuple);
  }
}

void Tuples::add(const Row& row) {
  for (std::size_t index = 0; index + 1 < starts_.size(); ++index) {
    hold(tuple_in(index, row));
  }
}

void Tuples::remove(const Row& row) {
  for (std::size_t index = 0; index + 1 < starts_.size(); ++index) {
    release(tuple_in(index, row));
  }
}

std::size_t Tuples::held_only_by(const Row& row) {
  std::size_t count = 0;
  for (std::size_t index = 0; index + 1 < starts_.size(); ++index) {
    count += states_[tuple_in(index, row)].rows == 1 ? 1 : 0;
  }
  work_ += starts_.size();
  return count;
}

/// Calls `visit(tuple, stride)` with the tuples that the row would hold if the variable were 0.
template <typename Visit>
void Tuples::around(const Row& row, std::uint32_t variable, const Visit& visit) const {
  const std::vector<Term>& list = neighbours_[variable];
  for (const Term* own = list.data(); own != list.data() + list.size(); own += width_) {
    std::uint32_t tuple = own->variable;
    for (const Term* other = own + 1; other != own + width_; ++other) {
      tuple += row[other->variable] * other->stride;
    }
    visit(tuple, own->stride);
  }
}

std::int64_t Tuples::gain_of(const Row& row, std::uint32_t variable, std::uint32_t value) {
  const std::uint32_t old = row[variable];
  std::int64_t gain = 0;
  around(row, variable, [&](std::uint32_t tuple, std::uint32_t stride) {
    const State lost = states_[tuple + (old * stride)];
    const State won = states_[tuple + (value * stride)];
    // No branches: they could not be predicted, and this is where the search spends its time.
    gain +=
        (std::int64_t{won.rows == 0} * won.urgency) - (std::int64_t{lost.rows == 1} * lost.urgency);
  });
  work_ += neighbours_[variable].size();
  return gain;
}

std::int64_t Tuples::change(Row& row, std::uint32_t variable, std::uint32_t value) {
  const std::int64_t gain = gain_of(row, variable, value);
  const std::uint32_t old = row[variable];
  around(row, variable, [&](std::uint32_t tuple, std::uint32_t stride) {
    release(tuple + (old * stride));
    hold(tuple + (value * stride));
  });
  work_ += 2 * neighbours_[variable].size();
  row[variable] = value;
  return gain;
}

bool Tuples::depends_on(const Row& row, std::uint32_t variable) const {
  bool is_needed = false;
  around(row, variable, [&](std::uint32_t tuple, std::uint32_t stride) {
    is_needed = is_needed || states_[tuple + (row[variable] * stride)].rows == 1;
  });
  return is_needed;
}

std::size_t Tuples::completed_by(const Row& row, std::uint32_t variable, std::uint32_t value) {
  const std::vector<Term>& list = neighbours_[variable];
  std::size_t count = 0;
  for (const Term* own = list.data(); own != list.data() + list.size(); own += width_) {
    std::uint32_t tuple = own->variable + (value * own->stride);
    const Term* other = own + 1;
    for (; other != own + width_ && (row[other->variable] != unset || other->stride == 0);
         ++other) {
      tuple += row[other->variable] * other->stride;
    }
    count += other == own + width_ && states_[tuple].rows == 0 ? 1 : 0;
  }
  return count;
}

void Tuples::forget_urgencies() {
  for (State& state : states_) {
    state.urgency = 1;
  }
  work_ += states_.size() / 4;
}

} // namespace assay::scenario
