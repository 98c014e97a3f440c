#include "scenario/context_rows.h"

#include "scenario/covering/covering.h"
#include "support/text.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

namespace assay::scenario {
namespace {

using Variables = std::vector<std::uint32_t>;

Variables first_variables(std::size_t count) {
  Variables variables(count);
  std::iota(variables.begin(), variables.end(), 0);
  return variables;
}

/// A sub-model.
struct RowPart {
  Variables members;
  std::size_t strength = 0;
  std::vector<Row> rows; ///< Of its members.
};

std::vector<RowPart> parts_of(const Layout& layout, std::size_t strength) {
  std::vector<RowPart> parts;
  for (const SubModel& sub_model : layout.model.sub_models) {
    RowPart& part = parts.emplace_back();
    part.strength = sub_model.strength > 0 ? sub_model.strength : strength;
    for (const std::size_t slot : sub_model.slots) {
      part.members.push_back(layout.firsts[slot]);
    }
    std::ranges::sort(part.members);
  }
  return parts;
}

Row values_of(const Row& row, const Variables& variables) {
  Row values;
  for (const std::uint32_t variable : variables) {
    values.push_back(row[variable]);
  }
  return values;
}

/// For each strength that a variable has, the variables that have it or a higher one. The highest
/// comes first.
using Levels = std::map<std::size_t, Variables, std::greater<>>;

Levels levels_of(const Layout& layout, std::size_t usual) {
  Levels levels;
  for (std::uint32_t variable = 0; variable < layout.context_end; ++variable) {
    levels.try_emplace(layout.slot_at(variable).strength_or(usual));
  }
  for (auto& [strength, members] : levels) {
    members = first_variables(layout.context_end);
    std::erase_if(members, [&](std::uint32_t variable) {
      return layout.slot_at(variable).strength_or(usual) < strength;
    });
  }
  return levels;
}

class RowChooser {
public:
  RowChooser(Space& space, std::size_t strength, const std::vector<Row>& seeds, std::uint64_t seed)
      : space_(space), context_(space.context), strength_(strength), seeds_(seeds), seed_(seed),
        parts_(parts_of(space.layout, strength)),
        variables_(first_variables(space.layout.context_end)) {
    for (const std::uint32_t variable : variables_) {
      note_values(variable);
    }
  }

  std::vector<Row> choose() {
    if (space_.positive_context != never) {
      cover_positive();
    }
    for (const auto& [variable, value] : negatives_) {
      cover_negative(variable, value);
    }
    if (!negatives_.empty() && !space_.layout.model.rules.empty()) {
      cover_rest();
    }
    rows_.insert(rows_.begin(), seeded_.begin(), seeded_.end());
    std::set<Row> seen;
    std::erase_if(rows_, [&](const Row& row) { return !seen.insert(row).second; });
    return std::move(rows_);
  }

private:
  void note_values(std::uint32_t variable) {
    const std::vector<Value>& values = space_.layout.slot_at(variable).values;
    std::vector<std::uint32_t> weights;
    for (std::uint32_t value = 0; value < values.size(); ++value) {
      weights.push_back(values[value].weight);
      if (values[value].is_negative) {
        negatives_.emplace_back(variable, value);
      }
    }
    weights_.push_back(std::ranges::max(weights) > 1 ? weights : Variables());
  }

  /// Those of a sub-model's slots that are past its strength are not asked for.
  std::vector<Interaction> wanted(std::vector<Interaction> interactions) const {
    std::erase_if(interactions, [&](const Interaction& interaction) {
      return std::ranges::any_of(parts_, [&](const RowPart& part) {
        return std::cmp_greater(std::ranges::count_if(interaction,
                                                      [&](std::uint32_t variable) {
                                                        return std::ranges::binary_search(
                                                            part.members, variable);
                                                      }),
                                part.strength);
      });
    });
    return interactions;
  }

  /// Any T variables of strength T or more; with `required`, only those that include it.
  std::vector<Interaction> interactions_with(std::optional<std::uint32_t> required) const {
    std::vector<Interaction> all;
    for (auto [strength, members] : levels_of(space_.layout, strength_)) {
      if (required && std::erase(members, *required) == 0) {
        continue;
      }
      const auto is_of_this_level = [&](std::uint32_t variable) {
        return space_.layout.slot_at(variable).strength_or(strength_) == strength;
      };
      for (Interaction& one : interactions_among(members, strength - (required ? 1 : 0))) {
        one.insert(one.end(), required ? 1 : 0, required.value_or(0));
        if (std::ranges::any_of(one, is_of_this_level)) { // A higher level holds the others.
          all.push_back(std::move(one));
        }
      }
    }
    return wanted(std::move(all));
  }

  /// It takes the seeds that fit, and leaves the others to a later call.
  void add_rows(Node allowed, std::vector<Interaction> interactions, double effort,
                const std::vector<Row>& present = {}) {
    std::vector<Row> own;
    std::erase_if(seeds_, [&](const Row& seed) {
      return context_.allows(allowed, seed) && (own.push_back(seed), true);
    });
    const std::vector<Row> rows =
        cover({context_, allowed, std::move(interactions), own, present, weights_, seed_, effort});
    const auto unseeded = rows.begin() + static_cast<std::ptrdiff_t>(own.size());
    seeded_.insert(seeded_.end(), rows.begin(), unseeded);
    rows_.insert(rows_.end(), unseeded, rows.end());
  }

  void cover_positive() {
    std::vector<Interaction> interactions = interactions_with(std::nullopt);
    for (RowPart& part : parts_) {
      const std::vector<Interaction> own = interactions_among(part.members, part.strength);
      std::set<Row> rows;
      for (const Row& row : cover({.diagram = context_,
                                   .allowed = space_.positive_context,
                                   .interactions = own,
                                   .seed = seed_,
                                   .effort = 0.3})) {
        rows.insert(values_of(row, part.members));
      }
      part.rows.assign(rows.begin(), rows.end());
      interactions.insert(interactions.end(), own.begin(), own.end());
    }
    if (!parts_.empty()) {
      cover_with_parts();
    }
    // With sub-models this adds only what constraints keep their rows from holding.
    add_rows(space_.positive_context, std::move(interactions), 1, std::vector(rows_));
  }

  /// Each sub-model gets a variable, before its first member, whose values are its rows.
  void cover_with_parts() {
    Variables sizes;
    Variables places;
    Variables columns;
    Variables part_places(parts_.size());
    std::vector<Variables> weights;
    for (const std::uint32_t variable : variables_) {
      bool is_member = false;
      for (std::size_t index = 0; index < parts_.size(); ++index) {
        is_member = is_member || std::ranges::binary_search(parts_[index].members, variable);
        if (parts_[index].members[0] == variable) {
          columns.push_back(part_places[index] = static_cast<std::uint32_t>(sizes.size()));
          sizes.push_back(static_cast<std::uint32_t>(parts_[index].rows.size()));
        }
      }
      places.push_back(static_cast<std::uint32_t>(sizes.size()));
      columns.insert(columns.end(), is_member ? 0 : 1, places.back());
      weights.resize(sizes.size());
      weights.push_back(weights_[variable]);
      sizes.push_back(context_.sizes()[variable]);
    }
    if (count_tuples(values_of(sizes, columns), strength_) > most_tuples) {
      throw refusal("the rows of the sub-models make more than {} tuples.\nLower a strength.",
                    with_commas(most_tuples));
    }
    Diagram wider(sizes);
    Node allowed = wider.import(context_, space_.positive_context, places,
                                [](Node node) { return node == always; });
    for (std::size_t index = 0; index < parts_.size(); ++index) {
      allowed = wider.both(allowed, link(wider, part_places[index], parts_[index], places));
    }
    for (const Row& row : cover({.diagram = wider,
                                 .allowed = allowed,
                                 .interactions = interactions_among(columns, strength_),
                                 .weights = weights,
                                 .seed = seed_})) {
      rows_.push_back(values_of(row, places));
    }
  }

  static Node link(Diagram& wider, std::uint32_t place, const RowPart& part,
                   const Variables& places) {
    return wider.branch(place, [&](std::uint32_t row) {
      Node node = always;
      for (std::size_t member = part.members.size(); member-- > 0;) {
        node = wider.both(node, wider.where(places[part.members[member]], part.rows[row][member]));
      }
      return node;
    });
  }

  void cover_negative(std::uint32_t variable, std::uint32_t value) {
    std::vector<Interaction> interactions = interactions_with(variable);
    interactions.push_back({variable});
    add_rows(context_.both(space_.valid_context, context_.where(variable, value)),
             std::move(interactions), 0.5 / static_cast<double>(negatives_.size()));
  }

  /// Constraints may allow a tuple of other values only in a row that has a negative one.
  void cover_rest() {
    std::vector<Row> present = seeded_;
    present.insert(present.end(), rows_.begin(), rows_.end());
    add_rows(space_.valid_context, interactions_with(std::nullopt), 0.3, present);
  }

  Space& space_;
  Diagram& context_;
  std::size_t strength_;
  std::vector<Row> seeds_;
  std::uint64_t seed_;
  std::vector<RowPart> parts_;
  Variables variables_;
  std::vector<Variables> weights_;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> negatives_;
  std::vector<Row> seeded_;
  std::vector<Row> rows_;
};

} // namespace

bool can_cover(const Space& space, std::size_t strength) {
  double tuples = 0;
  for (const auto& [level, members] : levels_of(space.layout, strength)) {
    tuples += count_tuples(values_of(space.context.sizes(), members), level);
  }
  for (const RowPart& part : parts_of(space.layout, strength)) {
    tuples += count_tuples(values_of(space.context.sizes(), part.members), part.strength);
  }
  return tuples <= most_tuples;
}

std::vector<Row> context_rows(Space& space, std::size_t strength, const std::vector<Row>& seeds,
                              std::uint64_t seed) {
  return RowChooser(space, strength, seeds, seed).choose();
}

std::optional<Gap> gap_of(Space& space, const std::vector<Row>& rows, std::size_t strength) {
  constexpr std::size_t most_examples = 3;
  const double count = count_tuples(space.context.sizes(), strength);
  const Variables all = first_variables(space.layout.context_end);
  if (4 * count > most_tuples ||
      count_tuples(Variables(all.size(), 1), strength) * static_cast<double>(rows.size()) > 3e8) {
    return std::nullopt;
  }
  Tuples tuples(space.context, space.positive_context, interactions_among(all, strength));
  for (const Row& row : rows) {
    if (space.context.allows(space.positive_context, row)) {
      tuples.add(row);
    }
  }
  Gap gap{strength, tuples.allowed_count(), tuples.uncovered().size()};
  Variables first(std::min(most_examples, gap.missing));
  std::ranges::partial_sort_copy(tuples.uncovered(), first);
  for (const std::uint32_t tuple : first) {
    std::vector<std::string> cells;
    for (const auto& [variable, value] : tuples.cells_of(tuple)) {
      const std::size_t slot = space.layout.owners[variable];
      cells.push_back(space.layout.model.slots[slot].name + "=" +
                      space.layout.text_of(slot, space.layout.choices[slot][value]));
    }
    gap.examples.push_back(join(cells, ", "));
  }
  return gap;
}

} // namespace assay::scenario
